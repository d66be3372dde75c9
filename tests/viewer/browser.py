"""Drives a page of the viewer in headless Chromium or Firefox."""

import os
import shutil
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from tests.viewer.marionette import Marionette

WIDTH, HEIGHT = 1600, 1000
TIMEOUT_SECONDS = 60
IS_LOADED = "document.querySelector('#scene g') && !document.querySelector('[aria-busy=true]')"
CATCH_SAVED_PICTURE = """new Promise(resolve => {
  URL.createObjectURL = file => resolve(file.text());
  HTMLAnchorElement.prototype.click = () => {};
  document.querySelector('#save').click();
})"""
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


class Browser(ABC):
    """One window. Nodes do not glide in it, so that a click cannot miss."""

    def __init__(self, driver: webdriver.Remote) -> None:
        self.driver = driver
        # Going through every step of a page takes half a minute on a busy machine.
        self.driver.set_script_timeout(300)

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
        """Returns once the full picture has been painted."""
        self.wait_for(IS_LOADED)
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

    def text_of(self, selector: str) -> str:
        return " ".join(" ".join(self.texts(selector)).split())

    def count(self, selector: str) -> int:
        return self.evaluate("document.querySelectorAll(arguments[0]).length", selector)

    def node(self, title: str) -> WebElement:
        return self.find_by_text("#scene .node", title)

    def body_of(self, title: str) -> WebElement:
        return self.node(title).find_element(By.CSS_SELECTOR, ".body")

    def current_step(self) -> str:
        return self.text_of("#timeline [aria-current=true] span")

    def detail(self, topic: str) -> str:
        """What the rows with that heading say below the picture."""
        return self.text_of(f'#details [data-topic="{topic}"] dd')

    def picture(self) -> str:
        """The file that the button "SVG" saves."""
        return self.evaluate(CATCH_SAVED_PICTURE)

    def search(self, query: str) -> None:
        """Goes to the best match."""
        self.press("/", query, Keys.ENTER)
        self.wait_until_loaded()

    def find_by_text(self, selector: str, text: str) -> WebElement:
        """The first of the elements that has the text in it."""
        for position, found in enumerate(self.texts(selector)):
            if text in found:
                return self.find_all(selector)[position]
        raise LookupError(f"no {selector} has {text!r}, only {self.texts(selector)}")

    def click(self, element: WebElement) -> None:
        """Clicks whatever is on top at the element's middle, as a mouse does."""
        ActionChains(self.driver, duration=0).click(element).perform()

    def shift_click(self, element: WebElement) -> None:
        chain = ActionChains(self.driver, duration=0)
        chain.key_down(Keys.SHIFT).click(element).key_up(Keys.SHIFT).perform()

    def drag(self, element: WebElement, dx: int, dy: int) -> None:
        ActionChains(self.driver, duration=0).drag_and_drop_by_offset(element, dx, dy).perform()

    def paste(self) -> str:
        """What is on the clipboard."""
        self.driver.execute_script("document.body.append(document.createElement('textarea'))")
        field = self.find("textarea")
        self.click(field)
        chain = ActionChains(self.driver)
        chain.key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
        return self.evaluate("(arguments[0].remove(), arguments[0].value)", field)

    def press(self, *keys: str) -> None:
        ActionChains(self.driver).send_keys(*keys).perform()

    @abstractmethod
    def take_console_messages(self) -> list[str]:
        """What pages have logged since the last call."""


class Chromium(Browser):
    def __init__(self, width: int = WIDTH, height: int = HEIGHT, animates: bool = False) -> None:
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
        super().__init__(webdriver.Chrome(service=service, options=options))
        self.driver.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride",
            {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False},
        )

    def take_console_messages(self) -> list[str]:
        return [entry["message"] for entry in self.driver.get_log("browser")]


class Firefox(Browser):
    def __init__(self) -> None:
        self._marionette = Marionette(_find_program("firefox-esr"))
        super().__init__(webdriver.Remote(self._marionette, options=webdriver.FirefoxOptions()))
        self.driver.set_window_size(WIDTH, HEIGHT)

    def take_console_messages(self) -> list[str]:
        return self._marionette.take_console_messages()
