"""Run these with `./run python -m pytest tests/python`."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SMALL = {"size": [320, 180], "fps": 10}
DOUBLE = {"name": "a", "lengths": [1, 1], "angles_deg": [120, 150]}

pytest_plugins = ["pytester"]


def pytest_configure(config):
    config.addinivalue_line("filterwarnings", "error::pendula.SceneWarning")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("XDG_CACHE_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / ".user"))


@pytest.fixture
def command():
    """Runs the program, and returns its standard output."""
    program = os.environ.get("PENDULA", ROOT / "build/pendula")
    return lambda *words: subprocess.check_output([program, *map(str, words)])
