"""A teacher who hides the text gets what each gesture means."""

import io
import os
import random
from pathlib import Path

import pytest
from conftest import SCENE
from PIL import Image, ImageChops, ImageFilter
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from studio_page import until

SMALL = "duration = 4\nvideo = { size = [640, 360], fps = 30 }\nstyle.bob_radius = 40\n"
LINK = "[[pendulum]]\nlengths = [1]\nangles_deg = [40]\ncolors = ['#ff0000']\n"
LESSON = "look = 'paper'\nvideo = { size = [640, 360], fps = 30 }\n" + "".join(
    f"\n# About {name}\n[[chapter]]\nname = '{name}'\nduration = 4\n"
    f"[[chapter.caption]]\ntext = 'In {name}'\nfrom = 1\nto = 2\n"
    for name in "ABC"
)


def opened(studio, text):
    Path("t.toml").write_text(text)
    page = studio("t.toml")
    page.press("Text")
    page.settle()
    return page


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


def test_random_gestures_are_undone_to_the_same_text(studio):
    page = opened(studio, LESSON)
    chance = random.Random(3)
    for _ in range(14):
        before = page.text()
        chance.choice(page.all(".contents li button")[1:]).click()
        if (choice := chance.randrange(3)) == 0:
            page.add(chance.choice(["pendulum", "plot", "map", "shape", "chapter", "playback"]))
        else:
            page.press(["Duplicate", "Remove"][choice - 1])
        until(lambda before=before: page.text() != before or page.all("dialog[open]"))
        if page.all("dialog[open]"):
            page.press("Remove it")
        until(lambda before=before: page.text() != before)
        assert not page.all(".content.stale")
        # Two clicks on one spot would be a double click.
        page.settle()
    page.keys(*"z" * 14, holding=[Keys.CONTROL])
    until(lambda: page.text() == LESSON)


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


def test_fields_take_units_and_shapes_and_go_back_to_inheriting(studio):
    page = opened(studio, LESSON + LINK.replace("[[", "[[chapter."))
    page.press("Video")
    Select(page.one('[aria-label="Shape of the frame"]')).select_by_value("Portrait")
    until(lambda: page.values()["video"]["size"] == [360, 640])
    page.enter("Size (pixels) width", "401 px")
    until(lambda: page.values()["video"]["size"] == [402, 640])

    page.click('.bar[data-id="2 pendulum 1"]')
    page.enter("Angles (°) 1", "45°")
    page.enter("Lengths (m) 1", "62,5 cm")
    wanted = {"lengths": [0.625], "angles_deg": [45], "colors": ["#ff0000"]}
    until(lambda: page.values()["chapter"][2]["pendulum"] == [wanted])

    page.click('.bar[data-id="2 chapter 3"]')
    assert "From the lesson." in page.one('[data-key="look"]').text
    Select(page.one('[data-key="look"] select')).select_by_value("neon")
    until(lambda: page.values()["chapter"][2].get("look") == "neon")
    page.press("Inherit")
    until(lambda: "look" not in page.values()["chapter"][2])
    # Ctrl and the key that is Z on an English keyboard.
    page.run("dispatchEvent(new KeyboardEvent('keydown', {key: 'я', code: 'KeyZ', ctrlKey: true}))")
    until(lambda: "look" in page.values()["chapter"][2])
    assert page.one(".inspector h2").text == "Chapter"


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
    for name in ("run.sh", "../out.png"):
        page.drop(name, b"x")
        page.one(".notice.error")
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
