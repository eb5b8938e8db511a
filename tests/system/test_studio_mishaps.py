"""Quick hands, slow answers and other programs must not cost a user any work."""

import os
import subprocess
import tomllib
from pathlib import Path

from browsers import until
from conftest import PROGRAM, SCENE
from selenium.webdriver.common.keys import Keys
from studio_page import downloaded

PAIR = """\
duration = 2
video = { size = [640, 360], fps = 30 }
pendulum = [
  { name = "a", lengths = [1], angles_deg = [30] },
  { name = "b", lengths = [2], angles_deg = [60] },
]
plot = [{ kind = "time", of = "b", y = "x1 - a.x1" }]
"""
CHAPTERS = "video = { size = [640, 360], fps = 30 }\n" + "".join(
    f"[[chapter]]\nduration = 2\ntitle.text = '{name}'\n"
    for name in ("One", "Two", "Three", "Four")
)


def titles(page):
    return [chapter["title"]["text"] for chapter in page.values()["chapter"]]


def test_a_name_is_applied_whole_and_undone_in_one_step_across_files(studio):
    Path("s.toml").write_text(PAIR)
    lesson = """[[chapter]]\nscene = "s.toml"\ntitle.markup = '<span color="a">Left</span>'\n"""
    Path("l.toml").write_text(lesson)
    page = studio("l.toml")
    page.click('.contents [data-id="0 pendulum 1"]')
    page.enter("Name", "blue")
    page.settle()
    assert page.text() == PAIR
    page.control("s")
    renamed = PAIR.replace('"a"', '"blue"').replace("a.x1", "blue.x1")
    until(lambda: Path("s.toml").read_text() == renamed)
    until(lambda: Path("l.toml").read_text() == lesson.replace('"a"', '"blue.bob1"'))

    page.enter("Name", "b" + Keys.ENTER)
    assert "already a pendulum" in page.one(".notice.error").text
    assert page.one('[aria-label="Name"]:is(input)').get_property("value") == "blue"
    page.control("z")
    page.control("s")
    until(lambda: (Path("s.toml").read_text(), Path("l.toml").read_text()) == (PAIR, lesson))

    page.enter("Name", "left")
    page.click('.contents [data-id="0 plot 1"]')
    until(lambda: page.values()["plot"][0]["y"] == "x1 - left.x1")


def test_removing_takes_one_thing_and_leaves_the_keys_to_the_playhead(studio):
    Path("s.toml").write_text(CHAPTERS)
    page = studio("s.toml")
    page.click('.bar[data-id="0 chapter 1"]')
    page.hold_edits()
    page.double_click(page.labelled("Remove"), gap=0)
    page.keys(Keys.ENTER)
    page.release_edits()
    until(lambda: "One" not in page.text())
    page.settle()
    assert titles(page) == ["Two", "Three", "Four"]

    page.click('.bar[data-id="0 chapter 1"]')
    page.double_click(page.labelled("Remove"))
    page.settle()
    page.run("document.querySelector('.bar.chapter').focus()")
    page.keys(Keys.DELETE)
    until(lambda: "Three" not in page.text())
    page.keys(Keys.DELETE)
    page.settle()
    assert titles(page) == ["Four"]


def test_no_slider_is_given_the_focus_of_a_button(studio):
    Path("s.toml").write_text("hold = 1\n" + SCENE)
    page = studio("s.toml")
    page.click(".bar.caption")
    for button, gone in (("Remove", "caption"), ("Reset Hold", "hold")):
        page.press(button)
        until(lambda gone=gone: gone not in page.text())
        before = page.text()
        page.keys(Keys.RIGHT, Keys.HOME)
        page.settle()
        assert (page.text(), page.shown()["frame"]) == (before, "0")


def test_a_selection_stays_with_its_thing_when_the_file_changes(studio):
    page = studio("s.toml")
    page.click(".bar.caption")
    Path("s.toml").write_text(
        SCENE.replace("[[caption]]", "[[caption]]\ntext = 'New'\n[[caption]]")
    )
    until(lambda: "New" in page.text())
    page.press("Remove")
    until(lambda: len(page.values()["caption"]) == 1)
    assert page.values()["caption"] == [{"text": "New"}]


def test_save_and_undo_wait_for_the_nudges_before_them(studio):
    page = studio("s.toml")
    page.run("document.querySelector('.bar.caption').focus()")
    page.hold_edits()
    page.keys(*[Keys.RIGHT] * 5, holding=[Keys.ALT])
    page.control("s")
    page.control("z")
    page.release_edits()
    nudged = SCENE.replace("from = 2\nto = 4", "from = 2.5\nto = 4.5")
    until(lambda: Path("s.toml").read_text() == nudged)
    until(lambda: page.text() == SCENE)


def test_typing_while_an_edit_is_on_its_way_keeps_both_with_no_question(studio):
    page = studio("s.toml")
    page.click(".bar.caption")
    page.hold_edits()
    page.keys(Keys.RIGHT, holding=[Keys.ALT])
    page.put_cursor_after("# Mine")
    page.keys("!")
    page.release_edits()
    both = SCENE.replace("from = 2\nto = 4", "from = 2.1\nto = 4.1").replace("Mine", "Mine!")
    until(lambda: page.text() == both)
    page.control("s")
    until(lambda: Path("s.toml").read_text() == both)
    assert not page.all("dialog[open]")


def test_undo_in_the_find_box_leaves_the_scene_alone(studio):
    page = studio("s.toml")
    page.enter("Duration (s)", "7")
    edited = until(lambda: "duration = 7" in page.text() and page.text())
    page.put_cursor_after("# Mine")
    page.control("f")
    box = page.one(".CodeMirror-dialog input")
    # Chromium starts a new step of undo whenever anything on the page changes between two keys.
    page.settle()
    page.keys("pend")
    page.control("z")
    page.settle()
    assert (page.text(), box.get_property("value")) == (edited, "")
    for _ in range(3):
        page.control("z")
    page.settle()
    assert page.text() == edited


def test_a_double_click_starts_one_render_or_cancels_it(studio):
    Path("s.toml").write_text(SCENE.replace("duration = 10", "duration = 3000"))
    page = studio("s.toml")
    page.press("Render…")
    page.double_click(page.labelled("Render"))
    until(lambda: page.one(".outcome").text == "Rendering…")
    page.double_click(page.labelled("Cancel the render"))
    until(lambda: page.one(".outcome").text == "The render was cancelled.")
    render = page.ask("progress")["render"]
    assert (render["id"], render["finished"]) == (1, True)


def test_a_double_click_on_a_template_or_in_the_menu_acts_once(studio):
    page = studio()
    page.double_click(page.one("[data-id=double]"), gap=0)
    page.settle()
    before = page.values()
    page.press("Add…")
    # This one lies over the picture, where a click would select something else.
    page.double_click(page.one('[data-id="add bullets"]'))
    until(lambda: "bullets" in page.text())
    page.settle()
    assert page.one(".inspector h2").text == "Bullets"
    after = page.values()
    assert (len(after.pop("bullets")), after) == (1, before)


def test_save_asks_before_it_replaces_what_it_cannot_read(studio):
    page = studio("s.toml")
    page.enter("Duration (s)", "7")
    until(lambda: "duration = 7" in page.text())
    other = SCENE.replace("Words", "Café").encode("cp1252")
    Path("s.toml").write_bytes(other)
    page.control("s")
    assert "not UTF-8" in page.one("dialog[open]").text
    page.press("Leave it")
    assert Path("s.toml").read_bytes() == other
    page.control("s")
    page.press("Replace it")
    copy = page.one(".notice span").text.split(" kept as ")[1]
    assert (Path(copy).read_bytes(), Path("s.toml").read_text()) == (other, page.text())


def test_with_nowhere_to_write_the_other_version_is_downloaded_and_nothing_is_promised(studio):
    Path(".own").write_text("")
    Path("folder").mkdir()
    Path("folder/s.toml").write_text(SCENE)
    page = studio("folder/s.toml")
    page.enter("Duration (s)", "7")
    until(lambda: "cannot be kept" in page.one(".problems").text)
    Path("folder/s.toml").write_text(SCENE + "# Other\n")
    page.one("dialog[open]")
    Path("folder").rename("moved")
    Path("folder").write_text("")
    page.press("Keep mine")
    copy = downloaded("*.toml")
    assert copy.read_text() == SCENE + "# Other\n"
    assert tomllib.loads(page.text())["duration"] == 7
    page.stop()
    assert "could not keep your last edits" in page.one(".notice.error").text


def test_the_conflict_dialog_marks_lines_that_moved_or_came_twice(studio):
    middle = "".join(f"# {number}\n" for number in range(20))
    Path("s.toml").write_text(SCENE + middle)
    page = studio("s.toml")
    page.enter("Duration (s)", "7")
    until(lambda: page.values()["duration"] == 7)
    # Each line of this version is somewhere in the other one too.
    Path("s.toml").write_text(page.text().replace("# Mine\n", "") + "# Mine\n# 3\n")
    here, there = until(lambda: page.all("dialog pre"))
    marked = [
        [one.text.strip() for one in side.find_elements("tag name", "mark")]
        for side in (here, there)
    ]
    assert marked == [["# Mine"], ["# Mine", "# 3"]]
    assert "# 10" not in here.text and "⋯" in here.text


def test_sound_plays_where_the_browser_does_not_give_its_latency(studio):
    Path("s.toml").write_text(SCENE + "[[sound]]\nkind = 'tone'\n")
    page = studio("s.toml")
    page.run("""delete AudioContext.prototype.outputLatency;
        AudioContext.prototype.resume = async () => {};
        window.starts = [];
        AudioBufferSourceNode.prototype.start = (when) => starts.push(Number.isFinite(when))""")
    page.keys(" ")
    assert all(until(lambda: page.run("return starts")))


def test_the_file_that_the_browser_is_given_leads_to_the_studio(studio, browser):
    Path("xdg-open").write_text('#!/bin/sh\nprintf %s "$1" > opened.tmp; mv opened.tmp opened\n')
    Path("xdg-open").chmod(0o755)
    page = studio("s.toml")
    path = {"PATH": f"{Path.cwd()}:{os.environ['PATH']}"}
    Path("t.toml").write_text(SCENE)
    with subprocess.Popen([PROGRAM, "studio", "t.toml"], env=os.environ | path) as server:
        try:
            until(Path("opened").exists)
            browser.get(Path(Path("opened").read_text()).as_uri())
            until(lambda: page.one(".toolbar h1").text == "t.toml")
        finally:
            server.terminate()
