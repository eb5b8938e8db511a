"""A kind of system that is no chain works everywhere, against its closed form.

The program here is the usual one, with tests/seam/vertical_spring.cpp linked in.
"""

import io
import json
import re
import tomllib
from pathlib import Path

import numpy as np
import pytest
from conftest import PROGRAM
from decoding import frames, picture

# With these, it rests at a depth of 1.5 m and swings at 4 rad/s.
SPRING = """\
duration = 3
[video]
size = [320, 180]
fps = 20
[physics]
gravity = 8
[[pendulum]]
name = "s"
coil = 1
stiffness = 16
depth = 2
color = "#00ff00"
"""
FIXED = ["camera={center=[0,-1.5], height=3.6}", "style.bob_radius=30"]


@pytest.fixture
def program():
    return Path(PROGRAM).parent / "tests" / "pendula_with_spring"


@pytest.fixture(autouse=True)
def spring(scene):
    scene.write_text(SPRING)


def depth(t, start=2.0, stiffness=16.0):
    rest = 1 + 8 / stiffness
    return rest + (start - rest) * np.cos(np.sqrt(stiffness) * t)


def settings(*assignments):
    return [word for one in assignments for word in ("--set", one)]


def table(pendula, command, *arguments):
    text = pendula(command, "s.toml", *arguments, "-o", "-").stdout
    return np.genfromtxt(io.StringIO(text), delimiter=",", names=True, dtype=None, encoding="utf-8")


def still(pendula, time, *assignments):
    pendula("frame", "s.toml", *settings(*assignments), "--at", time, "-o", "f.png")
    return picture("f.png")


def green_rows(image):
    """The middles of the rows of pixels that the bob or its trail is in."""
    return np.nonzero(image[..., 1] - image[..., 0] > 100)[0] + 0.5


def row_of(metres):
    return 90 + 50 * (metres - 1.5)


@pytest.mark.parametrize("offers", ["true", "false"])
def test_its_csv_has_its_own_columns_and_quantities(pendula, offers):
    added = ["--add", "speed1", "--add", "depth - 1.5"]
    rows = table(
        pendula, "simulate", "--every", 0.0731, *added, "--set", f"pendulum.offers={offers}"
    )
    assert rows.dtype.names[3:8] == ("depth", "sinking", "x1", "y1", "energy")
    assert rows["depth"] == pytest.approx(depth(rows["t"]), abs=1e-9)
    assert rows["y1"] == pytest.approx(-rows["depth"])
    assert rows["speed1"] == pytest.approx(2 * abs(np.sin(4 * rows["t"])), abs=1e-8)
    assert rows["energy"] == pytest.approx(-8 if offers == "true" else 0)


def test_it_shares_a_scene_with_a_chain(pendula, scene):
    scene.write_text(SPRING + '[[pendulum]]\nlike = "s"\nlengths = [1]\nangles_deg = [0]\n')
    lines = pendula(
        "simulate", "s.toml", "--every", 1, "--add", "depth", "-o", "-"
    ).stdout.splitlines()
    assert lines[:3] == [
        "pendulum,member,t,depth,theta1,sinking,omega1,x1,y1,energy,depth",
        "s,0,0,2,,0,,0,-2,-8,2",
        "2,0,0,,0,,0,0,-1,-8,",
    ]


def test_the_video_shows_the_bob_where_it_is(pendula):
    pendula("render", "s.toml", *settings(*FIXED, "style.hide=trail"), "-o", "v.mp4")
    video = frames("v.mp4")
    for frame in (0, 9, 16, 59):
        assert green_rows(video[frame]).mean() == pytest.approx(row_of(depth(frame / 20)), abs=0.7)


def test_its_trail_and_cameras(pendula):
    trail = green_rows(
        still(pendula, 2, *FIXED, "style.hide=bobs", "trail={width=30, fade='never'}")
    )
    assert (trail.min(), trail.max()) == pytest.approx((row_of(1) - 2, row_of(2) + 2), abs=1.5)
    followed = still(
        pendula, 0.6, "camera={follow='s', height=3}", "style={hide='trail', bob_radius=30}"
    )
    assert green_rows(followed).mean() == pytest.approx(90, abs=0.5)
    for fit in ("reach", "motion"):
        lowest = green_rows(still(pendula, 0, f"camera.fit={fit}", "style.bob_radius=30"))
        assert 160 < lowest.max() < 180


def test_sweeps_and_plots_take_its_parameters_and_quantities(pendula):
    sweep = "pendulum.sweep={vary='stiffness', values=[9, 25, 36]}"
    rows = table(pendula, "plot", *settings(sweep, "plot=[{kind='sweep', sim_to=10}]"))
    assert rows["y"] == pytest.approx(2 * np.pi / np.array([3, 5, 6]), rel=1e-6)
    phase = table(pendula, "plot", *settings("plot=[{kind='phase', contours=3}]"))
    assert np.hypot(phase["x"] - 1.5, phase["y"] / 4) == pytest.approx(0.5)
    spectrum = table(pendula, "plot", *settings("plot=[{kind='spectrum', sim_to=60, cursor='s'}]"))
    assert spectrum["x"][spectrum["y"].argmax()] == pytest.approx(4 / (2 * np.pi), abs=0.005)
    held = "pendulum.sweep={vary='depth', values=[1.5, 1.8], energy='start'}"
    assert table(pendula, "simulate", "--every", 1, *settings(held))["energy"] == pytest.approx(-8)


def test_every_element_draws_it(pendula):
    plots = "plot=[{kind='time'}, {kind='phase', contours=3}, {kind='energy'}, {kind='poincare'}]"
    elements = [plots, "readout=[{quantity='depth'}]", "annotation=[{kind='velocity'}]"]
    elements += [
        "trail.color_by=sinking",
        "color_bar=[{}]",
        "sound=[{kind='notes'}]",
        "style.strobe=3",
    ]
    pendula("render", "s.toml", *settings(*elements, "video.size=[640,360]"), "-o", "v.mp4")
    assert len(frames("v.mp4")) == 60


def test_a_crowd_moves_and_is_drawn(pendula):
    ensemble = "{count=1001, spread_m=1, show='tips'}"
    crowd = f"pendulum=[{{coil=1, stiffness=16, depth=1.6, ensemble={ensemble}}}]"
    rows = table(pendula, "simulate", "--every", 1.5, *settings(crowd))
    assert rows["depth"] == pytest.approx(depth(rows["t"], 1.6 + rows["member"] / 1000), abs=1e-9)
    lit = np.nonzero(
        still(pendula, 0.7, crowd, *FIXED, "style.hide=pivot")[..., :3].max(axis=2) > 30
    )[0]
    assert (lit.min(), lit.max()) == pytest.approx(
        (row_of(depth(0.7, 2.6)), row_of(depth(0.7, 1.6))), abs=2
    )


def test_a_map_of_its_starts(pendula):
    grid = (
        "map=[{kind='divergence', x_range=[1,2], y_range=[-1,1], cells=[4,3], "
        "pendulums=[4,3], mark='s'}]"
    )
    rows = table(pendula, "map", "--at", 0.25, "--set", grid)
    at_start = table(pendula, "map", "--at", 0, "--set", grid)
    assert rows.dtype.names[:2] == ("start_depth", "start_sinking")
    last = rows.dtype.names[2]
    assert rows[last] / at_start[last] == pytest.approx(np.cos(1), rel=1e-3)
    assert still(pendula, 1, grid)[..., :3].any()


@pytest.mark.parametrize("offers", ["true", "false"])
def test_its_horizon_follows_the_step(pendula, offers):
    def verdict(*assignments):
        flags = settings(f"pendulum.offers={offers}", *assignments)
        return json.loads(pendula("check", "s.toml", "--json", *flags).stdout)["pendulums"][0]

    assert verdict()["true_until"] == 3
    assert verdict()["modes_hz"] == pytest.approx([4 / (2 * np.pi)] if offers == "true" else [])
    # Euler's method grows the swing of 0.5 m by ω² h t / 2, and a pixel is about 35 mm.
    assert 0.85 < verdict("physics={method='euler', step=0.01, gravity=8}")["true_until"] < 1.5


def test_a_loop_ends_on_its_period(pendula):
    assert "repeats after 3.14159 s" in pendula("check", "s.toml", "--set", "loop=true").stderr


def test_a_fit_finds_its_stiffness(pendula, scene):
    times = np.arange(300) / 50
    noisy = depth(times, 1.9, 17) + np.random.default_rng(1).normal(0, 0.001, 300)
    np.savetxt("lab.csv", np.c_[times, noisy], delimiter=",", header="t,d", comments="")
    lab = '[[pendulum]]\nname = "lab"\nlike = "s"\nmeasured = { file = "lab.csv", depth = "d" }\n'
    scene.write_text(SPRING + lab)
    report = pendula("fit", "s.toml", "--vary", "stiffness", "-o", "fitted.toml").stdout
    fitted = tomllib.loads(Path("fitted.toml").read_text())["pendulum"][0]
    assert (fitted["stiffness"], fitted["depth"]) == pytest.approx((17, 1.9), rel=5e-4)
    assert re.search(r"noise is 0\.00(09|1)\d* m", report)


def test_its_goldens_name_what_changed(pendula):
    pendula("golden", "update", "s.toml", "--dir", "g")
    pendula("golden", "test", "s.toml", "--dir", "g")
    failed = pendula(
        "golden", "test", "s.toml", "--dir", "g", "--set", "pendulum.stiffness=17", status=1
    )
    assert "stiffness" in failed.stdout + failed.stderr


def test_the_studio_drags_its_bob(studio):
    one = studio("s.toml")
    drawn = one.draw(0)
    bobs = drawn["pendulums"][0]
    assert (bobs["points"][1][1] - bobs["origin"][1]) * drawn["height"] / bobs[
        "scale"
    ] == pytest.approx(2)
    drag = {"do": "drag", "path": one.path("pendulum.0"), "bob": 0, "x": 0.3, "y": -1.2341}
    one.change("edit", edits=[drag])
    assert one.file()["text"] == SPRING.replace("depth = 2", "depth = 1.234")


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("physics.method=exact", "this kind of pendulum cannot take"),
        ("annotation=[{kind='angle'}]", "not made of rigid links"),
        ("map=[{x_range=[1,2], y_range=[-1,1]}]", "is an angle"),
        ("readout=[{quantity='theta1'}]", "unknown quantity"),
        (
            "pendulum.sweep={vary='length1', values=[1,2]}",
            "depth, sinking, coil, stiffness or gravity",
        ),
        ("plot=[{kind='energy'}]", "has no energy"),
        ("plot=[{kind='phase', contours=3}]", "has an energy"),
    ],
)
def test_what_it_does_not_offer_is_refused(pendula, setting, words):
    flags = settings(setting, "pendulum.offers=false")
    assert words in pendula("check", "s.toml", *flags, status=2).stderr
