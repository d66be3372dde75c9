"""Tests the viewer by clicks and keys: all of it in headless Chromium, the main parts in Firefox.

    python3 -m tests.viewer.check [--jlm-opt PATH] [--jlc PATH] [--browser NAME] [-k TEXT]
"""

import argparse
import sys
import unittest
from collections.abc import Iterator
from pathlib import Path

from tests.viewer.browser import Chromium, Firefox
from tests.viewer.case import ViewerTest
from tests.viewer.pages import PageMaker

BROWSERS = {"chromium": Chromium, "firefox": Firefox}


def tests_for(browser: str, text: str) -> Iterator[unittest.TestCase]:
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{text}*"]
    for file in sorted(Path(__file__).parent.glob("test_*.py")):
        for suite in loader.loadTestsFromName(f"tests.viewer.{file.stem}"):
            for test in suite:
                method = getattr(test, test.id().rpartition(".")[2])
                if browser == "chromium" or hasattr(method, "runs_in_firefox"):
                    yield test


def passes_in(browser: str, text: str) -> bool:
    print(f"In {browser}:", flush=True)
    tests = unittest.TestSuite(tests_for(browser, text))
    with BROWSERS[browser]() as ViewerTest.browser:
        return unittest.TextTestRunner().run(tests).wasSuccessful()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--jlm-opt", type=Path, default=Path("build/bin/jlm-opt"))
    parser.add_argument("--jlc", type=Path, help="without it, the test of -fjlm-view is skipped")
    parser.add_argument("--work", type=Path, default=Path("build/viewer"))
    parser.add_argument("--browser", choices=BROWSERS, action="append")
    parser.add_argument("-k", dest="text", default="", help="only tests with this in their name")
    options = parser.parse_args()
    ViewerTest.maker = PageMaker(options.jlm_opt, options.work)
    ViewerTest.jlc = options.jlc
    verdicts = [passes_in(browser, options.text) for browser in options.browser or BROWSERS]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
