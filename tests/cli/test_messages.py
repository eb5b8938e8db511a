"""Messages name the real cause, and users' text stays text."""

import subprocess
from pathlib import Path

import pytest

POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:" + "0" * 64 + "\nsize 12345\n"


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("readout=[{quantity='flor(t/2)'}]", 'unknown function "flor" at column 1'),
        ("readout=[{quantity='1 + cosh (t)'}]", "did you mean 'cos'"),
        ("readout=[{quantity='gamma(t)'}]", "the functions abs, acos,"),
        ("duration=gamma(3)", "the functions abs, acos,"),
        ("pendulum.dampng=0.1", "did you mean 'damping'"),
        ("pendulum.b.damping=0.1", 'follow it with "a" or the number 1'),
        ("map=[{x='theta1'}]", "must be a starting value with its unit"),
    ],
)
def test_a_slip_is_named(pendula, scene, setting, message):
    assert message in pendula("check", scene, "--set", setting, status=2).stderr


def test_true_until_names_its_resolution(pendula, scene):
    assert "of the video at 320x180" in pendula("check", scene).stdout
    assert "of the video at 64x36" in pendula("render", scene, "-r", "64x36", "--fps", 2).stdout


def test_subtitles_and_headers_stay_text(pendula, scene):
    text = r"set {y:i}, a\Nb\hc {\an8} <i>d</i>"
    scene.write_text(scene.read_text() + f"[[caption]]\ntext = '{text}'")
    pendula("render", scene, "-r", "64x36", "--fps", 2, "--srt", "s.srt")
    decode = ["ffmpeg", "-v", "error", "-i", "s.srt", "-c:s", "text", "-f", "srt", "-"]
    assert text in subprocess.check_output(decode, text=True).replace("\u2060", "")
    table = pendula("simulate", scene, "--every", 1, "--add=-theta1", "-o", "-").stdout
    assert table.splitlines()[0].endswith(",'-theta1")


def test_a_git_lfs_pointer_is_named(pendula, scene):
    pendula("golden", "update", scene, "--dir", "g")
    for name in ("frame-000000.png", "manifest.json"):
        Path("g/s", name).write_text(POINTER)
        said = pendula("golden", "test", scene, "--dir", "g", status=1).stdout
        assert f"{name}: it is a Git LFS pointer; fetch the real file with `git lfs pull`" in said
        assert "golden update" not in said
    Path("a.png").write_text(POINTER)
    done = pendula("check", scene, "--set", "image=[{file='a.png'}]", status=2)
    assert "Git LFS pointer" in done.stderr
