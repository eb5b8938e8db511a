"""Tracking a video, and mending its marks, in the studio's page."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from browsers import until
from selenium.webdriver.common.keys import Keys

VIDEO = Path(__file__).parents[2] / "scenes/filmed/swing.mp4"
CANVAS = "dialog[open] canvas.whole"


def marks():
    return np.genfromtxt("a <i>swing.csv", delimiter=",", skip_header=1)


def click_at(page, x, y, frame):
    until(lambda: page.one(CANVAS).get_attribute("data-frame") == str(frame))
    page.drag(page.place(CANVAS, x / 960, y / 540))


def test_a_click_on_the_bob_gives_a_scene_whose_marks_can_be_mended(studio):
    shutil.copy(VIDEO, "a <i>swing.mp4")
    page = studio()
    page.press("a <i>swing.mp4")
    page.press("Track")
    assert page.one("dialog[open] .error").text == "The length must be a number"
    page.keys("0,8")
    click_at(page, 200, 300, 0)
    page.press("Track")
    until(lambda: "nothing at" in page.one("dialog[open] .error").text)
    click_at(page, 638, 422, 0)
    page.press("Track")
    page.labelled("Next gap")
    assert page.values()["pendulum"][1]["lengths"] == [0.8]
    before = marks()

    page.keys(*[Keys.RIGHT] * 3)
    click_at(page, 300, 200, 3)
    until(lambda: marks()[3, 1] < 400)
    assert marks()[3, 1:] == pytest.approx([300, 200], abs=2)
    assert (np.delete(marks(), 3, 0) == np.delete(before, 3, 0)).all()
    page.press("Remove the mark")
    until(lambda: np.isnan(marks()[3, 1]))
    page.press("The next frame")
    page.press("Next gap")
    assert "0.10 s: no mark. 1 frame has no mark." in page.one("dialog[open] footer").text
    page.press("Undo")
    page.press("Undo")
    until(lambda: (marks() == before).all())
    page.keys(Keys.DOWN, holding=[Keys.SHIFT])
    until(lambda: marks()[3, 2] == pytest.approx(before[3, 2] + 0.5))

    table = Path("a <i>swing.csv")
    theirs = table.read_text() + "\n"
    table.write_text(theirs)
    page.press("Remove the mark")
    assert "changed by another program" in page.one("dialog[open] .error").text
    assert table.read_text() == theirs
    page.press("Close")
    page.settle()
    page.press("Marks…")
    page.one(CANVAS)


def test_the_buttons_stay_put_when_the_frame_arrives(studio):
    shutil.copy(VIDEO, "swing.mp4")
    page = studio()
    page.hold_edits("lab/picture")
    page.press("swing.mp4")
    page.one(CANVAS)
    before = page.labelled("Track").rect
    page.release_edits()
    until(lambda: page.one(CANVAS).get_attribute("data-frame") == "0")
    assert page.labelled("Track").rect == pytest.approx(before, abs=1)
