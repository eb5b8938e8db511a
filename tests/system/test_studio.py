"""Whole jobs in the studio's page."""

import json
import re
import subprocess
import time
import tomllib
from pathlib import Path

import pytest
from browsers import until
from conftest import PROGRAM, SCENE
from PIL import Image
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from studio_page import downloaded


def on_ruler(page, seconds, of=10):
    """A point above the bars."""
    (left, y), (right, _) = page.place(".ruler", 0), page.place(".ruler", 1)
    return left + (right - 40 - left) * seconds / of, y


def test_a_clip_is_made_from_nothing_without_the_text(studio):
    page = studio()
    page.click("[data-id=double]")
    page.press("Text")
    page.enter("Duration (s)", "2,5")
    page.click('.contents [data-id="0 title 1"]')
    page.enter("Text", "Mon <b>pendule</b>")
    page.press("Add…")
    page.click('[data-id="add caption"]')
    until(lambda: page.one(".inspector h2").text == "Caption")
    page.enter("Color", "red")
    page.click('.contents [data-id="0 pendulum 1"]')
    page.press("Add a link")
    until(lambda: len(page.values()["pendulum"][0]["lengths"]) == 3)
    page.press("Add…")
    page.click('[data-id="add chapter"]')
    until(lambda: len(page.all(".bar.chapter")) == 2)
    assert page.one(".bar.chapter").text == "Mon <b>pendule</b>"
    assert not list(Path().glob("double*"))

    page.control("s")
    page.one("dialog[open]")
    page.keys("mine", Keys.ENTER)
    until(lambda: page.one("#saved").text == "Saved")
    first, second = tomllib.loads(Path("mine.toml").read_text())["chapter"]
    assert (first["duration"], first["caption"][0]["color"], second["duration"]) == (2.5, "red", 5)

    page.press("Render…")
    Select(page.all("dialog select")[1]).select_by_value("480")
    page.press("Render")
    page.one("dialog video")
    assert until(lambda: page.run("return document.querySelector('video').duration")) == 8.5
    page.press("Save a copy")
    copy = downloaded("*.mp4")
    assert copy.read_bytes() == Path("output", copy.name).read_bytes()


def test_drags_are_small_edits_with_one_history(studio):
    page = studio("s.toml")
    texts = [SCENE]

    def expect(old, new):
        texts.append(texts[-1].replace(old, new))
        until(lambda: page.text() == texts[-1])
        page.settle()

    def near(key, wanted, slack):
        page.settle()
        written = re.search(rf"^{key} = (.*?)(  #.*)?$", page.text(), re.MULTILINE)
        assert json.loads(written[1]) == pytest.approx(wanted, abs=slack)
        return written[0]

    bar = '.bar[data-id="0 caption 1"]'
    second = on_ruler(page, 1)[0] - on_ruler(page, 0)[0]
    x, y = page.place(bar)
    page.drag((x, y), (x + second / 2, y), (x + second, y))
    expect("from = 2\nto = 4", "from = 3\nto = 5")
    x, y = page.place(bar + " [data-grip=end]")
    page.drag((x, y), (x + 2 * second, y))
    expect("to = 5", "to = 7")

    page.drag(on_ruler(page, 5))
    page.settle(frame=150)
    page.drag(
        page.place(".frame", 0.25, 0.5),
        page.place(".frame", 0.5, 0.5),
        page.place(".frame", 0.75, 0.2),
    )
    expect("position = [0.25, 0.5]", near("position", [0.75, 0.2], 0.005))

    # The first bob is a metre to the right, and goes straight up.
    page.keys(Keys.HOME)
    page.settle(frame=0)
    page.drag(
        page.place(".frame", 0.5 + 60 / 640, 0.5),
        page.place(".frame", 0.6, 0.3),
        page.place(".frame", 0.5, 0.1),
    )
    page.settle()
    (term,) = re.findall(r'"pi / 2 \+ (.*)", 0\]  # level', page.text())
    assert float(term) == pytest.approx(1.571, abs=0.01)
    expect('"pi / 2"', f'"pi / 2 + {term}"')

    slider = '[aria-label="Lengths (m) 2, slider"]'
    page.drag(page.place(slider, 0.35), page.place(slider, 0.6), page.place(slider, 0.99))
    expect("lengths = [1, 1]", "lengths = [1, 3]")

    page.put_cursor_after("# Mine")
    page.keys("!!")
    expect("# Mine", "# Mine!!")
    page.keys(Keys.ESCAPE)
    for text in reversed(texts[:-1]):
        page.control("z")
        until(lambda text=text: page.text() == text)
    for text in texts[1:]:
        page.control("y")
        until(lambda text=text: page.text() == text)
    assert Path("s.toml").read_text() == SCENE


def test_a_map_starts_a_pendulum_and_a_plot_is_placed(studio):
    charts = "[[map]]\ncells = [90, 90]\nplace = [0.5, 0, 0.5, 1]\n"
    charts += "[[plot]]\nkind = 'time'\nplace = [0, 0, 0.3, 0.3]\n"
    Path("s.toml").write_text(SCENE + charts)
    page = studio("s.toml")
    for x in (0.7, 0.8):
        page.drag(page.place(".frame", x, 0.4))
        page.settle()
    assert page.values()["map"][0]["mark"] == ["picked"]
    # Its ring is where the click was.
    picture = page.picture()
    x, y = round(0.8 * picture.width), round(0.4 * picture.height)
    ring = picture.crop((x - 6, y - 6, x + 6, y + 6))
    assert max(green - blue for _, green, blue in ring.getdata()) > 60

    page.drag(page.place(".frame", 0.1, 0.1), page.place(".frame", 0.2, 0.95))
    page.settle()
    assert page.values()["plot"][0]["place"] == pytest.approx([0.1, 0.7, 0.3, 0.3], abs=0.005)
    page.keys(Keys.DELETE)
    until(lambda: "plot" not in page.values())


def test_a_map_gets_a_colour_map_and_a_move(studio):
    Path("s.toml").write_text(SCENE + "[[map]]\ncells = [9, 9]\n")
    page = studio("s.toml")
    page.click(".bar.map")
    menu = '.inspector select[aria-label="Colormap"]'
    Select(page.one(menu)).select_by_value("viridis")
    until(lambda: page.values()["map"][0].get("colormap") == "viridis")
    Select(page.one(menu)).select_by_value("your own colours")
    until(lambda: page.values()["map"][0]["colormap"] == ["blue", "white", "red"])
    page.click('.inspector details summary[title^="A zoom"]')
    page.press("Add a move")
    page.one(".bar.map_move")
    assert page.values()["map"][0]["move"][0]["x_range"] == [0, 90]


def test_keys_and_fields_change_only_what_is_meant(studio):
    Path("s.toml").write_text("")
    page = studio("s.toml", settled=False)
    page.enter("Duration (s)", "4")
    for kind in ("pendulum", "chapter", "caption"):
        page.press("Add…")
        page.click(f'[data-id="add {kind}"]')
        until(lambda kind=kind: page.one(".inspector h2").text == kind.capitalize())
    page.enter("To (s)", Keys.BACKSPACE + "3")
    before = until(lambda: "to = 3\n" in page.text() and page.text())
    page.run("document.querySelector('.bar.caption').focus()")
    page.keys(*[Keys.RIGHT] * 5, holding=[Keys.ALT])
    until(lambda: page.text() == before.replace("to = 3\n", "to = 3.5\nfrom = 0.5\n"))
    page.keys(Keys.DELETE)
    until(lambda: "caption" not in page.text())
    page.drag(page.place(".frame", 0.05, 0.9))
    page.keys(Keys.DELETE)
    page.settle()
    assert len(page.values()["chapter"]) == 2

    page.click('.bar[data-id="0 pendulum 1"]')
    page.press("Mode")
    page.press("Add the mode")
    page.press("Remove the mode")
    until(lambda: "mode" not in page.text() and "angles_deg" in page.text())
    page.keys(Keys.TAB)
    assert page.run("return document.activeElement.textContent") == "Add the mode"


def test_the_text_completes_and_its_errors_keep_the_picture(studio):
    page = studio("s.toml")
    page.put_cursor_after("height = 6")
    page.keys(", zo")
    assert page.one(".CodeMirror-hint").text.startswith("zoom")
    page.keys(Keys.ENTER, "2")
    until(lambda: "height = 6, zoom = 2 }" in page.text())
    page.settle()
    before = page.picture()
    page.put_cursor_after('"Words"')
    page.keys(Keys.ENTER, 'color = "rud')
    until(lambda: "did you mean 'red'" in page.one(".problems .error").text)
    assert "".join(part.text for part in page.all(".underline.error")) == '"rud"'
    page.settle()
    assert page.picture() == before
    page.keys(Keys.BACKSPACE, Keys.BACKSPACE, "ed")
    until(lambda: not page.all(".problems .error, .underline"))


def test_a_long_reading_shows_its_progress(studio):
    page = studio("s.toml")
    text = "loop = true\nduration = 18\n[[pendulum]]\nlengths = [1]\nangles_deg = [30]\n"
    text += "sweep = { vary = 'mass1', range = [1, 2], count = 1000 }"
    page.run("document.querySelector('.CodeMirror').CodeMirror.setValue(arguments[0])", text)
    until(lambda: re.search(r"Looking for the period \d+%", page.one(".fidelity").text))
    until(lambda: "Looking" not in page.one(".fidelity").text)


def test_it_plays_by_the_keys_with_sound_and_pauses_exactly(studio):
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=9", "a.wav"], check=True)
    Path("s.toml").write_text(SCENE + "[[audio]]\nfile = 'a.wav'\n")
    page = studio("s.toml")
    page.run("""const start = AudioBufferSourceNode.prototype.start; window.peaks = [];
        // On a machine with no loudspeaker, Firefox never starts its sound.
        AudioContext.prototype.resume = async () => {};
        AudioBufferSourceNode.prototype.start = function (...times) {
            peaks.push(Math.max(...this.buffer.getChannelData(0).slice(0, 999)));
            start.apply(this, times);
        }""")
    page.keys(Keys.RIGHT, holding=[Keys.SHIFT])
    page.keys(Keys.RIGHT, Keys.RIGHT, Keys.LEFT, "i")
    page.settle(frame=31)
    page.keys(*[Keys.RIGHT] * 9, "o", " ")
    seen = set()
    until(lambda: seen.add(int(page.shown()["frame"])) or len(seen) > 4)
    time.sleep(0.5)
    page.keys("k")
    page.settle()
    assert seen | {int(page.shown()["frame"])} <= set(range(31, 41))
    assert page.run("return peaks")[0] > 0.05

    page.keys("x", Keys.END, "jj")
    until(lambda: 100 < int(page.shown()["frame"]) < 280)
    page.keys(" ")
    page.press("1:1")
    page.settle()
    at = str(int(page.shown()["frame"]) / 30)
    subprocess.run([PROGRAM, "frame", "s.toml", "--at", at, "-o", "f.png"], check=True)
    assert page.picture().tobytes() == Image.open("f.png").tobytes()
    page.press("Save frame")
    page.click('.transport [data-id="png"]')
    saved = downloaded("*.png")
    assert saved.read_bytes() == Path("f.png").read_bytes()
    before = int(page.shown()["frame"])
    page.keys(Keys.RIGHT)
    page.settle(frame=before + 1)
    assert list(Path("downloads").iterdir()) == [saved]


def test_work_outlasts_a_reload_a_restart_and_a_change_on_disk(studio):
    page = studio("s.toml")
    Path("s.toml").write_text(SCENE.replace("Words", "Disk"))
    until(lambda: page.one(".bar.caption").text == "Disk")
    page.enter("Duration (s)", "7")
    until(lambda: "0:07.00" in page.one("#time").text)
    mine = page.text()
    page.browser.refresh()
    until(lambda: page.text() == mine)
    page.stop()
    assert "has stopped" in page.one(".notice.error").text

    page = studio("s.toml")
    assert page.text() == mine
    Path("s.toml").write_text(SCENE)
    assert [line.text.strip() for line in until(lambda: page.all("dialog mark"))] == [
        "duration = 7",
        'text = "Disk"',
        "duration = 10",
        'text = "Words"',
    ]
    page.keys(Keys.ESCAPE)
    page.press("Take the other")
    until(lambda: page.text() == SCENE)
    page.control("z")
    until(lambda: page.text() == mine)


def test_it_fits_a_laptop_and_loads_nothing_from_elsewhere(studio):
    page = studio("s.toml")
    page.click('.contents [data-id="0 pendulum 1"]')
    for _ in range(2):
        page.run("for (const group of document.querySelectorAll('details')) group.open = true")
    script = "const all = document.documentElement; return [all.scrollWidth, all.scrollHeight]"
    assert page.run(script) == [1280, 620]
    origins = page.run(
        "return performance.getEntriesByType('resource').map(({ name }) => new URL(name).origin)"
    )
    assert {origin + "/" for origin in origins} == {page.address.split("?")[0]}

    page.run("document.querySelector('.bar.caption').focus()")
    page.keys(Keys.RIGHT, holding=[Keys.ALT])
    until(lambda: "from = 2.1\nto = 4.1" in page.text())


def test_it_labels_its_controls_and_follows_the_theme(studio, browser):
    if browser.name == "firefox":
        pytest.skip(
            "only Chromium hands over its accessibility tree, and changes its theme as it runs"
        )
    page = studio("s.toml")
    page.click('.contents [data-id="0 pendulum 1"]')
    for _ in range(2):
        page.run("for (const group of document.querySelectorAll('details')) group.open = true")
    nodes = page.browser.execute_cdp_cmd("Accessibility.getFullAXTree", {})["nodes"]
    roles = {"button", "textbox", "combobox", "slider", "checkbox", "separator", "ColorWell"}
    controls = [node for node in nodes if node.get("role", {}).get("value") in roles]
    assert len(controls) > 100
    assert [node for node in controls if not node["name"]["value"]] == []
    levels = []
    for scheme in ("dark", "light"):
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        page.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
        levels.append(
            int(re.findall(r"\d+", page.one("body").value_of_css_property("background-color"))[0])
        )
    assert levels[0] < 50 < 200 < levels[1]


def test_a_typed_pendulum_has_sliders_and_a_bob_to_drag(studio):
    Path("t.toml").write_text(
        "duration = 4\n[[pendulum]]\ncoordinates = ['r', 'theta']\n"
        "parameters = { k = 20, L = 1 }\nstart = { r = 1.5 }\npotential = 'k * (r - L)^2 / 2'\n"
        "[[pendulum.bob]]\nmass = 1\nat = ['r * sin(theta)', '-r * cos(theta)']\n"
        "[camera]\ncenter = [0, -1.5]\nheight = 4\n"
    )
    page = studio("t.toml")
    page.settle()
    page.drag(
        *(page.place(".frame", x, y) for x, y in [(0.5, 0.5), (0.6, 0.4), (0.5 + 9 / 64, 0.375)])
    )
    page.settle()
    start = page.values()["pendulum"][0]["start"]
    assert start == pytest.approx({"r": 2**0.5, "theta": 0.785}, abs=0.03)
    assert not page.all('.inspector [data-key="masses"]')
    page.run("arguments[0].focus()", page.one('.inspector [aria-label="Parameters k, slider"]'))
    page.keys(Keys.END)
    until(lambda: page.values()["pendulum"][0]["parameters"] == {"k": 60, "L": 1})
    page.enter("Add a name to Forces", "theta" + Keys.ENTER)
    page.enter("Forces theta", "-theta_dot")
    until(lambda: page.values()["pendulum"][0]["forces"] == {"theta": "-theta_dot"})


@pytest.mark.parametrize(
    ("kind", "grip", "moved"),
    [
        ("protractor", (0.1, -0.3), {"at": [0.5, -0.2]}),
        ("ruler", (-0.03, -0.4), {"start": [0.5, -0.2], "end": [0.5, -1.2]}),
        ("height_line", (-0.6, -0.5), {"y": -0.7}),
        ("peg", (0, -0.5), {"at": [0.5, -0.7]}),
    ],
)
def test_an_instrument_is_added_and_dragged_in_metres(studio, kind, grip, moved):
    Path("t.toml").write_text(
        "duration = 4\n[[pendulum]]\nlengths = [1]\nangles_deg = [60]\nlinks = 'string'\n"
        "[camera]\ncenter = [0, 0]\nheight = 3\n"
    )
    page = studio("t.toml")
    page.press("Add…")
    page.click(f'[data-id="add {kind}"]')
    until(lambda: kind in page.values())
    page.settle()
    way = [(grip[0] + 0.5 * share, grip[1] - 0.2 * share) for share in (0, 0.5, 1)]
    page.drag(*(page.place(".frame", 0.5 + 3 * x / 16, 0.5 - y / 3) for x, y in way))
    page.settle()
    for key, value in moved.items():
        assert page.values()[kind][0][key] == pytest.approx(value, abs=0.02)


@pytest.mark.parametrize("kind", ["stopwatch", "swing_counter", "live_period"])
def test_a_meter_is_added_and_dragged(studio, kind):
    Path("t.toml").write_text("duration = 4\n[[pendulum]]\nlengths = [1]\nangles_deg = [60]\n")
    page = studio("t.toml")
    page.press("Add…")
    page.click(f'[data-id="add {kind}"]')
    until(lambda: kind in page.values())
    page.settle()
    page.drag(*(page.place(".frame", x, y) for x, y in [(0.5, 0.06), (0.6, 0.3), (0.8, 0.56)]))
    page.settle()
    assert page.values()[kind][0]["position"] == pytest.approx([0.8, 0.56], abs=0.04)
