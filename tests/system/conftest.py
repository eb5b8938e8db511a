import os
import subprocess
from pathlib import Path

import pytest
from studio_page import StudioPage, open_browser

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


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    heard = tmp_path_factory.mktemp("microphone") / "words.wav"
    subprocess.run(["espeak-ng", "-w", heard, "Here is one pendulum, and it swings."], check=True)
    flags = (f"use-file-for-fake-audio-capture={heard}", "allow-file-access-from-files")
    with open_browser(*flags) as driver:
        yield driver


@pytest.fixture
def studio(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("XDG_STATE_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / ".own"))
    downloads = {"behavior": "allow", "downloadPath": str(tmp_path / "downloads")}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    Path("s.toml").write_text(SCENE)
    pages = []

    def start(*scene, settled=True):
        pages.append(StudioPage(browser, PROGRAM, *scene))
        if scene and settled:
            pages[-1].settle()
        return pages[-1]

    yield start
    browser.get("about:blank")
    for page in pages:
        page.stop()
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []
