"""What the tests of the viewer share."""

import unittest
from collections.abc import Callable, Sequence
from pathlib import Path

from selenium.webdriver.remote.webelement import WebElement

from tests.viewer.browser import Browser
from tests.viewer.pages import INPUTS, PageMaker

SHAPES = INPUTS / "shapes.cpp"
QUESTIONS = INPUTS / "questions.cpp"
CASES = Path("tests/programs/cases")


def also_in_firefox(test: Callable) -> Callable:
    test.runs_in_firefox = True
    return test


def encloses(outer: WebElement, inner: WebElement) -> bool:
    a, b = outer.rect, inner.rect
    return all(
        a[start] <= b[start] and b[start] + b[size] <= a[start] + a[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


class ViewerTest(unittest.TestCase):
    """Any message on the browser's console fails a test."""

    browser: Browser
    maker: PageMaker
    jlc: Path | None

    def open(self, source: Path, flags: Sequence[str], fragment: str = "") -> Browser:
        self.browser.open(self.maker.make(source, flags), fragment)
        return self.browser

    def show(self, function: str, fragment: str = "", flags: Sequence[str] = ("-O1",)) -> Browser:
        return self.open(SHAPES, flags, f"function={function}&{fragment}")

    def ask(self, function: str, fragment: str = "") -> Browser:
        return self.open(QUESTIONS, ["-O2"], f"function={function}&{fragment}")

    def tearDown(self) -> None:
        self.assertEqual(self.browser.take_console_messages(), [])
