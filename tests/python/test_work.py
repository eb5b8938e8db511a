"""Pictures, long work, the fixture and the notebooks."""

import base64
import io
import os
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import numpy as np
import pytest
from conftest import DOUBLE, ROOT, SMALL
from nbclient import NotebookClient
from PIL import Image

import pendula
from pendula import Clip

CROWD = DOUBLE | {"ensemble": {"count": 1_000_000, "spread_rad": [0, 0.1]}}


@pytest.fixture
def clip():
    return Clip(duration=2, video=SMALL, title={"text": "Swing"}, pendulum=[DOUBLE])


def pixels(png):
    return np.array(Image.open(io.BytesIO(png)).convert("RGBA"))


def test_pictures_and_videos_are_the_commands(clip, command):
    clip.save("s.toml")
    frame = clip.frame(1.2)
    assert (frame.dtype, frame.shape) == (np.uint8, (180, 320, 4))
    assert np.array_equal(frame, pixels(command("frame", "s.toml", "--at", 1.2, "-o", "-")))
    assert np.array_equal(frame[:90, ::2], pixels(frame[:90, ::2]._repr_png_()))
    assert frame[0]._repr_png_() is None and type(frame.max()) is np.uint8
    clip.save_frame("f.png", 1.2)
    assert np.array_equal(frame, pixels(Path("f.png").read_bytes()))
    video = clip.render("a.mp4", start=0.5, effort="draft")
    command("render", "s.toml", "--from", 0.5, "--effort", "draft", "--no-cache", "-o", "b.mp4")
    assert (video.frames, video.true_until) == (15, 2)
    assert Path(video).read_bytes() == Path("b.mp4").read_bytes()


@pytest.mark.parametrize(
    ("video", "size"),
    [
        ({"size": [1080, 1920]}, "540,960"),
        ({"size": [321, 181], "background": "#00000000"}, "320,180"),
    ],
)
def test_a_clip_shows_itself_as_a_small_video(clip, video, size):
    page = clip.replace(video=video)._repr_html_()
    Path("v.mp4").write_bytes(base64.b64decode(re.search(r'<video .*base64,([^"]+)', page)[1]))
    probe = "ffprobe -v error -show_entries stream=width,height,nb_frames -of csv=p=0 v.mp4"
    assert subprocess.check_output(probe.split(), text=True).strip() == f"{size},20"


def test_simulating_typesets_nothing():
    clip = Clip(
        duration=1, font={"family": "No Such Font"}, title={"tex": r"\nonsense"}, pendulum=[DOUBLE]
    )
    assert clip.sample("x2", 1) == clip.simulate(1)["x2"][1]
    with pytest.raises(pendula.SceneError, match="No Such Font"):
        clip.frame(0)


@pytest.fixture
def interruptible():
    """A job that a shell has started in the background ignores interrupts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_other_threads_run_and_an_interrupt_stops_the_work(monkeypatch, interruptible):
    """Uninterrupted, this would take an hour. Another thread sends the signal."""
    begun = threading.Event()
    monkeypatch.setattr(pendula.options, "progress", lambda task, share: begun.set())
    clip = Clip(duration=3000, video=SMALL, pendulum=[CROWD])
    for call in (lambda: clip.sample("x2", 3000), lambda: clip.render("v.mp4")):
        begun.clear()
        threading.Thread(
            target=lambda: begun.wait(60) and os.kill(os.getpid(), signal.SIGINT)
        ).start()
        with pytest.raises(KeyboardInterrupt):
            call()
    assert [file for file in os.listdir() if file != ".user"] == []
    assert clip.sample("theta1_deg", 0, member=5) == pytest.approx(120)


def test_threads_share_a_clip(clip):
    def work(time):
        return clip.sample("x2", time), clip.frame(time).tobytes()

    times = np.linspace(0, 2, 12)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, times)) == list(map(work, times))


def test_the_fixture_keeps_and_compares_goldens(pytester):
    text = f"""
        import pendula, pytest

        @pytest.mark.parametrize("name", ["a/b", "A b"])
        def test_swing(pendula_golden, name):
            clip = pendula.Clip(duration=1, video={SMALL}, pendulum=[{DOUBLE}])
            clip = clip.replace(title=dict(text=name))
            pendula_golden(clip)
            pendula_golden(clip.replace(look="paper"))
        """
    pytester.makepyfile(test_mine=text)
    pytester.runpytest_inprocess().assert_outcomes(failed=2)
    pytester.runpytest_inprocess("--pendula-update").assert_outcomes(passed=2)
    assert len(list(Path("golden/test_mine").glob("*/clip"))) == 4
    pytester.runpytest_inprocess().assert_outcomes(passed=2)
    pytester.makepyfile(test_mine=text.replace("120", "110"))
    result = pytester.runpytest_inprocess()
    result.assert_outcomes(failed=2)
    result.stdout.fnmatch_lines(["*the motion changed*", "*pytest --pendula-update*"])
    assert Path(re.search(r"The report is (.*)", result.stdout.str())[1]).is_file()


@pytest.mark.parametrize("name", ["chaos", "lab", "control"])
def test_a_notebook_runs_and_shows_a_video(name, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    notebook = nbformat.read(ROOT / f"docs/examples/notebooks/{name}.ipynb", 4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    NotebookClient(notebook, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("<video" in output.get("data", {}).get("text/html", "") for output in outputs)
    assert not any("SceneWarning" in output.get("text", "") for output in outputs)


def test_the_guides_code_runs(capsys):
    guide = (ROOT / "docs/guides/python.md").read_text()
    exec("\n".join(re.findall(r"^```python\n(.*?)^```", guide, re.DOTALL | re.MULTILINE)), {})
    assert capsys.readouterr().out.splitlines()[1] == "(3, 1001)"
    assert sorted(file.name for file in Path().glob("*.mp4")) == ["double.mp4", "mine.mp4"]


def test_a_page_is_the_command_s(clip, command):
    choice = {"key": "physics.gravity", "values": np.array([1.62, 9.81])}
    clip = clip.replace(choice=[choice], stop=[{"at": 0.5, "question": "Why?"}])
    clip.save("both.toml")
    command("page", "both.toml", "-o", "b.html")
    made = Clip.load("both.toml").page("a.html")
    assert made.read_bytes() == Path("b.html").read_bytes()
    assert clip.page("site/") == Path("site/index.html").resolve()
    with pytest.raises(RuntimeError, match="more than 'max_size'"):
        clip.page("a.html", max_size=0.01)
