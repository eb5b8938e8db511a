"""Keys of the look that change with time."""

import json
import subprocess
import tomllib
from pathlib import Path

import numpy as np
import pytest
from conftest import PROGRAM, ROOT
from decoding import picture, sequence
from PIL import Image

SCENE = """\
duration = 4
video = { size = [320, 180], fps = 10 }
title = { text = "Title" }
caption = [{ name = "note", text = "Words", size = 90 }]
shape = [{ kind = "line", start = [0.1, 0.3], end = [0.2, 0.5], width = 12 }]
image = [{ name = "logo", file = "logo.png", place = [0, 0, 0.1, 0.1] }]
plot = [{ kind = "time", of = "a" }]
pendulum = [{ name = "a", lengths = [1, 1], angles_deg = [100, 40] }]
"""
CROWDS = """\
duration = 4
video = { size = [160, 90], fps = 10 }
look = "neon"
physics.step = 0.01
map = [{ kind = "flip", cells = [8, 8] }]
panel = [{ of = ["a"], place = [0, 0, 0.5, 1] }]

[[pendulum]]
name = "a"
lengths = [1, 1]
angles_deg = [100, 40]
ensemble = { count = 150, spread_deg = [9, 0] }
"""


def write(*animations, scene=SCENE):
    Image.new("RGB", (4, 4), "red").save("logo.png")
    tables = ", ".join(f"{{ {one} }}" for one in animations)
    Path("s.toml").write_text(f"animate = [{tables}]\n{scene}")


def shown(pendula, time, *settings):
    flags = [word for setting in settings for word in ("--set", setting)]
    pendula("frame", "s.toml", "--at", time, *flags, "-o", "f.png")
    return picture("f.png")


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        (SCENE, "caption.note.position", "[0.8, 0.2]"),
        (SCENE, "caption.note.opacity", "0.3"),
        (SCENE, "title.size", "150"),
        (SCENE, "title.color", "'red'"),
        (SCENE, "shape.1.end", "[0.4, 0.9]"),
        (SCENE, "image.logo.place", "[0.5, 0.5, 0.3, 0.3]"),
        (SCENE, "plot.y_range", "[-9, 9]"),
        (SCENE, "plot.opacity", "0"),
        (SCENE, "layout.plot_share", "0.7"),
        (SCENE, "style.bob_radius", "70"),
        (SCENE, "style.glow", "1"),
        (SCENE, "trail.width", "30"),
        (SCENE, "pendulum.a.color", "'yellow'"),
        (SCENE, "pendulum.a.opacity", "0.2"),
        (CROWDS, "panel.1.place", "[0.1, 0.2, 0.3, 0.6]"),
        (CROWDS, "map.opacity", "0.3"),
        (CROWDS, "pendulum.a.opacity", "0.3"),
        (CROWDS, "backdrop.colors", "['#400000', '#000040']"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_frame_goes_from_the_scene_as_it_is_to_one_written_with_the_value(
    pendula, text, key, value
):
    write(scene=text)
    plain = [shown(pendula, time) for time in (2, 2.5)]
    written = [shown(pendula, time, f"{key}={value}") for time in (2.5, 3)]
    write(f"key = '{key}', to = {value}, at = 2, ease = 1", scene=text)
    before, half, after = (shown(pendula, time) for time in (2, 2.5, 3))
    assert (before == plain[0]).all() and (after == written[1]).all()
    assert (half != plain[1]).any() and (half != written[0]).any()


def numbers_in(value, path=()):
    """Each number or list of numbers of a scene, with the steps to it."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from numbers_in(inner, (*path, key))
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for number, inner in enumerate(value, 1):
            yield from numbers_in(inner, (*path, number))
    elif np.array(value, object).size and {type(x) for x in np.ravel(np.array(value, object))} <= {
        int,
        float,
    }:
        yield path, value


@pytest.mark.long
def test_every_number_that_can_be_animated_ends_as_if_it_were_written():
    """A key that changed the motion, but was not declared to, would differ."""

    def draw(scene, *settings):
        command = [PROGRAM, "frame", scene, "-r", "160x90", "--at", "0.5", "-o", "f.png"]
        flags = [word for setting in settings for word in ("--set", setting)]
        status = subprocess.run(command + flags, capture_output=True, check=False).returncode
        assert status in (0, 2)
        return Path("f.png").read_bytes() if status == 0 else None

    seen, same, different = set(), [], []
    for scene in sorted(ROOT.glob("tests/app/scenes/*.toml")):
        document = tomllib.loads(scene.read_text())
        for path, value in numbers_in({} if {"chapter", "animate"} & set(document) else document):
            kind = tuple(step for step in path if isinstance(step, str))
            if kind in seen:
                continue
            seen.add(kind)
            key = ".".join(map(str, path))
            to = json.dumps(
                value + 1 if isinstance(value, int) else np.multiply(value, 0.9).tolist()
            )
            if animated := draw(scene, f"animate=[{{ key='{key}', to={to}, at=0, ease=0.2 }}]"):
                (same if animated == draw(scene, f"{key}={to}") else different).append(
                    f"{scene.stem}: {key}"
                )
    assert different == [] and len(same) > 45


def test_half_way_a_number_has_its_mean_and_a_second_change_starts_where_the_first_ended(pendula):
    write()
    widths = [shown(pendula, time, f"shape.1.width={w}") for time, w in ((0.5, 26), (2.5, 30))]
    key = "key = 'shape.1.width'"
    write(f"{key}, to = 20, at = 2", f"{key}, to = 40, at = 0")
    assert (shown(pendula, 0.5) == widths[0]).all() and (shown(pendula, 2.5) == widths[1]).all()


def test_a_frame_is_the_same_however_it_is_reached(pendula):
    write(
        "key = 'caption.note.position', to = [0.8, 0.2], at = 0.2",
        "key = 'pendulum.a.color', to = 'yellow', at = 0.5",
        "key = 'plot.x_range', to = [0, 1], at = 0.7",
    )
    pendula("render", "s.toml", "--to", 2, "-o", "all/%d.png")
    pendula("render", "s.toml", "--from", 1, "--to", 1.1, "--threads", 1, "-o", "one/%d.png")
    assert (picture("all/10.png") == sequence("one")[0]).all()
    assert (picture("all/10.png") == shown(pendula, 1)).all()


def test_the_layout_makes_room_smoothly_for_a_plot(pendula):
    Path("s.toml").write_text("""\
duration = 3
video = { size = [320, 180], fps = 20 }
style.bob_radius = 40
layout.make_room = 1
pendulum = [{ lengths = [1], angles_deg = [0], color = "#ff0000" }]
plot = [{ kind = "time", from = 2, y_range = [-1, 1] }]
""")
    pendula("render", "s.toml", "--to", 2.01, "-o", "all/%02d.png")
    frames = sequence("all")
    places = np.array([np.nonzero(f[..., 0] - f[..., 1] > 128)[1].mean() for f in frames])
    assert places[:21] == pytest.approx(159.5, abs=0.5)
    assert (np.diff(places) <= 0.1).all() and np.diff(places).min() > -7 and places[-1] < 110
    assert (frames[-1] == shown(pendula, 2, "layout.make_room=0")).all()
    early = "plot.from=0.4"
    assert (shown(pendula, 0, early) == shown(pendula, 0, early, "layout.make_room=0")).all()


def test_a_dimmed_pendulum_keeps_its_curves(pendula):
    write()
    assert (shown(pendula, 3) == shown(pendula, 3, "pendulum.a.opacity=0.2"))[:, 180:].all()


def test_the_next_chapter_carries_on_with_the_value(pendula):
    lesson = """\
video = { size = [160, 90], fps = 10 }
[[chapter]]
duration = 2
pendulum = [{ name = "a", lengths = [1], angles_deg = [40] }]
style.bob_radius = 60
CHANGE
[[chapter]]
carry_on = true
duration = 1
"""
    frames = []
    for change in ("animate = [{ key = 'trail.width', to = 40, at = 0 }]", "trail.width = 40", ""):
        Path("s.toml").write_text(lesson.replace("CHANGE", change))
        frames.append(shown(pendula, 2.5))
    assert (frames[0] == frames[1]).all() and (frames[0] != frames[2]).any()


@pytest.mark.parametrize(
    ("animations", "words"),
    [
        (["key = 'physics.gravity', to = 1"], "expression of t"),
        (["key = 'pendulum.a.lengths', to = [2, 1]"], "expression of t"),
        (["key = 'pendulum.a.pivot', to = [2, 1]"], "expression of t"),
        (["key = 'camera.zoom', to = 2"], "camera.move"),
        (["key = 'video.fps', to = 20"], "cannot be animated"),
        (["key = 'caption.note.from', to = 2"], "is a time"),
        (["key = 'title.text', to = 'Other'"], "no number, place or colour"),
        (["key = 'a.color', to = 'red'"], "pendulum.a.color"),
        (["key = 'caption.note.place', to = [0, 0]"], "'position'"),
        (["key = 'title.sise', to = 2"], "size"),
        (["key = 'caption.other.size', to = 2"], "other"),
        (["key = 'title.size', to = 'red'"], "title.size"),
        (["key = 'title.opacity', to = 3"], "title.opacity"),
        (["key = 'caption.1.size', to = 9", "key = 'caption.note.size', to = 20"], "at a time"),
    ],
)
def test_what_cannot_be_animated_is_refused_at_its_place(pendula, animations, words):
    write(*(f"{one}, at = 1" for one in animations))
    said = pendula("check", "s.toml", status=2).stderr
    assert said.startswith("s.toml:1:") and words in said
