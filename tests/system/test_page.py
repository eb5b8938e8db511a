"""The page for a class, from file://, in Chromium and Firefox, on a phone and on a laptop."""

import csv
import io
import math
import os
import subprocess
import time
from pathlib import Path

import pytest
from browsers import open_chromium, open_firefox, script_errors, until
from class_page import LAPTOP, PHONE, ClassPage
from PIL import Image, ImageChops, ImageStat
from selenium.webdriver.common.keys import Keys

AXE = Path(__file__).resolve().parents[2] / "node_modules" / "axe-core" / "axe.min.js"
NASTY = "</script><b>Why</b> & {title} $&?"
LESSON = f"""
video = {{ size = [480, 270], fps = 20 }}
style.bob_radius = 70

[[chapter]]
name = "Start"
duration = 2.5
title.text = "{NASTY}"
say = [{{ text = "Hello <i>class</i>.", spoken = "Hello, class." }}]

[[chapter]]
name = "Swing"
duration = 3
crossfade = 0.5
camera = {{ center = [0, 0], height = 3 }}
pendulum = [{{ lengths = [1], angles_deg = [80] }}]
plot = [{{ kind = "time", y = "theta1_deg" }}]
say = [{{ text = "It swings.", pause = 0.6 }}]
choice = [
  {{ label = "Gravity", key = "physics.gravity", values = [3, 10], labels = ["Low", "<u>High"] }},
  {{ key = "duration", values = [3, 3.5, 4, 4.5] }},
]

[[chapter.stop]]
at = 1.5
question = "{NASTY}"
answer = [{{ text = "<b>No", reply = "Look <i>again" }}, {{ text = "Yes", right = true }}]

[[chapter]]
name = "Fall"
duration = 2
crossfade = 0.5
pendulum = [{{ lengths = [1, 1], angles_deg = [100, 140] }}]
plot = [{{ kind = "phase", x = "theta1", y = "omega1" }}, {{ kind = "energy" }}]
stop = [{{ at = 1.5, loop_from = 0.75 }}]
"""


def pendula(*arguments):
    done = subprocess.run([os.environ["PENDULA"], *map(str, arguments)], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("class")
    (made / "lesson.toml").write_text(LESSON)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(made)
        patch.setenv("XDG_CACHE_HOME", str(made / "cache"))
        pendula("page", "lesson.toml", "-o", "lesson.html")
        pendula("page", "lesson.toml", "-o", "site/")
        yield made


@pytest.fixture(scope="module", params=[open_chromium, open_firefox], ids=["chromium", "firefox"])
def opener(request):
    return request.param


@pytest.fixture(scope="module")
def driver(opener, folder):
    with opener(folder / "downloads") as browser:
        yield browser


@pytest.fixture
def visit(driver):
    yield lambda *more, file="lesson.html", **options: ClassPage(driver, file, *more, **options)
    driver.get("about:blank")
    assert script_errors(driver) == []


sizes = pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])


def assert_shows(picture, seconds, gravity=3, duration=3):
    """It is that frame of that version, and neither of those beside it."""
    settings = (f"physics.gravity={gravity}", f"duration={duration}")
    flags = [word for one in settings for word in ("--set", f"chapter.Swing.{one}")]

    def error(time):
        png = pendula("frame", "lesson.toml", *flags, "--at", time, "-o", "-")
        both = (Image.open(io.BytesIO(png)), picture)
        small = (one.convert("L").resize((120, 68), Image.BICUBIC) for one in both)
        return ImageStat.Stat(ImageChops.difference(*small)).rms[0]

    own = error(seconds)
    assert own < 4
    assert own < min(error(seconds - 0.05), error(seconds + 0.05))


def assert_accessible(page):
    script = """axe.run({preload: false}).then(({violations}) => arguments[0](
        violations.map(({id, nodes}) => [id, nodes.map(({html}) => html)])))"""
    page.run(AXE.read_text())
    assert page.browser.execute_async_script(script) == []
    assert page.run("return document.documentElement.scrollWidth <= innerWidth")


@sizes
def test_a_student_watches_answers_and_tries_another_version(visit, size):
    page = visit(size)
    assert page.run("return innerWidth") == size[0]
    assert page.text("h1") == page.browser.title == NASTY
    assert_accessible(page)
    page.press("Play")
    until(lambda: page.text(".transcript [aria-current]") == "Hello <i>class</i>.")
    assert page.run("return !document.querySelector('video.front').muted")

    assert page.one(".question h2").text == NASTY
    assert (page.seconds(), page.is_playing()) == (4, False)
    assert_shows(page.picture(), 4)
    page.press("<b>No")
    assert page.text(".reply") == "Not quite. Look <i>again"
    page.press("Yes")
    assert page.text(".reply") == "That is right."
    assert_accessible(page)
    assert page.run("return document.querySelector('b, i, u')") is None

    page.press("<u>High")
    assert_shows(page.picture(), 4, gravity=10)
    page.keys(Keys.ARROW_LEFT, Keys.ARROW_LEFT)
    page.press("One frame forward")
    assert_shows(page.picture(), 3.95, gravity=10)
    assert page.text(".reply") == "That is right."

    # The next chapter fades in from this version, and then loops.
    page.press("Continue")
    until(lambda: page.seconds() > 5.6 and page.text(".question") == "Continue")
    seen = [page.seconds() for _ in range(25) if time.sleep(0.05) is None]
    assert min(seen) >= 6.25 and max(seen) <= 7 and seen != sorted(seen)
    assert page.run("return document.querySelector('video.front').muted")
    page.press("Continue")
    until(lambda: page.seconds() == 7.45 and not page.is_playing())


@pytest.mark.parametrize("file", ["lesson.html", "site/index.html"])
def test_a_link_holds_the_moment_and_the_choices(visit, file):
    page = visit(file=file, link="#t=6.7&choices=2,3")
    assert_shows(page.picture(), 6.7, gravity=10, duration=4)
    page.press("Side by side")
    page.press("Link to this moment")
    link = page.one(".tools input").get_property("value")
    assert link.endswith("#t=6.7&choices=2,3&beside=1,3")
    page = visit(file=file, link=link[link.index("#") :])
    assert_shows(page.picture(1), 6.7, gravity=3, duration=4)
    assert page.text("figcaption") == "1\nGravity: <u>High\n2\nGravity: Low"
    assert visit(file=file, link="#t=1e99&choices=9,x&beside").seconds() == 7.45
    assert visit(file=file, link="#t=0:01,5").seconds() == 1.5


@sizes
def test_two_versions_play_in_step_and_the_shorter_waits(visit, size):
    page = visit(size, link="#t=4.1&choices=1,1&beside=2,4")
    assert_accessible(page)
    page.press("Play")
    until(lambda: page.seconds() > 4.9)
    # The first video is the whole lesson, and the other starts with this chapter.
    first, second = page.run(
        "return [...document.querySelectorAll('video.front')].map((one) => one.currentTime)"
    )
    assert abs(first - 2.5 - second) < 0.06 or first > 5.4
    until(lambda: page.seconds() > 5.7)
    page.press("Pause")
    now = page.seconds()
    assert now < 7
    assert_shows(page.picture(1), now, gravity=10, duration=4.5)
    assert page.run("return document.querySelector('video.front').currentTime") == pytest.approx(
        5.475
    )


def test_a_change_while_it_plays_keeps_the_moment_and_the_speed(visit):
    page = visit(link="#t=3.1")
    page.labelled("Speed").send_keys("0.25")
    page.press("Play")
    until(lambda: page.seconds() > 3.15)
    before, started = page.seconds(), time.monotonic()
    page.press("<u>High")
    until(lambda: page.seconds() > before + 0.2)
    page.press("Pause")
    assert page.seconds() - before < 0.25 * (time.monotonic() - started) + 0.06
    assert_shows(page.picture(), page.seconds(), gravity=10)


def test_a_question_is_not_missed_when_another_version_has_it_earlier(visit):
    flags = ["--chapter", "Swing", "--set", 'stop.at="end - 1.5"']
    pendula("page", "lesson.toml", *flags, "-o", "moved.html")
    page = visit(file="moved.html", link="#t=2&choices=1,4")
    page.point(page.labelled("Duration"), 0.02)
    assert (page.one(".question h2").text, page.seconds()) == (NASTY, 2)
    page.press("Side by side")
    assert page.text("figcaption") == "1\nDuration: 3 s\n2\nDuration: 3.5 s"


def values_in(page):
    lines = until(lambda: page.text(".readout").strip()).replace("−", "-").split("\n")
    pairs = (line.split(" = ") for line in lines)
    return {name: float(value.split()[0].rstrip("°")) for name, value in pairs}


def motion_of(chapter, *settings):
    flags = ["--chapter", chapter, *settings, "--every", 0.01, "-o", "-"]
    rows = csv.DictReader(pendula("simulate", "lesson.toml", *flags).decode().splitlines())
    return {float(row["t"]): row for row in rows}


@sizes
def test_pointing_at_a_plot_gives_its_values(visit, size):
    page = visit(size, link="#t=5&choices=2,1")
    true = motion_of("Swing", "--set", "physics.gravity=10")
    for share, expected in ((0.4, 1.2), (0.97, 2.5)):
        page.point(page.one(".plot"), share, 0.5, press=False)
        values = values_in(page)
        assert values["𝑡"] == pytest.approx(expected, abs=0.03)
        assert values["𝜃₁"] == pytest.approx(
            math.degrees(float(true[values["𝑡"]]["theta1"])), abs=1.5
        )
    assert_accessible(page)

    page = visit(size, link="#t=7.4")
    true = motion_of("Fall")
    phase, bars = until(lambda: len(found := page.all(".plot")) == 2 and found)
    page.point(phase, 0.5, 0.1, press=False)
    values = values_in(page)
    assert values["𝜔₁"] == pytest.approx(float(true[values["𝑡"]]["omega1"]), abs=0.4)
    page.point(bars, press=False)
    values = until(lambda: "total" in (found := values_in(page)) and found)
    heights = 2 * (1 - math.cos(math.radians(100))) + 1 - math.cos(math.radians(140))
    assert values["total"] == pytest.approx(9.80665 * heights, abs=0.01)
    assert values["kinetic"] + values["potential"] == pytest.approx(values["total"], abs=0.02)


@pytest.mark.parametrize("file", ["lesson.html", "site/index.html"])
def test_the_motion_is_saved_as_simulate_writes_it(visit, folder, file):
    saved = folder / "downloads" / "Swing-Gravity-u-High-Duration-3-s.csv"
    saved.unlink(missing_ok=True)
    visit(file=file, link="#t=3&choices=2,1").press("Save the motion as CSV")
    flags = ["--chapter", "Swing", "--set", "physics.gravity=10", "--every", 0.02, "-o", "-"]
    expected = pendula("simulate", "lesson.toml", *flags)
    until(lambda: saved.exists() and saved.read_bytes() == expected)


def test_a_clicker_takes_a_talk_on_and_back(visit):
    page = visit()
    page.press("Present in full screen")
    until(lambda: page.run("return document.fullscreenElement?.id") == "player")

    def click(key, seconds):
        page.keys(key)
        until(lambda: page.seconds() == seconds and not page.is_playing())

    click(Keys.PAGE_DOWN, 2.45)
    assert not page.all(".question, .choices, .transcript")
    page.keys(Keys.PAGE_DOWN)
    until(lambda: page.seconds() > 2.6)
    click(Keys.PAGE_DOWN, 4)
    assert page.all(".question") and page.all(".choices")
    assert_accessible(page)
    # The arrows stay the talk's after the mouse has worked a control.
    page.press("<u>High")
    click(Keys.ARROW_RIGHT, 5.45)
    click(Keys.PAGE_UP, 4)
    assert_shows(page.picture(), 4, gravity=10)
    click(Keys.PAGE_UP, 2.5)
    click(Keys.ARROW_LEFT, 0)
    page.keys(Keys.ESCAPE)
    until(lambda: page.all(".transcript"))


def test_the_keyboard_alone_does_it_all(visit):
    page = visit()

    def tab_to(name):
        script = """const own = document.activeElement;
            return own.ariaLabel ?? (own.labels?.[0] ?? own).textContent"""
        for _ in range(40):
            page.keys(Keys.TAB)
            if page.run(script).startswith(name):
                return
        pytest.fail(f"Tab never comes to {name}")

    page.keys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_LEFT)
    assert page.seconds() == 0.1
    page.keys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, holding=Keys.SHIFT)
    assert page.run("return document.activeElement.ariaLabel") == NASTY
    tab_to("Yes")
    page.keys(Keys.ENTER)
    assert page.text(".reply") == "That is right."
    tab_to("Low")
    page.keys(Keys.ARROW_RIGHT)
    tab_to("Duration")
    page.keys(Keys.END)
    assert page.labelled("Duration").get_attribute("aria-valuetext") == "4.5\xa0s"
    assert_shows(page.picture(), 4, gravity=10, duration=4.5)
    tab_to("Hello")
    page.keys(Keys.SPACE)
    assert page.seconds() < 1 and not page.is_playing()

    page = visit(link="#t=5")
    page.one(".plot")
    tab_to("Plot")
    assert values_in(page)["𝑡"] == 2.5
    page.keys(Keys.ARROW_LEFT, holding=Keys.SHIFT)
    assert 0 < values_in(page)["𝑡"] < 2.5 and page.seconds() == 5


def test_subtitles_and_the_transcript_follow_the_video(visit):
    page = visit(PHONE)
    page.press("It swings.")
    assert page.seconds() == 3.1
    assert page.text(".subtitle") == page.text(".transcript [aria-current]") == "It swings."
    page.press("Subtitles")
    assert not page.all(".subtitle")
    page.labelled("Chapter").send_keys("3")
    until(lambda: page.seconds() == 5.5)
    page.press("See it in “Swing”")
    assert page.seconds() == 2.5


def test_it_speaks_the_language_of_its_scene(visit):
    pendula("page", "lesson.toml", "--chapter", "Swing", "--set", "language=de", "-o", "de.html")
    page = visit(PHONE, file="de.html", link="#t=1.5")
    assert page.run("return document.documentElement.lang") == "de"
    assert page.text(".clock") == "0:01,50 / 0:03"
    page.press("Yes")
    assert page.text(".reply") == "Das ist richtig."
    assert_accessible(page)


def test_it_is_accessible_in_the_dark_too(visit, driver):
    if driver.name == "firefox":
        pytest.skip("only Chromium's colour scheme can be changed as it runs")
    dark = {"name": "prefers-color-scheme", "value": "dark"}
    driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [dark]})
    page = visit(link="#t=4&choices=1,1&beside=2,1")
    page.press("<b>No")
    assert page.run("return matchMedia('(prefers-color-scheme: dark)').matches")
    assert_accessible(page)
    driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})


def test_a_folder_needs_only_what_is_shown_and_says_what_is_missing(visit, folder):
    pendula("page", "lesson.toml", "-o", "part/")
    files = visit(file="part/index.html").run(
        "return JSON.parse(document.getElementById('contents').textContent).files"
    )
    for name in files["videos"][1:] + files["details"][1:]:
        (folder / "part" / name).unlink()
    page = visit(file="part/index.html", link="#t=3.5")
    assert_shows(page.picture(), 3.5)
    assert page.text(".failure") == ""
    page.press("<u>High")
    until(lambda: "missing" in page.text(".failure"))
    page.press("Low")
    until(lambda: page.text(".failure") == "")
    assert_shows(page.picture(), 3.5)


def test_its_policy_forbids_the_network(visit):
    # The page asks for nothing, so the address is one of its own making, which a policy of
    # 'none' refuses like any other.
    script = """addEventListener("securitypolicyviolation", (event) =>
            arguments[0]([event.effectiveDirective, event.disposition]));
        fetch(document.querySelector("video.front").src).catch(() => {})"""
    page = visit()
    assert page.browser.execute_async_script(script) == ["connect-src", "enforce"]
    if page.browser.name != "firefox":
        assert page.browser.get_log("browser")


def test_with_no_scripts_it_plays_the_first_version(opener, folder):
    with opener(folder / "downloads", scripts=False) as browser:
        page = ClassPage(browser, "lesson.html", PHONE, settled=False)
        assert page.text("h1") == NASTY and not page.all("#player")
        video = page.one("video")
        video.send_keys(Keys.SPACE)
        until(lambda: video.get_property("currentTime") > 0.3)
        assert video.get_property("duration") == pytest.approx(7.5, abs=0.06)
