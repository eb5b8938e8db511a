"""The page for a class, as a student works it. The tests and the benchmark share it."""

import io
import json
import shutil
import time
from pathlib import Path

import trio
from PIL import Image
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service
from studio_page import open_browser, until
from trio_websocket import open_websocket_url

PHONE = (360, 640)
LAPTOP = (1280, 720)


def open_firefox(downloads, scripts=True):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.set_capability("webSocketUrl", True)
    for name, value in {
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "javascript.enabled": scripts,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
    }.items():
        options.set_preference(name, value)
    return webdriver.Firefox(service=Service(shutil.which("geckodriver")), options=options)


async def set_viewport(firefox, size):
    """Through WebDriver BiDi, since its window is never as narrow as a phone."""
    viewport = {"width": size[0], "height": size[1]}
    params = {"context": firefox.current_window_handle, "viewport": viewport}
    async with open_websocket_url(firefox.capabilities["webSocketUrl"]) as socket:
        await socket.send_message(
            json.dumps({"id": 1, "method": "browsingContext.setViewport", "params": params})
        )
        assert json.loads(await socket.get_message())["type"] == "success"


def open_chromium(downloads, scripts=True):
    browser = open_browser(*["blink-settings=scriptEnabled=false"] * (not scripts))
    allowed = {"behavior": "allow", "downloadPath": str(downloads)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", allowed)
    return browser


class ClassPage:
    def __init__(self, browser, file, size=LAPTOP, link="", settled=True):
        self.browser = browser
        self.is_phone = min(size) < 500
        browser.get("about:blank")
        if browser.name == "firefox":
            trio.run(set_viewport, browser, size)
        else:
            metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1}
            browser.execute_cdp_cmd(
                "Emulation.setDeviceMetricsOverride", metrics | {"mobile": self.is_phone}
            )
        browser.get(Path(file).resolve().as_uri() + link)
        if settled:
            self.settle()

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def all(self, selector):
        found = self.browser.find_elements(By.CSS_SELECTOR, selector)
        return [element for element in found if element.is_displayed()]

    def one(self, selector):
        return until(lambda: self.all(selector)[0])

    def labelled(self, label):
        """The control that says this."""
        says = f'[.="{label}" or @aria-label="{label}"]'
        path = f"//*[self::button or self::label or self::input or self::select]{says}"
        found = lambda: self.browser.find_elements(By.XPATH, path)  # noqa: E731
        return until(lambda: [one for one in found() if one.is_displayed()][0])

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
