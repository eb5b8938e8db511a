"""A teacher who hides the text gets what each gesture means."""

import io
import os
import random
import shutil
from pathlib import Path

import pytest
from browsers import until
from conftest import LESSON, LINK, SCENE, SMALL, opened
from PIL import Image, ImageChops, ImageFilter
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select


def red_spot(page):
    """The middle of the red bob, as a point of the window."""
    picture = page.picture()
    red, green, _ = picture.split()
    mask = ImageChops.subtract(red, green).point(lambda level: 255 * (level > 200))
    # Lines of that colour are thinner.
    mask = mask.filter(ImageFilter.MinFilter(5))
    left, top, right, bottom = mask.getbbox()
    shares = (left + right) / 2 / picture.width, (top + bottom) / 2 / picture.height
    return page.place(".frame", *shares)


def names(page):
    return "".join(chapter["name"] for chapter in page.values()["chapter"])


def test_a_chaos_comparison_is_made_and_taken_apart_with_no_key_in_sight(studio):
    page = opened(studio, SMALL + "[[pendulum]]\nlengths = [1, 1]\nangles_deg = [120, 60]\n")
    page.click('.contents [data-id="0 pendulum 1"]')
    page.press("Add a twin")
    until(lambda: "From pendulum “1”." in page.one('[data-key="lengths"]').text)
    page.add("plot")
    until(lambda: page.one(".inspector h2").text == "Plot")
    Select(page.one('.inspector select[aria-label="Kind"]')).select_by_value("separation")
    until(lambda: page.values()["plot"][0]["kind"] == "separation")
    page.press("Set Place")
    page.enter("Place left", "7")
    message = page.one(".problems .error")
    assert "“Place” of the plot" in message.text
    assert "Line" not in message.text
    assert message.rect["y"] + message.rect["height"] <= page.one(".fidelity").rect["y"]
    page.press("Reset Place")
    until(lambda: "place" not in page.text())

    whole = page.text()
    page.click('.contents [data-id="0 pendulum 1"]')
    for answer in ("Cancel", "Remove it"):
        assert page.text() == whole
        page.press("Remove")
        assert "goes too" in page.one("dialog[open] ul").text
        page.press(answer)
    until(lambda: "plot" not in page.values())
    (twin,) = page.values()["pendulum"]
    assert (twin["angles_deg"], twin["nudge_deg"]) == ([120, 60], [0, 0.01])
    page.control("z")
    until(lambda: page.text() == whole)
    until(lambda: page.one(".inspector h2").text == "Pendulum")


def test_a_bob_stays_under_the_pointer_and_escape_puts_it_back(studio):
    text = SMALL + LINK
    page = opened(studio, text)
    x, y = red_spot(page)
    page.drag((x, y), (x + 2, y + 3))
    page.settle()
    assert page.text() == text
    # Along its arc, which falls at 40° here.
    page.drag((x, y), (x - 8, y + 6), (x - 23, y + 17), let_go=False)
    page.settle(fidelity="moving")
    assert red_spot(page) == pytest.approx((x - 23, y + 17), abs=3)
    assert 30 < page.values()["pendulum"][0]["angles_deg"][0] < 38
    page.keys(Keys.ESCAPE)
    page.let_go()
    until(lambda: page.text() == text)
    assert not page.labelled("Redo (Ctrl+Shift+Z)").is_enabled()


def test_a_nudged_plot_leaves_the_pendulum_and_a_shape_snaps_to_the_middle(studio):
    ring = "[[shape]]\nkind = 'ring'\ncenter = [0.1, 0.2]\n"
    page = opened(studio, SMALL + LINK + "[[plot]]\nkind = 'time'\ny = 'x1'\n" + ring)
    bob = red_spot(page)
    x, y = page.place(".frame", 0.75, 0.5)
    page.drag((x, y), (x - 8, y), (x - 14, y))
    until(lambda: "place" in page.values()["plot"][0])
    page.settle()
    assert red_spot(page) == pytest.approx(bob, abs=1.5)
    x, y = page.place(".frame", 0.5, 0.2)
    page.drag(page.place(".frame", 0.1, 0.2), (x - 50, y), (x + 4, y))
    until(lambda: page.values()["shape"][0]["center"][0] == 0.5)


def test_chapters_and_captions_change_places(studio):
    page = opened(studio, LESSON)
    chapter = '.bar[data-id="{} chapter {}"]'
    page.drag(page.place(chapter.format(0, 1)), page.place(chapter.format(2, 3)))
    until(lambda: names(page) == "BCA")
    page.keys(Keys.LEFT, holding=[Keys.ALT])
    until(lambda: names(page) == "BAC")
    assert "# About A\n[[chapter]]\nname = 'A'" in page.text()

    page.drag(page.place(".ruler", 0.05))
    page.add("shape")
    until(lambda: "shape" in page.values()["chapter"][1])
    before = page.text()
    (x, y), (later, _) = (page.place(f'.bar[data-id="{i} caption 1"]') for i in (0, 1))
    page.drag((x, y), (x + 30, y), (x + 1.25 * (later - x) + 3, y))
    until(lambda: "caption" not in page.values()["chapter"][0])
    assert page.values()["chapter"][1]["caption"][1] == {"text": "In B", "from": 2, "to": 3}
    page.control("z")
    until(lambda: page.text() == before)


def test_dropped_files_are_copied_and_added_and_replace_nothing(studio):
    page = opened(studio, SMALL + LINK)
    Path("My photo.png").write_text("mine")
    picture = io.BytesIO()
    # It comes in two pieces.
    Image.frombytes("RGB", (1300, 1200), random.Random(1).randbytes(4_680_000)).save(picture, "png")
    page.drop("My photo.png", picture.getvalue())
    until(lambda: page.values().get("image") == [{"file": "My photo-2.png"}])
    assert Path("My photo-2.png").read_bytes() == picture.getvalue()
    assert Path("My photo.png").read_text() == "mine"

    rows = "".join(f"{i / 20},{i / 10}\n" for i in range(100))
    page.drop("swing.csv", f"t,angle\n{rows}".encode())
    page.press("An angle in degrees")
    until(lambda: page.values()["pendulum"][1]["measured"]["file"] == "swing.csv")
    for name, start in (("run.sh", "run.sh is not"), ("../out.png", "That file's name")):
        page.drop(name, b"x")
        assert page.one(".notice.error").text.startswith(start)
        assert not Path(name).exists()
        page.press("Dismiss")


def test_the_start_page_lists_scenes_and_drafts_and_a_render_belongs_to_its_scene(studio):
    Path("week").mkdir()
    Path("week/t.toml").write_text(SMALL.replace("4", "0.2", 1) + LINK)
    Path("pyproject.toml").write_text("[project]\nname = 'x'\n")
    Path("old.toml").write_text(SCENE)
    os.utime("old.toml", (0, 0))
    page = studio("week/t.toml")
    page.press("Render…")
    page.press("Render")
    page.one("dialog video")
    assert not page.all(".outdated")
    page.press("Close")
    page.enter("Duration (s)", "3")
    page.press("Render…")
    page.one(".outdated")
    page.press("Close")
    page.press("Scenes")
    page.press("s.toml")
    until(lambda: page.one(".toolbar h1").text == "s.toml")
    page.press("Render…")
    assert not page.all("dialog video, .outdated")
    page.stop()

    page = studio()
    listed = lambda: [one.text for one in page.all(".scenes > span")]  # noqa: E731
    assert until(listed) == ["week/t.toml (not saved)", "s.toml", "old.toml"]
    page.press("Discard the edits of week/t.toml")
    page.press("Discard them")
    until(lambda: listed() == ["week/t.toml", "s.toml", "old.toml"])
    assert "duration = 3" in Path(page.one(".notice span").text.split(" kept as ")[1]).read_text()


def test_setting_a_place_moves_nothing(studio):
    page = opened(
        studio, SMALL + LINK + "[[plot]]\nkind = 'time'\ny = 'x1'\n[title]\ntext = 'Hi'\n"
    )
    bob = red_spot(page)
    page.click('.contents [data-id="0 plot 1"]')
    page.press("Set Place")
    until(lambda: "place" in page.values()["plot"][0])
    page.settle()
    assert red_spot(page) == pytest.approx(bob, abs=1.5)
    assert page.values()["plot"][0]["place"][0] > 0.4
    page.press("Reset Place")
    until(lambda: "place" not in page.text())
    page.settle()
    assert red_spot(page) == pytest.approx(bob, abs=1.5)
    page.click('.contents [data-id="0 title 1"]')
    page.press("Set Position")
    across, down = until(lambda: page.values()["title"].get("position"))
    assert across == pytest.approx(0.5, abs=0.01) and down < 0.2


def test_a_focused_bar_comes_into_view_and_its_nudges_are_one_undo(studio):
    captions = "".join(f"[[caption]]\ntext = '{i}'\nfrom = 1\nto = 2\n" for i in range(12))
    page = opened(studio, SMALL + LINK + captions)
    is_seen = """const bar = document.querySelector('.bar[data-id="0 caption 12"]');
        const { x, y, width, height } = bar.getBoundingClientRect();
        return bar.contains(document.elementFromPoint(x + width / 2, y + height / 2))"""
    page.run("document.querySelectorAll('.bar.caption')[10].focus({ preventScroll: true })")
    assert not page.run(is_seen)
    page.keys(Keys.TAB)
    until(lambda: page.run(is_seen))
    page.keys(Keys.RIGHT, Keys.RIGHT, holding=[Keys.ALT])
    until(lambda: page.values()["caption"][11]["from"] == 1.2)
    page.control("z")
    until(lambda: page.values()["caption"][11]["from"] == 1)


def test_bullets_that_are_added_at_the_start_are_seen(studio):
    page = opened(studio, SMALL + "[[pendulum]]\nlengths = [1]\nangles_deg = [0]\nopacity = 0\n")
    assert page.picture().getbbox() is None
    page.add("bullets")
    until(lambda: page.picture().convert("L").getextrema()[1] > 200)


def test_a_render_has_one_bar_and_a_failure_looks_like_one(studio):
    page = opened(studio, LESSON)
    page.run("""window.shares = [];
        const bar = document.querySelector('dialog progress');
        new MutationObserver(() => bar.hasAttribute('value') && shares.push(bar.value))
            .observe(bar, { attributeFilter: ['value'] })""")
    page.press("Render…")
    Select(page.all("dialog[open] select")[1]).select_by_value("1440")
    page.press("Render")
    page.one("dialog video")
    shares = page.run("return shares")
    assert shares and shares == sorted(shares)
    shutil.rmtree("output")
    Path("output").write_text("")
    page.press("Render")
    assert page.one("dialog .error").text.startswith("The render failed. ")
    assert not page.all("dialog video, dialog progress")


def test_a_long_list_of_scenes_starts_with_the_latest(studio):
    for number in range(20):
        Path(f"{number}.toml").write_text(SCENE)
        os.utime(f"{number}.toml", (number, number))
    page = studio()
    listed = lambda: [one.text for one in page.all(".scenes > span")]  # noqa: E731
    assert until(listed) == ["s.toml", *(f"{number}.toml" for number in range(19, 8, -1))]
    page.press("Show all 21")
    assert listed()[-1] == "0.toml"
