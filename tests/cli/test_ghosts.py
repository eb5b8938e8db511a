"""Half a second after something has gone, the video shows the background again."""

import numpy as np
import pytest
from decoding import frames, near, sequence

SCENE = """\
duration = 2

[video]
size = [400, 224]

[[pendulum]]
name = "a"
lengths = [1, 1]
angles_deg = [120, 120]

[[caption]]
text = "How much longer, with ten times the precision?"
to = 1
"""

CROWD = ["pendulum.ensemble={count=300, spread_deg=[10,0]}", "video.background='#28506e'"]


def residue(drawn, decoded, fps, block):
    """The largest error, in levels of RGB, a codec's block away from all that was lately drawn."""
    # The four samples of a pixel, as one number.
    pixels = drawn.view(np.int64)[..., 0]
    ink = pixels != pixels[0, 0, 0]
    worst = 0
    for frame in range(fps // 2, len(drawn), max(1, fps // 8)):
        clear = ~near(ink[frame - fps // 2 : frame + 1].any(axis=0), block)
        assert clear.mean() > 0.2
        worst = max(worst, np.abs(decoded[frame] - drawn[frame])[clear].max())
    return worst


@pytest.mark.parametrize(
    ("fps", "settings"),
    [
        (60, ["duration=1", "caption.to=0.4", "trail.fade=0.2"]),
        (8, ["trail.fade=0.5"]),
        (20, CROWD),
        (30, ["pendulum.sweep={vary='theta2_deg', range=[0, 90], count=12}", "trail.fade=0.2"]),
    ],
    ids=["fast", "slow", "busy", "many"],
)
def test_nothing_is_left_of_what_has_gone(pendula, scene, fps, settings):
    scene.write_text(SCENE)
    render = ["render", scene, "--fps", fps, *(f"--set={setting}" for setting in settings)]
    pendula(*render, "-o", "f/%03d.png")
    drawn = sequence("f")
    for effort in ("normal", "best"):
        pendula(*render, "--effort", effort, "-o", "v.mp4")
        assert residue(drawn, frames("v.mp4"), fps, block=16) <= 2
    # VP9's real-time search leaves a few specks.
    pendula(*render, "-o", "v.webm")
    assert residue(drawn, frames("v.webm"), fps, block=32) <= 5
