"""A frame is a pure function of the scene and its index."""

import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from decoding import picture, sequence

REPLAY = "playback=[{at=0.5, speed=0}, {at=1, speed=2, ease=0.2}, {at=1.5, sim_from=0.2}]"
KINDS = {
    "fading": ["trail.fade=0.5"],
    "lasting": ["trail.fade=never", REPLAY],
    "lesson": ["plot.kind=time", "readout.digits=1", "caption.text=x", REPLAY],
    "camera": ["camera.follow=a", "trail.fade=never"],
    "blur": ["video.motion_blur=1"],
    "crowd": ["pendulum.ensemble={count=700, spread_deg=[9,0], show='both'}", REPLAY],
    "map": ["map=[{kind='divergence', cells=[25,25]}, {cells=[9,9]}]", REPLAY],
}


def settings(*assignments):
    return [word for assignment in assignments for word in ("--set", assignment)]


@pytest.mark.parametrize("kind", KINDS)
def test_a_frame_is_the_same_whatever_the_range_or_threads(pendula, kind):
    flags = settings(*KINDS[kind])
    pendula("render", "s.toml", *flags, "--threads", 1, "-o", "one/%05d.png")
    pendula("render", "s.toml", *flags, "--threads", 5, "--from", 0.9, "-o", "five/%05d.png")
    whole = sequence("one")
    assert len(whole) == 75
    assert (whole[0] != whole[40]).any()
    assert sorted(os.listdir("five"))[0] == "00027.png"
    assert (sequence("five") == whole[27:]).all()
    for time, index in ((1.41, 42), (1.6, 48), (2.5, 74)):
        pendula("frame", "s.toml", *flags, "--at", time, "-o", "f.png")
        assert (picture("f.png") == whole[index]).all()
    assert (whole[60:] == whole[60]).all()


def test_a_pause_and_a_replay_show_the_same_picture_as_the_moment_did(pendula):
    pendula("frame", "s.toml", "--at", 0.5, "-o", "plain.png")
    for time in (0.9, 1.5 + 0.3 / 2):
        pendula("frame", "s.toml", *settings(REPLAY), "--fps", 60, "--at", time, "-o", "f.png")
        assert abs(picture("f.png") - picture("plain.png")).max() <= 1


def test_a_time_outside_the_video_is_refused(pendula):
    assert "'nan'" in pendula("frame", "s.toml", "--at", "nan", "-o", "f.png", status=2).stderr
    for time in (2.51, -1):
        assert (
            "0 to 2.5 s" in pendula("frame", "s.toml", "--at", time, "-o", "f.png", status=2).stderr
        )
    pendula("render", "s.toml", "--from", 1, "--to", 1, status=2)


def test_text_does_not_depend_on_hinting_settings_or_the_locale(pendula):
    Path("fonts.conf").write_text(
        "<fontconfig><include>/etc/fonts/fonts.conf</include><match target='font'>"
        "<edit name='hintstyle'><const>hintfull</const></edit>"
        "<edit name='autohint'><bool>true</bool></edit>"
        "<edit name='antialias'><bool>false</bool></edit></match></fontconfig>"
    )
    odd = {"FONTCONFIG_FILE": str(Path("fonts.conf").absolute()), "LANG": "ja_JP.UTF-8"}
    for name, extra in (("plain.png", {}), ("odd.png", odd)):
        flags = ["--set", "title.text=Hinted 直骨", "--at", 0, "-q", "m"]
        pendula("frame", "s.toml", *flags, "-o", name, env=os.environ | extra)
    assert (picture("plain.png") == picture("odd.png")).all()


def test_a_font_file_is_found_beside_its_scene(pendula):
    Path("lesson").mkdir()
    shutil.copy("s.toml", "lesson")
    font = subprocess.check_output(["fc-match", "-f", "%{file}", "LM Mono 10"], text=True)
    shutil.copy(font, "lesson/my fönt.otf")
    for name, setting in (
        ("a", "font.file=my fönt.otf"),
        ("b", "font.family=LM Mono 10"),
        ("c", "hold=1"),
    ):
        pendula("frame", "lesson/s.toml", "--set", setting, "--at", 0, "-o", name + ".png")
    assert (picture("a.png") == picture("b.png")).all()
    assert (picture("a.png") != picture("c.png")).any()


@pytest.mark.parametrize("height", [0.002, 1e-6])
@pytest.mark.parametrize("suffix", ["png", "svg"])
def test_a_rod_keeps_its_angle_under_any_zoom(pendula, height, suffix):
    Path("z.toml").write_text(
        f"duration = 1\ncamera = {{ follow = '1', height = {height} }}\n"
        "pendulum = [{ lengths = [1], angles_deg = [-75], style.hide = 'bobs' }]"
    )
    pendula("frame", "z.toml", "--at", 0, "-o", f"z.{suffix}")
    if suffix == "svg":
        subprocess.run(["rsvg-convert", "z.svg", "-o", "z.png"], check=True)
    rows, columns = np.nonzero(picture("z.png")[..., 0] > 68)
    assert columns.max() == 1919
    assert np.degrees(np.arctan(np.polyfit(columns, rows, 1)[0])) == pytest.approx(-15, abs=0.02)


def test_the_cells_of_a_coarse_map_are_square_in_svg(pendula):
    flags = ["s.toml", "--set", "map=[{kind='angles', cells=[6,6]}]", "--at", 1]
    for suffix in ("png", "svg"):
        pendula("frame", *flags, "-o", f"m.{suffix}")
    subprocess.run(["rsvg-convert", "m.svg", "-o", "seen.png"], check=True)
    different = np.abs(picture("m.png") - picture("seen.png")).max(axis=2) > 12
    assert different[:, 160:].mean() < 0.05
