"""Prints the seconds from each kind of gesture to its picture in Chromium, as JSON.

studio_waits.py PROGRAM SCENE, for bench.py. It needs the Python that has Selenium.
"""

import json
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))
from browsers import open_chromium, until  # noqa: E402
from selenium.webdriver import ActionChains  # noqa: E402
from studio_page import StudioPage  # noqa: E402

# From the last input to the first screen update that shows a newer picture.
STOPWATCH = """
const canvas = document.querySelector('.frame canvas');
const shown = () => `${canvas.dataset.frame} ${canvas.dataset.revision}`;
let last = shown(), since = 0;
window.waits = [];
for (const name of ['pointerdown', 'pointermove', 'keydown'])
  addEventListener(name, event => { if (event.buttons !== 0) since = event.timeStamp }, true);
new MutationObserver(() => {
  if (last !== shown()) requestAnimationFrame(() => waits.push(performance.now() - since));
  last = shown();
}).observe(canvas, { attributes: true });
"""


def main(program, scene):
    found = {}
    with open_chromium(Path.cwd()) as browser:
        starts = []
        for attempt in range(3):
            began = time.perf_counter()
            page = StudioPage(browser, program, scene)
            until(lambda page=page: page.shown().get("frame"))
            starts.append(time.perf_counter() - began)
            if attempt < 2:
                page.stop()
        found["start"] = starts
        page.settle()
        page.run(STOPWATCH)

        def measure(name, act):
            found[name] = []
            for i in range(9):
                page.run("waits.length = 0")
                act(i)
                found[name].append(until(lambda: page.run("return waits"))[-1] / 1000)
                time.sleep(0.5)

        def hold(name, start, stop_of):
            def pointer(work):
                actions = ActionChains(browser, duration=0)
                work(actions.w3c_actions.pointer_action)
                actions.perform()

            def move(x, y):
                pointer(lambda mouse: mouse.move_to_location(round(x), round(y)))

            move(*page.place(".frame", *start))
            pointer(lambda mouse: mouse.pointer_down())
            move(*page.place(".frame", *stop_of(-1)))
            time.sleep(0.5)
            measure(name, lambda i: move(*page.place(".frame", *stop_of(i))))
            pointer(lambda mouse: mouse.pointer_up())

        measure("scrub", lambda i: page.drag(page.place(".ruler", (4 * i % 9 + 1) / 10)))
        page.drag(page.place(".ruler", 0.9))
        page.click('.contents [data-id="0 title 1"]')
        page.click('.inspector textarea[aria-label="Text"]')
        page.settle()
        measure("text", lambda i: page.keys("abcdefghi"[i]))
        page.enter("Color", "#ccc")
        page.settle()
        select_last = "const box = document.activeElement; box.setSelectionRange(3, 4)"
        measure("colour", lambda i: page.run(select_last) or page.keys(str(i)))
        hold("place", (0.5, 0.09), lambda i: (0.5, 0.2 + i / 20))
        page.drag(page.place(".ruler", 0))
        page.settle(frame=0)
        hold("bob", (0.5, 0.5 - 1.1 / 8), lambda i: (0.6, 0.3 + i / 20))
        page.stop()
    print(json.dumps({name: [statistics.median(all), max(all)] for name, all in found.items()}))


main(*sys.argv[1:])
