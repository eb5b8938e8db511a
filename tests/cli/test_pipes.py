"""A scene from the standard input, and a picture to the standard output."""

import os
import pty
import signal
import subprocess
import time
from pathlib import Path

from conftest import SCENE
from decoding import frames
from test_lab_files import ANGLE, TIMES, noisy, swing, write


def test_a_piped_scene_is_the_same_as_its_file(pendula, program):
    table = ["--every", "0.1", "-o", "-"]
    assert (
        pendula("simulate", "-", *table, input=SCENE).stdout
        == pendula("simulate", "s.toml", *table).stdout
    )
    pendula("frame", "s.toml", "--at", 1, "-o", "f.png")
    command = [program, "frame", "-", "--at", "1", "-o", "-"]
    assert subprocess.check_output(command, input=SCENE.encode()) == Path("f.png").read_bytes()
    assert not Path("-").exists()


def test_two_piped_scenes_do_not_replace_each_others_video(pendula):
    pendula("render", "-", input=SCENE)
    pendula("render", "-", input=SCENE.replace("duration = 2", "duration = 1"))
    assert sorted(len(frames(file)) for file in Path("output").glob("stdin*.mp4")) == [45, 75]


def test_a_piped_scene_is_fitted_with_the_files_of_the_current_folder(pendula):
    write({"t": TIMES, "a": noisy(swing()[0])}, ANGLE)
    pendula("fit", "s.toml", "--vary", "gravity,damping", "-o", "out/a.toml")
    pendula(
        "fit",
        "-",
        "--vary",
        "gravity,damping",
        "-o",
        "out/b.toml",
        input=Path("s.toml").read_text(),
    )
    assert Path("out/a.toml").read_text() == Path("out/b.toml").read_text()


def test_what_a_pipe_cannot_do_is_refused(pendula, program):
    assert pendula("check", "-", input="duration = 2\nx = 1", status=2).stderr.startswith(
        "stdin:2:1:"
    )
    assert "at most 1 MiB" in pendula("check", "-", input="#" * 3_000_000, status=2).stderr
    assert "only one scene" in pendula("check", "-", "-", input=SCENE, status=2).stderr
    for command in (["render", "-", "--watch"], ["golden", "update", "-", "--dir", "g"]):
        assert "cannot read the standard input" in pendula(*command, input=SCENE, status=2).stderr
    near, far = pty.openpty()
    command = [program, "frame", "s.toml", "--at", "1", "-o", "-"]
    done = subprocess.run(command, stdout=far, stderr=subprocess.PIPE, check=False)
    os.close(near), os.close(far)
    assert done.returncode == 2 and b"a terminal cannot show a PNG" in done.stderr


def test_an_interrupt_ends_the_wait_for_a_scene(program):
    with subprocess.Popen([program, "check", "-"], stdin=subprocess.PIPE) as waiting:
        time.sleep(0.5)
        waiting.send_signal(signal.SIGINT)
        assert waiting.wait(30) == -signal.SIGINT
