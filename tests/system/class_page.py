"""The page for a class, as a student works it. The tests and the benchmark share it."""

import io
import time
from pathlib import Path

from browsers import Page, set_viewport, until
from PIL import Image
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By

PHONE = (360, 640)
LAPTOP = (1280, 720)


class ClassPage(Page):
    def __init__(self, browser, file, size=LAPTOP, link="", settled=True):
        super().__init__(browser)
        self.is_phone = min(size) < 500
        browser.get("about:blank")
        set_viewport(browser, *size, self.is_phone)
        browser.get(Path(file).resolve().as_uri() + link)
        if settled:
            self.settle()

    def labelled(self, label):
        """The control that says this."""
        says = f'[.="{label}" or @aria-label="{label}"]'
        path = f"//*[self::button or self::label or self::input or self::select]{says}"
        return until(lambda: self.all(path, By.XPATH)[0])

    def point(self, element, x=0.5, y=0.5, press=True):
        """With a finger on a phone, and else with the mouse. The place is in shares of it."""
        script = """arguments[0].scrollIntoView({block: "nearest"});
            return arguments[0].getBoundingClientRect()"""
        box = self.run(script, element)
        kind = "touch" if self.is_phone else "mouse"
        actions = ActionBuilder(self.browser, mouse=PointerInput(kind, kind), duration=0)
        pointer = actions.pointer_action
        pointer.move_to_location(
            round(box["left"] + x * box["width"]), round(box["top"] + y * box["height"])
        )
        if press or self.is_phone:
            pointer.pointer_down().pointer_up()
        actions.perform()

    def press(self, label):
        self.point(self.labelled(label))
        time.sleep(0.05)

    def keys(self, *keys, holding=None):
        actions = ActionChains(self.browser, duration=0)
        if holding:
            actions.key_down(holding).send_keys(*keys).key_up(holding)
        else:
            actions.send_keys(*keys)
        actions.perform()

    def settle(self):
        """Waits for the picture to catch up."""
        time.sleep(0.05)
        until(lambda: self.all('.pictures[aria-busy="false"]'))
        time.sleep(0.1)

    def text(self, selector):
        return "\n".join(element.text for element in self.all(selector))

    def seconds(self):
        minutes, seconds = self.run(
            "return document.querySelector('.clock').textContent.split(/[: ]/).slice(0, 2)"
        )
        return 60 * int(minutes) + float(seconds.replace(",", "."))

    def is_playing(self):
        return self.run("return [...document.querySelectorAll('video')].some((one) => !one.paused)")

    def picture(self, side=0):
        """What the screen has where that side's picture is."""
        self.settle()
        script = (
            "return document.querySelectorAll('.picture')[arguments[0]].getBoundingClientRect()"
        )
        box = self.run(script, side)
        edges = [box[edge] for edge in ("left", "top", "right", "bottom")]
        return self.screenshot().crop([round(edge) for edge in edges])

    def screenshot(self):
        return Image.open(io.BytesIO(self.browser.get_screenshot_as_png())).convert("RGB")
