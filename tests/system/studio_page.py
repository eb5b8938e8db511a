"""Chromium, and the studio's page as a user works it. The tests and the benchmark share it."""

import base64
import io
import os
import shutil
import subprocess
import time
import tomllib

from PIL import Image
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

# Counts the requests that are under way and can change the picture.
COUNT_REQUESTS = """
if (window.pending === undefined) {
  const send = fetch;
  window.pending = 0;
  window.fetch = (address, ...more) => {
    const weight = Number(/^(text|edit|state|frame)/.test(address));
    pending += weight;
    return send(address, ...more).finally(() => { pending -= weight });
  };
}
return pending;
"""


def open_browser(*more_flags):
    """Its microphone is Chromium's stand-in."""
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    flags = "headless disable-gpu disable-quic no-first-run disable-sync"
    flags += " disable-background-networking disable-component-update"
    flags += " use-fake-device-for-media-stream use-fake-ui-for-media-stream"
    flags += " force-color-profile=srgb window-size=1400,900"
    for flag in [*flags.split(), *more_flags] + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument("--" + flag)
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def until(condition, seconds=30):
    """What `condition` gives, once that is true."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if result := condition():
                return result
        except (WebDriverException, IndexError):
            if time.monotonic() > deadline:
                raise
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)


class StudioPage:
    """It is shown in what a browser leaves of a 1280x720 screen."""

    def __init__(self, browser, program, *scene):
        self.browser = browser
        size = {"width": 1280, "height": 620, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        command = [program, "studio", *scene, "--no-open"]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        with self.server.stdout as output:
            self.address = output.readline().decode().strip()
        browser.get(self.address)

    def stop(self):
        self.server.terminate()
        self.server.wait(30)

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def all(self, selector):
        found = self.browser.find_elements(By.CSS_SELECTOR, selector)
        return [element for element in found if element.is_displayed()]

    def one(self, selector):
        return until(lambda: self.all(selector)[0])

    def labelled(self, label):
        """The button, link or heading that says this."""
        path = (
            f"//*[self::button or self::a or self::summary][.='{label}' or @aria-label='{label}']"
        )
        found = lambda: self.browser.find_elements(By.XPATH, path)  # noqa: E731
        return until(lambda: [one for one in found() if one.is_displayed()][-1])

    def press(self, label):
        until(lambda: self.labelled(label).click() or True)

    def click(self, selector):
        until(lambda: self.one(selector).click() or True)

    def double_click(self, element, gap=0.2):
        """Both clicks go to one spot, whatever is there by the second."""
        actions = ActionChains(self.browser, duration=0).move_to_element(element)
        actions.click().pause(gap).click().perform()

    def hold_edits(self):
        """Keeps the page's edits on their way to the server, until release_edits()."""
        self.run("""const send = fetch, gate = new Promise(open => window.release = open);
            window.fetch = async (address, ...more) => {
                if (address.startsWith('edit')) await gate;
                return send(address, ...more);
            }""")

    def release_edits(self):
        self.run("release()")

    def keys(self, *keys, holding=()):
        actions = ActionChains(self.browser, duration=0)
        for key in holding:
            actions.key_down(key)
        actions.send_keys(*keys)
        for key in holding:
            actions.key_up(key)
        actions.perform()

    def control(self, key):
        self.keys(key, holding=[Keys.CONTROL])

    def enter(self, label, text):
        """Types over what a field has."""
        self.click(f'.inspector [aria-label="{label}"]:is(input, textarea)')
        self.control("a")
        self.keys(text)

    def place(self, selector, x=0.5, y=0.5):
        """A point of the window, from shares of an element."""
        script = "return document.querySelector(arguments[0]).getBoundingClientRect()"
        box = until(lambda: self.run(script, selector))
        return box["left"] + x * box["width"], box["top"] + y * box["height"]

    def drag(self, start, *stops, let_go=True):
        """With no stops, it is a click."""
        actions = ActionChains(self.browser, duration=0)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(round(start[0]), round(start[1])).pointer_down()
        for x, y in stops:
            pointer.move_to_location(round(x), round(y)).pause(0.05)
        if let_go:
            pointer.pointer_up()
        actions.perform()

    def let_go(self):
        ActionChains(self.browser, duration=0).release().perform()

    def drop(self, name, contents):
        script = """const dataTransfer = new DataTransfer();
            const bytes = Uint8Array.from(atob(arguments[1]), letter => letter.charCodeAt(0));
            dataTransfer.items.add(new File([bytes], arguments[0]));
            document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }))"""
        self.run(script, name, base64.b64encode(contents).decode())

    def add(self, kind):
        self.press("Add…")
        self.click(f'[data-id="add {kind}"]')

    def text(self):
        return self.run("return document.querySelector('.CodeMirror').CodeMirror.getValue()")

    def values(self):
        return tomllib.loads(self.text())

    def put_cursor_after(self, words):
        script = """const editor = document.querySelector('.CodeMirror').CodeMirror;
            editor.focus(); editor.setCursor(editor.posFromIndex(arguments[0]))"""
        self.run(script, self.text().index(words) + len(words))

    def shown(self):
        """The frame, revision and fidelity of the picture."""
        return self.run("return {...document.querySelector('.frame canvas')?.dataset}")

    def settle(self, **wanted):
        """Waits for a picture that is exact and stays so."""
        wanted = {"fidelity": "exact", **{key: str(value) for key, value in wanted.items()}}

        def is_settled():
            pending, before = self.run(COUNT_REQUESTS), self.shown()
            time.sleep(0.25)
            is_idle = pending == self.run(COUNT_REQUESTS) == 0
            return is_idle and wanted.items() <= before.items() and self.shown() == before

        until(is_settled)

    def picture(self):
        url = self.run("return document.querySelector('.frame canvas').toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGB")
