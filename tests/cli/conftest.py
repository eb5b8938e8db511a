import os
import signal
import subprocess
from pathlib import Path

import pytest
from studio_client import Studio

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("PENDULA", str(ROOT / "build" / "pendula"))

SCENE = """\
duration = 2
hold = 0.5

[title]
text = "Test"

[video]
size = [320, 180]
fps = 30

[camera]
center = [0, 0]
height = 6

[style]
bob_radius = 60

[[pendulum]]
name = "a"
lengths = [1, 1]
angles_deg = [120, 60]
"""


def pytest_configure(config):
    config.addinivalue_line("markers", "long: run only by `./run test -L long`")


@pytest.fixture(autouse=True)
def scene(tmp_path, monkeypatch):
    """Each test works in a folder of its own that holds s.toml."""
    monkeypatch.chdir(tmp_path)
    Path("s.toml").write_text(SCENE)
    return Path("s.toml")


@pytest.fixture
def program():
    return PROGRAM


@pytest.fixture
def studio(program, tmp_path, monkeypatch):
    """Starts a studio's server, which lasts until the test ends."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / ".state"))
    started = []

    def start(*arguments):
        started.append(Studio(program, *arguments))
        return started[-1]

    yield start
    # Any other end is a crash, or a sanitizer's finding.
    assert {one.stop() for one in started} <= {-signal.SIGTERM, -signal.SIGKILL}


@pytest.fixture
def pendula(program):
    """Runs the program, checks its exit status and returns what it printed."""

    def run(*arguments, status=0, **options):
        done = subprocess.run(
            [program, *map(str, arguments)],
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
            **options,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run
