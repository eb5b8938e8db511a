"""Zooms into maps, and maps of small pendulums."""

import json
from pathlib import Path

import numpy as np
import pytest
from decoding import picture, psnr, sequence

MAP = """duration = 4
video = { size = [192, 108], fps = 10 }
physics.step = 0.01
pendulum = [{ lengths = [1, 1], angles_deg = [0, 0], visible = false }]
playback = [{ at = 0, sim_from = 1.5, speed = 0 }]

[[map]]
kind = "angles"
cells = [96, 54]
"""
RANGES = ["map.x_range=[118,122]", "map.y_range=[58,62]"]
MOVE = "map.move=[{at=0.5,ease=3,x_range=[118,122],y_range=[58,62]}]"


@pytest.fixture(autouse=True)
def map_scene(scene):
    scene.write_text(MAP)


def flags(*settings):
    return [f"--set={setting}" for setting in settings]


def still(pendula, at, *settings):
    pendula("frame", "s.toml", "--at", at, *flags(*settings), "-o", "f.png")
    return picture("f.png")


@pytest.mark.parametrize("kind", ["flip", "angles", "divergence"])
def test_a_move_goes_from_one_plain_map_to_another(pendula, kind):
    own = [f"map.kind={kind}", "playback.sim_from=3", "map.cells=[16,16]"]
    assert (still(pendula, 0.5, MOVE, *own) == still(pendula, 0.5, *own)).all()
    assert (still(pendula, 3.5, MOVE, *own) == still(pendula, 3.5, *RANGES, *own)).all()
    moved, written = (
        pendula("map", "s.toml", *flags(*own, *more), "-o", "-") for more in ([MOVE], RANGES)
    )
    assert moved.stdout == written.stdout


def test_a_zoom_stays_sharp_and_is_a_function_of_the_frame(pendula):
    pendula("render", "s.toml", *flags(MOVE, "map.axes=false"), "-o", "f/%03d.png")
    video = sequence("f")
    assert (video[..., :3].max(axis=3) > 20).all()
    assert (video[20] == still(pendula, 2, MOVE, "map.axes=false")).all()
    # Half way, each range has shrunk by the root of 90, about the value that keeps its place.
    share = (np.sqrt(90) - 1) / 89
    halfway = [
        f"map.{axis}_range=[{low + share * (-180 - low)},{low + 4 + share * (176 - low)}]"
        for axis, low in (("x", 118), ("y", 58))
    ]
    computed = still(pendula, 2, *halfway, "map.axes=false")
    enlarged = still(pendula, 2, *halfway, "map.axes=false", "map.cells=[10,6]")
    assert psnr(video[20], computed) > psnr(enlarged, computed) + 6


def test_a_slow_zoom_into_noise_does_not_shimmer(pendula):
    def change(*settings, at):
        shared = ["map.axes=false", "playback.sim_from=12", "map.cells=[64,36]", *settings]
        return still(pendula, at, *shared)

    move = "map.move=[{at=0,ease=4,x_range=[140.1,159.9],y_range=[140.1,159.9]}]"
    start = ["map.x_range=[140,160]", "map.y_range=[140,160]"]
    before, after = (change(*start, move, at=at) for at in (2, 2.1))
    # Cells that were computed anew for each frame would be as unlike as these.
    anew = change("map.x_range=[140.01,159.99]", start[1], at=0), change(*start, at=0)
    assert np.abs(after - before).mean() < np.abs(anew[0] - anew[1]).mean() / 10


def test_a_depth_that_doubles_cannot_resolve_is_refused(pendula):
    move = "map.move=[{at=1,x_range=[120,120.0000000001]}]"
    assert "too narrow for doubles" in pendula("check", "s.toml", *flags(move), status=2).stderr
    pendula("check", "s.toml", *flags(move.replace("0000000001", "000001")))


def test_small_pendulums_give_way_to_the_colours(pendula):
    own = ["map.axes=false", "map.move=[{at=0,ease=3,x_range=[-180,180],y_range=[-180,180]}]"]
    own += ["map.x_range=[-1,1]", "map.y_range=[-1,1]", "video.size=[400,400]"]
    ink = still(pendula, 0, *own, "map.pendulums=[2,2]")[..., :3].max(axis=2) > 60
    # Each hangs from the middle of its quarter.
    assert ink.mean() < 0.08
    assert ink[100:185, 100::200].all()
    assert not ink[:90].any()
    plain, lit = (still(pendula, 0, *own, "map.pendulums=[2,2]", f"style.glow={g}") for g in (0, 1))
    assert lit[185, 120, :3].sum() > plain[185, 120, :3].sum() + 20
    assert (still(pendula, 3, *own, "map.pendulums=[2,2]") == still(pendula, 3, *own)).all()


def test_a_golden_set_holds_the_motion_of_every_view(pendula):
    def digests(move):
        pendula("golden", "update", "s.toml", "--dir=g", *flags(move, "golden.times=[0]"))
        (manifest,) = Path().rglob("manifest.json")
        return json.loads(manifest.read_text())["frames"][0]["digests"]

    assert digests(MOVE) != digests(MOVE.replace("118", "119"))
