"""Three dimensions: the camera, perspective, what hides what, and the floor."""

from pathlib import Path

import numpy as np
import pytest
from decoding import frames, picture, psnr, sequence
from typed_scenes import HEAD, settings, write

RED, GREEN = "#ff0000", "#00ff00"
FIXED = {"center": [0, 0], "height": 4, "distance": 5}
STYLE = {"bob_radius": 40, "hide": ["trail"]}


def marker(name, color, *at):
    """One bob, at a place that may change with the time."""
    bob = {"at": list(at), "link": "none"}
    return {"name": name, "rates": {"unused": 0}, "color": color, "bob": [bob]}


def still(pendula, time=0, *assignments):
    pendula(
        "frame", "s.toml", "-r", "640x360", *settings(*assignments), "--at", time, "-o", "f.png"
    )
    return picture("f.png")


def spot(image, channel):
    """The middle of a pure colour in metres, and its radius in pixels."""
    weight = np.clip(image[..., channel] - image[..., 2], 0, 255) / 255
    y, x = np.indices(weight.shape) + 0.5
    middle = np.average(x, weights=weight) - 320, 180 - np.average(y, weights=weight)
    return np.array(middle) / 90, np.sqrt(weight.sum() / np.pi)


@pytest.mark.parametrize(
    ("azimuth", "elevation", "across", "up", "nearer"),
    [(0, 0, 1, 0.5, -0.8), (90, 0, 0.8, 0.5, 1), (0, 90, 1, 0.8, 0.5), (180, -90, -1, 0.8, -0.5)],
)
def test_the_camera_turns_and_has_perspective(pendula, azimuth, elevation, across, up, nearer):
    camera = {**FIXED, "azimuth_deg": azimuth, "elevation_deg": elevation}
    write(marker("a", RED, 1, 0.5, -0.8), camera=camera, style=STYLE)
    place, radius = spot(still(pendula), 0)
    gain = 5 / (5 - nearer)
    assert place == pytest.approx([gain * across, gain * up], abs=0.005)
    assert radius == pytest.approx(gain * 40 / 3, rel=0.02)


def test_an_orbit_and_a_move_end_as_a_camera_that_stood_there(pendula):
    write(marker("a", RED, "cos(t)", "t / 2", "sin(3 * t)"), camera=FIXED)
    there = still(pendula, 1.5, "camera.azimuth_deg=60", "camera.elevation_deg=20")
    moved = still(pendula, 1.5, "camera.move=[{at=0, azimuth_deg=60, elevation_deg=20}]")
    orbit = still(pendula, 1.5, "camera.orbit_deg=40", "camera.elevation_deg=20")
    assert np.abs(moved - there).max() <= 1
    assert np.abs(orbit - there).max() <= 1
    assert np.abs(still(pendula, 1.5) - there).max() > 200


def test_the_nearer_bob_hides_the_farther(pendula):
    write(marker("a", RED, 0, 0, 1), marker("b", GREEN, 0, 0, -1), camera=FIXED, style=STYLE)
    assert list(still(pendula)[180, 320, :2]) == [255, 0]
    assert list(still(pendula, 0, "camera.azimuth_deg=180")[180, 320, :2]) == [0, 255]


def test_the_floor_takes_the_shadow_and_the_trail_straight_below(pendula):
    camera = {**FIXED, "distance": "far", "elevation_deg": 30}
    floor = {"y": -2, "radius": 5, "grid": 0, "color": "#808080", "shadow": 1}
    trail = {"on_floor": True, "fade": "never", "color": GREEN, "opacity": 1, "width": 12}
    write(
        marker("a", RED, "t", 0, -1),
        camera=camera,
        floor=floor,
        trail=trail,
        style={"bob_radius": 60},
    )
    image = still(pendula, 1.5)
    row = round(180 + 90 * (2 * np.cos(np.pi / 6) - 0.5))
    assert list(image[row, 320 + 45, :3]) == [0, 255, 0]
    assert image[row, 320 + 135 + 6, :3].max() < 40
    assert list(image[row, 320 - 45, :3]) == [128, 128, 128]


@pytest.mark.parametrize("shape", ["320x180", "180x320"])
def test_an_automatic_orbit_keeps_everything_in_the_frame(pendula, shape):
    bob = marker("a", RED, "3 * cos(9 * t)", "t", "5 + sin(9 * t)")
    write(bob, camera={"orbit_deg": 180, "elevation_deg": 35}, floor={})
    pendula("render", "s.toml", "-r", shape, "-o", "f/%03d.png")
    drawn = sequence("f")[..., :3].max(axis=(0, 3)) > 0
    assert not drawn[[0, -1]].any()
    assert not drawn[:, [0, -1]].any()
    assert max(drawn.any(axis=0).mean(), drawn.any(axis=1).mean()) > 0.75
    pendula("frame", "s.toml", "-r", shape, "--at", 1.5, "-o", "one.png")
    assert np.array_equal(picture("one.png"), sequence("f")[30])
    pendula("render", "s.toml", "-r", shape, "-o", "v.mp4")
    assert psnr(frames("v.mp4")[30], picture("one.png")) > 33
    pendula("frame", "s.toml", "--at", 1.5, "-o", "one.svg")


def test_a_chain_and_its_crowd_can_be_seen_from_behind(pendula):
    chain = "[[pendulum]]\nlengths = [1, 1]\nangles_deg = [70, 20]\n"
    for family in ("", "ensemble = { count = 300, spread_deg = [20, 0] }"):
        Path("s.toml").write_text(
            f"{HEAD}camera = {{ center = [0, 0], height = 5 }}\n{chain}{family}"
        )
        behind = still(pendula, 0.3, "camera.azimuth_deg=180")
        assert psnr(behind[:, ::-1], still(pendula, 0.3)) > 40


def test_scenery_follows_the_coordinates(pendula):
    hoop = {"kind": "hoop", "at": ["x1", -1], "radius": "0.5 * t", "color": GREEN}
    write(
        {**marker("a", RED, "t - 2", 1), "pivot": [1, 0]}, camera=FIXED, style=STYLE, scenery=[hoop]
    )
    green = still(pendula, 1.5)[..., 1] > 128
    (top, left), (bottom, right) = np.argwhere(green).min(0), np.argwhere(green).max(0) + 1
    assert (left + right) / 2 == pytest.approx(320 + 45, abs=1)
    assert (top + bottom) / 2 == pytest.approx(180 + 90, abs=1)
    assert right - left == pytest.approx(135 + 2, abs=1.5)
