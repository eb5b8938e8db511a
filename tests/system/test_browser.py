"""Videos and the golden report, in a browser."""

import io
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

SCENE = """\
duration = 5
video.size = [640, 360]
style.bob_radius = 90
camera = { center = [0, -1], height = 3 }
pendulum = [{ lengths = [1], angles_deg = [0], color = "red" }]
"""
RED, BLUE = (0xFC, 0x62, 0x55), (0x58, 0xC4, 0xDD)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("s.toml").write_text(SCENE)


def pendula(*arguments):
    return subprocess.call([os.environ["PENDULA"], *arguments], stdout=sys.stderr)


def middle_of(element):
    shot = Image.open(io.BytesIO(element.screenshot_as_png)).convert("RGB")
    return shot.getpixel((shot.width // 2 + 6, shot.height // 2 + 6))


@pytest.mark.parametrize("name", ["v.mp4", "v.webm"])
def test_a_video_plays_to_its_end_in_the_right_colour(browser, name):
    assert pendula("render", "s.toml", "-o", name) == 0
    Path("play.html").write_text(f'<video src="{name}" muted></video>')
    browser.get(Path("play.html").absolute().as_uri())
    duration = browser.execute_async_script("""
        const video = document.querySelector('video'), done = arguments[0];
        video.onended = () => done(video.duration);
        video.playbackRate = 4;
        video.play().catch(error => done(String(error)));
    """)
    assert duration == pytest.approx(5, abs=0.002)
    assert middle_of(browser.find_element(By.TAG_NAME, "video")) == pytest.approx(RED, abs=4)


def open_report(browser, report="r"):
    """From a copy, which shows that it needs nothing beside it."""
    shutil.copy(f"{report}/index.html", "alone.html")
    browser.get(Path("alone.html").absolute().as_uri())
    return lambda name: browser.find_element(By.ID, name)


def press(browser, *keys):
    webdriver.ActionChains(browser).send_keys(*keys).perform()


def test_the_reports_views_work_and_its_words_stay_text(browser):
    name, words = "<i>&'.toml", "</script><img src=x onerror=\"document.title='run'\"><!--"
    Path("s.toml").rename(name)
    common = [name, "--dir", "refs", "--set", "golden.times=[0]", "--set", "title.text=" + words]
    change = [
        "--set",
        "pendulum.color=blue",
        "--set",
        "caption.text=" + words,
        "--set",
        "caption.position=[0.5,0.99]",
    ]
    assert pendula("golden", "update", *common, *change[4:], "--set", "caption.text=x") == 0
    assert pendula("golden", "test", *common, *change, "--report", "r") == 1
    find = open_report(browser)
    assert browser.find_element(By.TAG_NAME, "h2").text == "<i>&' " + words
    assert words in find("changes").text
    assert browser.title == "Golden images"
    assert len(browser.find_elements(By.CSS_SELECTOR, "img, i")) == 3
    assert (middle_of(find("expected-pane")), middle_of(find("actual-pane"))) == (RED, BLUE)
    press(browser, "2")
    for key, colour in ((Keys.END, RED), (Keys.HOME, BLUE)):
        find("cut").send_keys(key)
        assert middle_of(find("panes")) == colour
    press(browser, "4")
    assert middle_of(find("panes")) == (0xFF, 0x30, 0xC0)
    press(browser, "3")
    seen = set()
    WebDriverWait(browser, 20, 0.1).until(
        lambda _: seen.add(middle_of(find("panes"))) or seen == {RED, BLUE}
    )
    accept = shlex.split(find("accept").text)
    assert pendula(*accept[1:]) == 0
    assert pendula("golden", "test", *common, *change) == 0


def test_a_report_of_200_scenes_filters_steps_and_zooms(browser):
    Path("all").mkdir()
    small = SCENE.replace("duration = 5", "duration = 0.1\ngolden.times = [0]").replace(
        "= 90", "= 9"
    )
    for number in range(200):
        Path(f"all/{number:03}.toml").write_text(small)
    assert pendula("golden", "update", "all", "--dir", "refs") == 0
    for number in range(150, 200):
        Path(f"all/{number}.toml").write_text(small.replace("red", "blue"))
    assert pendula("golden", "test", "all", "--dir", "refs", "--report", "r") == 1
    find = open_report(browser)
    assert find("totals").text == "150 passed, 50 failed"
    assert find("index").text.split()[49:51] == ["199", "000"]
    press(browser, "j", "j", Keys.ARROW_RIGHT, "k")
    assert (find("name").text, find("count").text) == ("152", "3 of 50")
    assert middle_of(find("actual-pane")) == (0, 0, 0)
    press(browser, "z")
    assert middle_of(find("actual-pane")) == BLUE
    press(browser, "/", "refs/19", Keys.ENTER, "j")
    assert (find("name").text, find("count").text) == ("191", "2 of 10")
