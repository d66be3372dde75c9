"""Drives a page of the viewer in headless Chromium."""

import os
import shutil
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

TIMEOUT_SECONDS = 60
CHROMIUM_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)


def _find_program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise FileNotFoundError(f"{name} is not on the PATH; scripts/install-packages installs it")


class Browser:
    """One window. Nodes do not glide in it unless it `animates`, so that a click cannot miss."""

    def __init__(self, width: int = 1600, height: int = 1000, animates: bool = False) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = _find_program("chromium")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        for flag in CHROMIUM_FLAGS:
            options.add_argument(flag)
        if not animates:
            options.add_argument("--force-prefers-reduced-motion")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # Chromium refuses to run as root without it.
        service = Service(_find_program("chromedriver"))
        self.driver = webdriver.Chrome(service=service, options=options)
        # Going through every step of a page takes half a minute on a busy machine.
        self.driver.set_script_timeout(300)
        self.driver.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride",
            {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False},
        )

    def __enter__(self) -> "Browser":
        return self

    def __exit__(self, *_: object) -> None:
        self.driver.quit()

    def open(self, page: Path, fragment: str = "") -> None:
        """Loads the page afresh, and waits until it shows a graph."""
        self.driver.get("about:blank")
        self.driver.get(f"{page.absolute().as_uri()}#{fragment}")
        self.wait_until_loaded()

    def wait_until_loaded(self) -> None:
        """Returns once the first picture has been painted."""
        self.wait_for("document.body.getAttribute('aria-busy') === 'false'")
        self.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )

    def wait_for(self, expression: str) -> Any:
        wait = WebDriverWait(self.driver, TIMEOUT_SECONDS, poll_frequency=0.01)
        return wait.until(lambda _: self.evaluate(expression), f"waiting for {expression}")

    def evaluate(self, expression: str, *arguments: object) -> Any:
        return self.driver.execute_script(f"return {expression}", *arguments)

    def find(self, selector: str) -> WebElement:
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def find_all(self, selector: str) -> list[WebElement]:
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector: str) -> list[str]:
        script = "[...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.evaluate(script, selector)

    def find_by_text(self, selector: str, text: str) -> WebElement:
        """The first of the elements that has the text in it."""
        for position, found in enumerate(self.texts(selector)):
            if text in found:
                return self.find_all(selector)[position]
        raise LookupError(f"no {selector} has {text!r}, only {self.texts(selector)}")

    def click(self, element: WebElement) -> None:
        """Clicks whatever is on top at the element's middle, as a mouse does."""
        ActionChains(self.driver, duration=0).click(element).perform()

    def press(self, *keys: str) -> None:
        ActionChains(self.driver).send_keys(*keys).perform()

    def take_console_messages(self) -> list[str]:
        return [entry["message"] for entry in self.driver.get_log("browser")]
