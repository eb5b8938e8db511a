"""The studio's page as a user works it. The tests and the benchmark share it."""

import base64
import io
import subprocess
import time
import tomllib
from pathlib import Path

from browsers import Page, set_viewport, until
from PIL import Image
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

# Keeps the errors of scripts, and counts the requests under way for a text or a picture.
WATCH = """
if (window.uncaught === undefined) {
  Object.assign(window, { uncaught: [], edits: 0, pictures: 0 });
  addEventListener('error', (event) => uncaught.push(event.message));
  addEventListener('unhandledrejection', (event) => uncaught.push(String(event.reason)));
  const send = fetch;
  window.fetch = (address, ...more) => {
    const count = (by) => {
      edits += by * /^(text|edit|state)/.test(address);
      pictures += by * /^frame/.test(address);
    };
    count(1);
    return send(address, ...more).finally(() => count(-1));
  };
}
return { edits, pictures };
"""
IDLE = {"edits": 0, "pictures": 0}


def downloaded(pattern):
    """The one such file. Firefox keeps its name with an empty file until it is whole."""
    (file,) = until(lambda: [one for one in Path("downloads").glob(pattern) if one.stat().st_size])
    return file


class StudioPage(Page):
    """It is shown in what a browser leaves of a 1280x720 screen."""

    def __init__(self, browser, program, *scene):
        super().__init__(browser)
        set_viewport(browser, 1280, 620)
        command = [program, "studio", *scene, "--no-open"]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        with self.server.stdout as output:
            self.address = output.readline().decode().strip()
        browser.get(self.address)
        self.run(WATCH)

    def stop(self):
        self.server.terminate()
        self.server.wait(30)

    def labelled(self, label):
        """The button, link or heading that says this."""
        path = (
            f"//*[self::button or self::a or self::summary][.='{label}' or @aria-label='{label}']"
        )
        return until(lambda: self.all(path, By.XPATH)[-1])

    def press(self, label):
        until(lambda: self.labelled(label).click() or True)

    def click(self, selector):
        until(lambda: self.one(selector).click() or True)

    def double_click(self, element, gap=0.2):
        """Both clicks go to one spot, whatever is there by the second."""
        actions = ActionChains(self.browser, duration=0).move_to_element(element)
        actions.click().pause(gap).click().perform()

    def hold_edits(self, request="edit"):
        """Keeps the page's edits, or other requests, on their way until release_edits()."""
        script = """const send = fetch, gate = new Promise(open => window.release = open);
            const held = arguments[0];
            window.fetch = async (address, ...more) => {
                if (address.startsWith(held)) await gate;
                return send(address, ...more);
            }"""
        self.run(script, request)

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

    def kinds_to_add(self):
        """Those in the menu that need no file."""
        self.press("Add…")
        kinds = [item.get_attribute("data-id")[4:] for item in self.all('[data-id^="add "]')]
        self.keys(Keys.ESCAPE)
        return [kind for kind in kinds if kind not in ("image", "audio")]

    def press_at_once(self, element):
        """With no pointer, so that it is never half of a double click."""
        self.run("arguments[0].click()", element)

    def add_at_once(self, kind):
        self.press_at_once(self.labelled("Add…"))
        self.press_at_once(self.one(f'[data-id="add {kind}"]'))

    def ask(self, name):
        """What the server answers."""
        script = """return fetch(arguments[0] + location.search, { method: 'POST', body: '{}' })
            .then((answer) => answer.json())"""
        return self.run(script, name)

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
            pending, before = self.run(WATCH), self.shown()
            time.sleep(0.25)
            is_idle = pending == self.run(WATCH) == IDLE
            return is_idle and wanted.items() <= before.items() and self.shown() == before

        until(is_settled)

    def wait_for_edits(self):
        """Unlike settle(), this does not wait for the picture."""
        self.run("return new Promise(done => setTimeout(done, 30))")
        until(lambda: self.run(WATCH)["edits"] == 0)

    def picture(self):
        url = self.run("return document.querySelector('.frame canvas').toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGB")
