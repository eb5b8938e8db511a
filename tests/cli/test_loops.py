"""A clip whose end leads into its start."""

import math
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from decoding import picture, sequence

CLIP = """duration = 4
loop = true
video = { size = [160, 90], fps = 25 }
style = { scale = 5, strobe = 3, strobe_interval = 0.2 }
trail.color_by = "omega1"
"""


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
    chaos = "pendulum = [{ lengths = [1, 1], angles_deg = [120, 150] }]"
    said, video, steps = rendered(pendula, chaos)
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
