"""A clip whose end leads into its start."""

import math
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from decoding import frames, picture, sequence

CLIP = """duration = 4
loop = true
video = { size = [160, 90], fps = 25 }
style = { scale = 5, strobe = 3, strobe_interval = 0.2 }
trail.color_by = "omega1"
"""
CHAOS = "pendulum = [{ lengths = [1, 1], angles_deg = [120, 150] }]\n"
SWING = "lengths = [1], angles_deg = [30]"
# With no gravity, it goes round once in 2.05 s.
WHEEL = 'lengths = [1], angles_deg = [0], velocities_deg = ["360 / 2.05"]'


def rendered(pendula, text):
    Path("s.toml").write_text(CLIP + text)
    shutil.rmtree("f", ignore_errors=True)
    said = pendula("render", "s.toml", "-o", "f/%03d.png").stderr
    video = sequence("f")
    steps = np.abs(np.roll(video, -1, axis=0) - video).mean(axis=(1, 2, 3))
    return said, video, steps


def test_a_swing_loops_on_its_period_with_its_trail(pendula):
    said, video, steps = rendered(pendula, "pendulum = [{ lengths = [1], angles_deg = [90] }]")
    # From the horizontal, the complete elliptic integral has a closed form.
    period = math.gamma(0.25) ** 2 / math.sqrt(math.pi * 9.80665)
    assert float(re.search(r"repeats after (\S+) s", said)[1]) == pytest.approx(2 * period, 1e-5)
    assert len(video) == round(2 * period * 25)
    assert steps[-1] < 1.5 * max(steps[0], steps[-2])
    # The first frame already has the trail and copies that it has one swing later.
    assert np.abs(video[0] - video[len(video) // 2]).mean() < steps.mean() / 4


def test_chaos_fades_into_its_first_frame(pendula):
    said, video, steps = rendered(pendula, CHAOS)
    assert "last 1 s fade into its first frame" in said
    assert len(video) == 100
    assert steps[-1] < steps.mean() / 4
    pendula("frame", "s.toml", "--at=3.6", "-o", "f.png")
    assert (picture("f.png") == video[90]).all()
    pendula("frame", "s.toml", "--at=3", "--set=loop=false", "-o", "f.png")
    assert (picture("f.png") == video[75]).all()


def test_what_builds_up_is_faded_even_on_a_period(pendula):
    text = 'pendulum = [{ lengths = [1], angles_deg = [90] }]\nplot = [{ kind = "time" }]'
    said, _, steps = rendered(pendula, text)
    assert "repeats after" in said
    assert steps[-1] < steps.mean()


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (CHAOS.replace(" }", ", visible = false }"), "with no visible pendulum is not fitted"),
        (CHAOS.replace(" }", f", visible = false }}, {{ {SWING} }}"), "no period was found"),
        ("pendulum = [{ lengths = [1], angles_deg = [2], damping = 0.05 }]", "no period was found"),
        ("pendulum = [{ lengths = [1], angles_deg = [2] }]", "repeats after 4.01"),
        (f"pendulum = [{{ {SWING} }}]\nhold = 1", "with a 'hold' is not fitted"),
        (f"pendulum = [{{ {SWING} }}]", "102 frames and a strobe every 0.2041 s"),
    ],
)
def test_check_says_how_it_loops(pendula, text, says):
    Path("s.toml").write_text(CLIP + text)
    assert says in pendula("check", "s.toml").stderr


@pytest.mark.long
def test_the_search_for_a_period_is_bounded_by_all_the_members(pendula):
    sweep = 'sweep = { vary = "mass1", range = [1, 2], count = 1000 }'
    clip = "duration = 2\nloop = true\nvideo.size = [160, 90]\nstyle.hide = 'trail'"
    Path("s.toml").write_text(f"{clip}\npendulum = [{{ {SWING}, {sweep} }}]")
    assert "repeats after" in pendula("render", "s.toml", "--to=0.04").stderr
    assert "so much" in pendula("render", "s.toml", "--to=0.04", "--set=duration=21").stderr


def test_a_gif_loops_on_its_own_frames(pendula):
    video = "video = { size = [200, 200], fps = 60 }\ncamera = { center = [0, 0], height = 2.5 }"
    style = 'style = { bob_radius = 60, hide = ["trail", "rods", "pivot"] }'
    clip = "duration = 2\nloop = true\nphysics.gravity = 0"
    Path("s.toml").write_text(f"{clip}\n{video}\n{style}\npendulum = [{{ {WHEEL} }}]")
    pendula("render", "s.toml", "-o", "v.gif")
    ink = frames("v.gif")[..., :3].sum(axis=3)
    rows, columns = np.mgrid[:200, :200] - 99.5
    places = (ink * (rows + 1j * columns)).sum(axis=(1, 2))
    turns = np.angle(np.roll(places, -1) / places)
    assert turns == pytest.approx(2 * math.pi / len(turns), rel=0.05)


@pytest.mark.parametrize(
    "text",
    [
        f"pendulum = [{{ {WHEEL} }}, {{ {WHEEL.replace('360', '-360')} }}]",
        f"pendulum = [{{ {WHEEL} }}]\nvideo.motion_blur = 1",
        f"pendulum = [{{ {WHEEL} }}]\ntitle = {{ text = 'To the end', size = 150, to = 4 }}",
    ],
)
def test_the_first_frame_is_as_it_is_a_turn_later(pendula, text):
    clip = (
        "duration = 4\nloop = true\nvideo.size = [160, 90]\nvideo.fps = 20\nphysics.gravity = 0\n"
    )
    Path("s.toml").write_text(f"{clip}style.scale = 5\ntrail.fade = 1\n{text}")
    for name, at in (("first", 0), ("later", 2.05)):
        pendula("frame", "s.toml", "--at", at, "-o", f"{name}.png")
    assert np.abs(picture("first.png") - picture("later.png")).max() < 24


@pytest.mark.parametrize("quantity", ["time", "theta1"])
def test_a_number_that_counts_up_fades_at_the_seam(pendula, quantity):
    text = f"pendulum = [{{ {WHEEL} }}]\nphysics.gravity = 0\ncamera.height = 5\n"
    readout = f'readout = [{{ quantity = "{quantity}", size = 150, position = [0.5, 0.1] }}]'
    said, video, _ = rendered(pendula, text + readout)
    assert "fade" not in said
    brightest = video[:, :16, :, :3].max(axis=(1, 2, 3))
    assert brightest[[0, -1]].max() < 30 < 200 < brightest[50]


@pytest.mark.parametrize("kind", ["stopwatch", "swing_counter", "live_period", "readout"])
def test_what_times_or_counts_the_swings_fades_at_the_seam(pendula, kind):
    own = 'quantity = "swings", ' * (kind == "readout")
    meter = f"{kind} = [{{ {own}size = 150, position = [0.5, 0.1] }}]"
    _, video, _ = rendered(pendula, f"pendulum = [{{ {SWING} }}]\ncamera.height = 5\n{meter}")
    brightest = video[:, :16, :, :3].max(axis=(1, 2, 3))
    assert brightest[[0, -1]].max() < 30 < 200 < brightest[50]


@pytest.mark.parametrize(
    "moving",
    [
        'image = [{ file = "v.mp4" }]',
        'scenery = [{ kind = "hoop", radius = 0.3, at = ["t / 4", "-1"] }]',
        'annotation = [{ kind = "vector", vector = ["t", "0"] }]',
    ],
)
def test_a_picture_that_goes_by_the_time_is_faded_into_its_start(pendula, moving):
    source = ["-f", "lavfi", "-i", "testsrc=duration=5:size=64x48"]
    subprocess.run(["ffmpeg", "-v", "error", *source, "v.mp4"], check=True)
    said, _, steps = rendered(pendula, f"pendulum = [{{ {SWING} }}]\n{moving}")
    assert "fade into its first frame" in said
    assert steps[-1] < 1.5 * steps[:-1].max()


def test_what_a_shorter_loop_cuts_off_is_warned_of(pendula):
    text = f"pendulum = [{{ {SWING} }}, {{ {SWING}, from = 2.5 }}]\nhandout_at = 2.5\n"
    text += 'caption = [{ text = "Late", from = 2.5 }]\n'
    Path("s.toml").write_text(f"{CLIP}{text}camera.move = [{{ at = 2.5, zoom = 2 }}]")
    said = pendula("render", "s.toml", "--set=duration=2.9").stderr
    assert said.count("the loop ends on its period at 2.04 s, before this starts") == 2
    assert "'caption.from' is not before the loop's end at 2.04 s" in said
    assert "'handout_at' is past the end" in said
    assert "fade" not in said


def test_a_mask_covers_the_start_that_is_faded_into(pendula):
    caption = 'caption = [{ text = "One", size = 150, to = 2, enter = "none" }]\n'
    Path("s.toml").write_text(CLIP + CHAOS + caption + 'golden.mask = [{ element = "caption 1" }]')
    pendula("golden", "update", "s.toml", "--dir=g")
    pendula("golden", "test", "s.toml", "--dir=g", "--set=caption.text=Ten")


def test_a_handout_shows_the_end_before_it_fades(pendula):
    Path("s.toml").write_text(CLIP + CHAOS)
    pendula("handout", "s.toml", "-o", "h.pdf")
    pendula("handout", "s.toml", "--at=3", "-o", "at.pdf")
    for name in ("h", "at"):
        subprocess.run(["pdftocairo", "-png", "-singlefile", "-r", "30", f"{name}.pdf"], check=True)
    assert (picture("h.png") == picture("at.png")).all()


def test_pendulums_that_a_spring_joins_loop_on_their_joint_period(pendula):
    pair = """pendulum = [
      { name = "a", lengths = [1], angles_deg = [0.1] },
      { name = "b", lengths = [1], angles_deg = [-0.1], pivot = [1, 0] },
    ]
    spring = [{ between = ["a", "b"], stiffness = 2 }]
    """
    Path("s.toml").write_text(CLIP + pair)
    period = 2 * math.pi / math.sqrt(9.80665 + 2 * 2)
    said = pendula("check", "s.toml").stderr
    assert float(re.search(r"repeats after (\S+) s", said)[1]) == pytest.approx(2 * period, 1e-5)
