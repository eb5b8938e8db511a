"""Prints the seconds until a page shows its first picture, and then each other version, as JSON.

page_waits.py PAGE, for bench.py. It needs the Python that has Selenium, and geckodriver.
"""

import json
import random
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))
from browsers import open_chromium, open_firefox  # noqa: E402
from class_page import ClassPage  # noqa: E402

# The time of the first screen update after the picture has caught up.
WAIT = """
const [done, pictures] = [arguments[arguments.length - 1], document.querySelector(".pictures")];
const look = () => requestAnimationFrame(
  () => pictures.ariaBusy === "false" ? done(performance.now() - since) : look());
look();
"""
FIRST = "const since = 0;" + WAIT
SWITCH = (
    """const since = performance.now();
    const others = document.querySelectorAll(".side:not([hidden]) input:not(:checked)");
    others[arguments[0]].click();"""
    + WAIT
)


def main(file):
    found = {}
    chance = random.Random(1)
    for name, opener in (("Chromium", open_chromium), ("Firefox", open_firefox)):
        with opener(Path.cwd()) as browser:
            first, paused, playing = [], [], []
            for _ in range(20):
                # A new page each time, so that no version has been read yet.
                link = f"#t={chance.uniform(0, 17):.2f}"
                page = ClassPage(browser, file, link=link, settled=False)
                first.append(browser.execute_async_script(FIRST))
                time.sleep(0.2)
                paused.append(browser.execute_async_script(SWITCH, chance.randrange(2)))
                page.press("Play")
                time.sleep(0.3)
                playing.append(browser.execute_async_script(SWITCH, 2 + chance.randrange(2)))
            found |= {
                f"{name}, first picture": first,
                f"{name}, switch paused": paused,
                f"{name}, switch playing": playing,
            }
    summary = {name: [statistics.median(all), max(all)] for name, all in found.items()}
    print(json.dumps({name: [wait / 1000 for wait in both] for name, both in summary.items()}))


if __name__ == "__main__":
    main(sys.argv[1])
