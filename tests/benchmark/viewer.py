"""Measures the viewer's page for Duktape's bytecode executor, with debug info and all of -O2.

Opening is the time from asking for the page until its first picture is painted, in a browser that
has just started. A ten-line function shows how much of that is the browser's own. The actions are
timed with all of the function open, from the key or click until the second frame after it. The
status is 1 if a target is missed.
"""

import argparse
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from selenium.webdriver.common.keys import Keys

from tests.programs.catalog import WORKLOADS
from tests.viewer.browser import Browser, Chromium, Firefox
from tests.viewer.pages import EXAMPLES, PageMaker

FUNCTION = "duk__js_execute_bytecode_inner"
MAX_MEGABYTES = 20
MAX_SECONDS_TO_OPEN = 2
MAX_SECONDS_TO_ANSWER = 0.5

STOPWATCH = """
window.waits = [];
for (const type of ['keydown', 'click', 'pointermove'])
  addEventListener(type, ({timeStamp}) => requestAnimationFrame(() => requestAnimationFrame(
      () => waits.push((performance.now() - timeStamp) / 1000))), {capture: true});
"""
SELECT_LARGEST = """
const {graph} = viewer;
const [largest] = graph.nodesIn(graph.body).sort((a, b) => graph.sizeOf(b) - graph.sizeOf(a));
viewer.select({kind: 'node', id: largest.id});
"""


def seconds_for(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def measure_opening(page: Path) -> float:
    with Chromium(animates=True) as browser:
        return seconds_for(lambda: browser.open(page))


def measure_actions(browser: Browser, page: Path) -> dict[str, list[float]]:
    """The seconds that each key or click took, by the kind of action."""
    waits = defaultdict(list)

    def measure(kind: str, action: Callable[[], object]) -> None:
        action()
        browser.wait_until_loaded()
        waits[kind].append(max(browser.evaluate("waits.splice(0)")))

    def press(kind: str, *keys: str) -> None:
        for key in keys:
            measure(kind, lambda: browser.press(key))

    browser.open(page)
    browser.driver.execute_script(STOPWATCH + SELECT_LARGEST)
    num_steps = browser.count("#timeline li") - 1
    press("opening all, or folding", *"FfF")
    press("searching", "/", *"load", Keys.ENTER, *"nNN")
    press("a step", *[Keys.ARROW_LEFT] * num_steps, Keys.END)
    press("selecting", *"jjk", Keys.ARROW_UP, Keys.ARROW_DOWN)
    press("switching marks or tints", *"cchh2t")
    for _ in range(24):
        press("panning and zooming", "-")
        measure("panning and zooming", lambda: browser.drag(browser.find("#canvas"), 300, 0))
    press("panning and zooming", "0")
    press("a step", Keys.HOME, *[Keys.ARROW_RIGHT] * num_steps)
    return waits


def report(subject: str, figure: float, unit: str, target: float | None = None) -> bool:
    """Prints a line, and says whether the target is met."""
    is_met = target is None or figure < target
    verdict = "" if target is None else f"target {'met' if is_met else 'MISSED'}: under {target}"
    print(f"{subject:<48}{figure:8.2f} {unit:<4}{verdict}".rstrip())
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
    verdicts = [
        report("size of the page", page.stat().st_size / 1e6, "MB", MAX_MEGABYTES),
        report("opening, median", statistics.median(openings), "s", MAX_SECONDS_TO_OPEN),
        report("opening, slowest", max(openings), "s"),
        report("opening a ten-line function, median", statistics.median(small_openings), "s"),
    ]
    for start in (Chromium, Firefox):
        with start() as browser:
            for kind, waits in measure_actions(browser, page).items():
                subject = f"{start.__name__}: {kind}"
                report(f"{subject}, median", statistics.median(waits), "s")
                slowest = report(f"{subject}, slowest", max(waits), "s", MAX_SECONDS_TO_ANSWER)
                verdicts.append(slowest)
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
