"""Measures the viewer's page for Duktape's bytecode executor, with debug info and all of -O2.

Opening is the time from asking for the page until its first picture is painted, in a browser that
has just started. A ten-line function shows how much of that is the browser's own. The status is 1
if a target is missed.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

from selenium.webdriver.common.keys import Keys

from tests.programs.catalog import WORKLOADS
from tests.viewer.browser import Browser
from tests.viewer.pages import EXAMPLES, PageMaker

FUNCTION = "duk__js_execute_bytecode_inner"
MAX_MEGABYTES = 20
MAX_SECONDS_TO_OPEN = 2


def seconds_for(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def measure_opening(page: Path) -> float:
    with Browser(animates=True) as browser:
        return seconds_for(lambda: browser.open(page))


def measure_steps(page: Path) -> list[float]:
    with Browser(animates=True) as browser:

        def step_back() -> None:
            browser.press(Keys.ARROW_LEFT)
            browser.wait_until_loaded()

        browser.open(page)
        return [seconds_for(step_back) for _ in browser.find_all("#timeline li")[1:]]


def report(subject: str, figure: float, unit: str, target: float | None = None) -> bool:
    """Prints a line, and says whether the target is met."""
    is_met = target is None or figure < target
    verdict = "" if target is None else f"target {'met' if is_met else 'MISSED'}: under {target}"
    print(f"{subject:<36}{figure:8.2f} {unit:<4}{verdict}".rstrip())
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jlm-opt", type=Path, default=Path("build/bin/jlm-opt"))
    parser.add_argument("--work", type=Path, default=Path("build/viewer"))
    parser.add_argument("--rounds", type=int, default=5, help="how often the page is opened")
    options = parser.parse_args()

    duktape = next(program for program in WORKLOADS if program.name == "duktape")
    maker = PageMaker(options.jlm_opt, options.work)
    small_page = maker.make(EXAMPLES / "tour.c", ["-O2"])
    page = maker.make(
        duktape.source, ["-O2", f"--function={FUNCTION}"], ["-g", *duktape.compiler_flags]
    )
    rounds = [(measure_opening(page), measure_opening(small_page)) for _ in range(options.rounds)]
    openings, small_openings = zip(*rounds)
    steps = measure_steps(page)
    verdicts = [
        report("size of the page", page.stat().st_size / 1e6, "MB", MAX_MEGABYTES),
        report("opening, median", statistics.median(openings), "s", MAX_SECONDS_TO_OPEN),
        report("opening, slowest", max(openings), "s"),
        report("opening a ten-line function, median", statistics.median(small_openings), "s"),
        report(f"each of {len(steps)} steps, median", statistics.median(steps), "s"),
    ]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
