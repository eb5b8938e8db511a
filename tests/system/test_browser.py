"""Videos and the golden report, in headless Chromium."""

import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

SCENE = """\
duration = 5
video.size = [640, 360]
style.bob_radius = 90
camera = { center = [0, -1], height = 3 }
pendulum = [{ lengths = [1], angles_deg = [0], color = "red" }]
"""
RED, BLUE = (0xFC, 0x62, 0x55), (0x58, 0xC4, 0xDD)


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-sync"
    flags += " disable-background-networking disable-component-update"
    flags += " allow-file-access-from-files force-color-profile=srgb window-size=1400,900"
    for flag in flags.split() + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument("--" + flag)
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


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


def test_the_reports_slider_works_and_its_titles_stay_text(browser):
    name, title = "<i>&'.toml", "</h2><script>document.title='run'</script>"
    Path("s.toml").rename(name)
    common = [name, "--dir", "refs", "--set", "golden.times=[0]", "--set", "title.text=" + title]
    assert pendula("golden", "update", *common) == 0
    assert pendula("golden", "test", *common, "--set", "pendulum.color=blue", "--report", "r") == 1
    Path("r/index.html").rename("alone.html")
    browser.get(Path("alone.html").absolute().as_uri())
    assert browser.find_element(By.TAG_NAME, "h2").text == "<i>&' " + title
    assert not browser.find_elements(By.CSS_SELECTOR, "script, i")
    slider, stack = (
        browser.find_element(By.TAG_NAME, "input"),
        browser.find_element(By.CLASS_NAME, "stack"),
    )
    slider.send_keys(Keys.END)
    assert middle_of(stack) == RED
    slider.send_keys(Keys.HOME)
    assert middle_of(stack) == BLUE
