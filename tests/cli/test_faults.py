"""Whatever goes wrong, earlier output stays and no partial file is left."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import PROGRAM
from decoding import everything_here, probe

OUTPUTS = ["v.mp4", "v.gif", "%03d.png"]


def earlier_output(name):
    file = Path(name.replace("%03d", "000"))
    file.write_text("earlier")
    return file


@pytest.mark.parametrize("name", OUTPUTS)
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_things_as_they_were(name, stop):
    earlier, before = earlier_output(name), everything_here()
    command = [PROGRAM, "render", "s.toml", "--set", "duration=600", "-qm", "-o", name]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while not list(Path().glob(".pendula-*/*")):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(stop)
        assert process.wait(timeout=20) == -stop
    assert (everything_here(), earlier.read_text()) == (before, "earlier")


@pytest.mark.parametrize(
    "setting",
    [
        "map.cells=[2000,2000]",
        "pendulum.ensemble={count=1000000, spread_deg=[1,0]}",
        "physics.method=exact",
    ],
)
def test_long_physics_can_be_stopped(setting):
    command = [PROGRAM, "frame", "s.toml", "--set", setting, "--set", "duration=900"]
    with subprocess.Popen([*command, "--at", "900", "-o", "f.png"]) as process:
        time.sleep(1)
        process.terminate()
        assert process.wait(timeout=20) == -signal.SIGTERM
    assert everything_here() == ["s.toml"]


@pytest.mark.parametrize("name", [*OUTPUTS, "v.webm", "v.mov", "v.csv"])
def test_a_full_disk_leaves_things_as_they_were(pendula, name):
    earlier, before = earlier_output(name), everything_here()
    command = ["simulate", "--every", 0.01] if name == "v.csv" else ["render"]
    done = pendula(
        *command,
        "s.toml",
        "-o",
        name,
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert "cannot write" in done.stderr
    assert (everything_here(), earlier.read_text()) == (before, "earlier")


@pytest.mark.parametrize("name", ["pipe:1.mp4", "concat:a|b.mp4", "100%d é.mp4", "-.mp4"])
def test_an_output_name_is_always_a_file(pendula, name):
    pendula("render", "s.toml", f"--output={name}")
    assert probe(name)["streams"][0]["nb_read_packets"] == "75"


def test_the_scene_is_never_the_output(pendula, scene):
    text = scene.read_text()
    os.symlink(scene, "link.mp4")
    pendula("render", scene, "-o", "link.mp4", status=2)
    pendula("simulate", scene, "--every", 1, "-o", "./s.toml", status=2)
    assert scene.read_text() == text


def test_a_shorter_sequence_is_not_mixed_with_an_older_one(pendula):
    pendula("render", "s.toml", "-o", "f/%03d.png")
    for other in ("0070.png", "cover.png"):
        Path("f", other).write_text("mine")
    shorter = ["--set", "duration=0.1", "--set", "hold=0"]
    assert "removed 72 frames" in pendula("render", "s.toml", *shorter, "-o", "f/%03d.png").stderr
    assert sorted(os.listdir("f")) == ["000.png", "001.png", "002.png", "0070.png", "cover.png"]


def test_an_excerpt_replaces_only_its_own_frames_and_keeps_their_permissions(pendula):
    files = [Path(f"{frame:03}.png") for frame in (2, 3, 4, 99)]
    for file in files:
        file.write_text("earlier")
        file.chmod(0o640)
    assert pendula("render", "s.toml", "--from", 0.1, "--to", 0.12, "-o", "%03d.png").stderr == ""
    assert [file.read_bytes() == b"earlier" for file in files] == [True, False, True, True]
    assert files[1].stat().st_mode & 0o777 == 0o640
