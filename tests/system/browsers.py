"""Chromium and Firefox, and what any page is asked. The tests and the benchmark share it."""

import json
import os
import shutil
import time

import trio
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chrome.service import Service as ChromiumService
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService
from trio_websocket import open_websocket_url


def open_chromium(downloads, scripts=True, heard=None):
    """`heard` is a WAV file, which its microphone then plays."""
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    flags = "headless disable-gpu disable-quic no-first-run disable-sync"
    flags += " disable-background-networking disable-component-update"
    flags += " use-fake-device-for-media-stream use-fake-ui-for-media-stream"
    flags += " force-color-profile=srgb window-size=1400,900"
    flags += " blink-settings=scriptEnabled=false" * (not scripts)
    flags += " no-sandbox" * (os.geteuid() == 0)
    for flag in flags.split() + [f"use-file-for-fake-audio-capture={heard}"] * bool(heard):
        options.add_argument("--" + flag)
    service = ChromiumService(shutil.which("chromedriver"))
    browser = webdriver.Chrome(service=service, options=options)
    allowed = {"behavior": "allow", "downloadPath": str(downloads)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", allowed)
    return browser


def open_firefox(downloads, scripts=True, heard=None):
    """Its microphone can play only a tone, whatever is to be `heard`."""
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.set_capability("webSocketUrl", True)
    for name, value in {
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "javascript.enabled": scripts,
        "media.navigator.streams.fake": bool(heard),
        "media.navigator.permission.disabled": True,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
    }.items():
        options.set_preference(name, value)
    service = FirefoxService(shutil.which("geckodriver"), log_path=os.devnull)
    return webdriver.Firefox(service=service, options=options)


async def ask_firefox(firefox, method, params):
    """Through WebDriver BiDi."""
    async with open_websocket_url(firefox.capabilities["webSocketUrl"]) as socket:
        await socket.send_message(json.dumps({"id": 1, "method": method, "params": params}))
        assert json.loads(await socket.get_message())["type"] == "success"


def set_viewport(browser, width, height, is_phone=False):
    """A window is never as narrow as a phone."""
    size = {"width": width, "height": height}
    if browser.name == "firefox":
        params = {"context": browser.current_window_handle, "viewport": size}
        trio.run(ask_firefox, browser, "browsingContext.setViewport", params)
    else:
        metrics = size | {"deviceScaleFactor": 1, "mobile": is_phone}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


def script_errors(browser):
    """Those since the last call. Only Chromium hands over its console."""
    entries = [] if browser.name == "firefox" else browser.get_log("browser")
    return [entry for entry in entries if entry["source"] != "network"]


def until(condition, seconds=30):
    """What `condition` gives, once that is true."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if result := condition():
                return result
        except (WebDriverException, IndexError, FileNotFoundError):
            if time.monotonic() > deadline:
                raise
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)


class Page:
    def __init__(self, browser):
        self.browser = browser

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def all(self, selector, by=By.CSS_SELECTOR):
        return [one for one in self.browser.find_elements(by, selector) if one.is_displayed()]

    def one(self, selector):
        return until(lambda: self.all(selector)[0])
