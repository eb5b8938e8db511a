import os
import subprocess
from pathlib import Path

import pytest
from browsers import open_chromium, open_firefox, script_errors
from studio_page import StudioPage

PROGRAM = os.environ["PENDULA"]
SCENE = """\
# Mine
duration = 10
video = { size = [640, 360], fps = 30 }
camera = { center = [0, 0], height = 6 }

[[pendulum]]
lengths = [1, 1]
angles_rad = ["pi / 2", 0]  # level

[[caption]]
text = "Words"
position = [0.25, 0.5]
from = 2
to = 4
"""


SMALL = "duration = 4\nvideo = { size = [640, 360], fps = 30 }\nstyle.bob_radius = 40\n"
LINK = "[[pendulum]]\nlengths = [1]\nangles_deg = [40]\ncolors = ['#ff0000']\n"
LESSON = "look = 'paper'\nvideo = { size = [640, 360], fps = 30 }\n" + "".join(
    f"\n# About {name}\n[[chapter]]\nname = '{name}'\nduration = 4\n"
    f"[[chapter.caption]]\ntext = 'In {name}'\nfrom = 1\nto = 2\n"
    for name in "ABC"
)


def opened(studio, text):
    Path("t.toml").write_text(text)
    page = studio("t.toml")
    page.press("Text")
    page.settle()
    return page


def pytest_configure(config):
    config.addinivalue_line("markers", "rare: left out of the checks that every change needs")


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(
    scope="module",
    params=[open_chromium, pytest.param(open_firefox, marks=pytest.mark.rare)],
    ids=["chromium", "firefox"],
)
def browser(request, tmp_path_factory, downloads):
    heard = tmp_path_factory.mktemp("microphone") / "words.wav"
    subprocess.run(["espeak-ng", "-w", heard, "Here is one pendulum, and it swings."], check=True)
    with request.param(downloads, heard=heard) as driver:
        yield driver


@pytest.fixture
def studio(browser, downloads, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("XDG_STATE_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / ".own"))
    for earlier in downloads.iterdir():
        earlier.unlink()
    Path("downloads").symlink_to(downloads)
    Path("s.toml").write_text(SCENE)
    pages = []

    def start(*scene, settled=True):
        pages.append(StudioPage(browser, PROGRAM, *scene))
        if scene and settled:
            pages[-1].settle()
        return pages[-1]

    yield start
    uncaught = browser.execute_script("return window.uncaught ?? []")
    browser.get("about:blank")
    for page in pages:
        page.stop()
    assert uncaught + script_errors(browser) == []
