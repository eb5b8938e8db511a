"""A script and its named times in the studio's page."""

import json
import subprocess
import time
from pathlib import Path

from browsers import until
from conftest import PROGRAM
from selenium.webdriver.common.keys import Keys

SCRIPTED = """\
duration = 10
video = { size = [640, 360], fps = 30 }
pendulum = [{ lengths = [1], angles_deg = [40] }]

[[say]]
name = "intro"
text = "Here is one pendulum."
pause = 1

[[say]]
text = "Watch it swing, to and fro."

[[caption]]
name = "note"
text = "Words"
from = "intro.start"
to = "intro.end + 1"

[[animate]]
key = "caption.note.size"
to = 90
at = "note.start"
ease = "sum.step2 / 2"

[[equation]]
name = "sum"
steps = ['a + b = c', 'a = c - b']
at = [0, "intro.end"]
"""


def drag_bar(page, thing, seconds):
    (left, _), (right, _) = page.place(".ruler", 0), page.place(".ruler", 1)
    page.run("arguments[0].scrollIntoView()", page.one(f'.bar[data-id="{thing}"]'))
    x, y = page.place(f'.bar[data-id="{thing}"]')
    page.drag((x, y), (x + 9, y), (x + (right - 40 - left) * seconds / 10, y))
    page.settle()


def test_lines_show_their_waveforms_and_a_dragged_time_keeps_its_name(studio):
    Path("s.toml").write_text(SCRIPTED)
    page = studio("s.toml")
    until(lambda: len(page.all(".bar.say.draft .waveform")) == 2)
    drag_bar(page, "0 caption 1", 2)
    caption = page.values()["caption"][0]
    assert (caption["from"], caption["to"]) == ("intro.start + 2", "intro.end + 3")
    drag_bar(page, "0 say 1", 0.5)
    assert page.values()["say"][0]["pause"] == 1.5 and page.values()["caption"] == [caption]
    drag_bar(page, "0 caption 1", -2)
    assert page.values()["caption"][0]["from"] == "intro.start"

    page.click('.contents [data-id="0 say 1"]')
    page.enter("Name", "first" + Keys.ENTER)
    until(lambda: page.values()["equation"][0]["at"] == [0, "first.end"])
    page.click('.contents [data-id="0 caption 1"]')
    page.enter("Name", "words" + Keys.ENTER)
    until(lambda: page.values()["animate"][0]["key"] == "caption.words.size")
    assert page.values()["animate"][0]["at"] == "words.start"
    page.click('.contents [data-id="0 equation 1"]')
    page.enter("Name", "proof" + Keys.ENTER)
    until(lambda: page.values()["animate"][0]["ease"] == "proof.step2 / 2")


def test_a_line_is_recorded_from_the_microphone_and_an_earlier_take_is_kept(studio):
    Path("s.toml").write_text(SCRIPTED)
    page = studio("s.toml")
    page.click('.contents [data-id="0 say 1"]')
    suffix = ".ogg" if page.browser.name == "firefox" else ".webm"
    for name in ("voice/intro" + suffix, "voice/intro-2" + suffix):
        page.press("Record")
        page.labelled("Stop recording")
        time.sleep(1.2)
        page.press("Stop recording")
        until(lambda name=name: page.values()["say"][0].get("file") == name)
    until(lambda: len(page.all(".bar.say.draft")) == 1 and len(page.all(".waveform")) == 2)
    page.control("s")
    until(lambda: page.one("#saved").text == "Saved")
    line = json.loads(subprocess.check_output([PROGRAM, "script", "s.toml", "--json"]))["lines"][0]
    assert line["status"] == "recorded" and line["end"] - line["start"] > 0.5
    assert Path("voice/intro" + suffix).exists()
