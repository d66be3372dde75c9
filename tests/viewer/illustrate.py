"""Makes the pictures in docs/images/ from the examples.

    python3 -m tests.viewer.illustrate [--jlm-opt PATH]
"""

import argparse
from pathlib import Path

from selenium.webdriver.common.keys import Keys

from tests.viewer.browser import Browser, Chromium
from tests.viewer.case import QUESTIONS
from tests.viewer.pages import EXAMPLES, PageMaker

IMAGES = Path("docs/images")

# The function of examples/store-rules.c in which each rule is shown, and the flags for it.
STORE_RULES = {
    "NormalizeStoreStore": ("overwrite", "-O1"),
    "store-never-read": ("overwrite_later", "-O1"),
    "normalizeStoreAllocaSingleUser": ("ignore", "--passes=normalize"),
    "NormalizeStoreMux": ("pass_on", "-O1"),
    "NormalizeStoreAlloca": ("pass_on", "-O1"),
    "store-foreign-states": ("fill", "-O1"),
    "NormalizeIOBarrierAllocaAddress": ("fill", "-O1"),
    "NormalizeDuplicateStates": ("inlining", "-O2"),
}


def save_graph(browser: Browser, name: str) -> None:
    """Without the flags of remarks, which the tour does not speak of."""
    browser.press("r")
    (IMAGES / f"{name}.svg").write_text(browser.picture() + "\n")
    browser.press("r")


def illustrate_tour(browser: Browser, maker: PageMaker) -> None:
    page = maker.make(EXAMPLES / "tour.c", ["-O2"])
    browser.open(page, "theme=light&step=0")
    save_graph(browser, "tour-import")
    browser.press(Keys.END)
    save_graph(browser, "tour-result")

    browser.find_by_text("#timeline button", "widen-counters").click()
    browser.click(browser.find_by_text("#scene .node", "%add"))
    browser.driver.save_screenshot(str(IMAGES / "viewer.png"))


def illustrate_reasons(browser: Browser, maker: PageMaker) -> None:
    browser.open(maker.make(QUESTIONS, ["-O2"]), "theme=light&function=prefix&tint=frequency")
    browser.find_by_text("#reason-list button", "vectorize · prefix").click()
    browser.wait_for("document.querySelector('.halo.selected')")
    browser.driver.save_screenshot(str(IMAGES / "viewer-reasons.png"))


def illustrate_states(browser: Browser, maker: PageMaker) -> None:
    passes = "--passes=promote-locals,invert-loops,simplify,split-states"
    browser.open(maker.make(EXAMPLES / "states.c", [passes]), "theme=light")
    browser.press(Keys.END)
    save_graph(browser, "tour-states")


def illustrate_store_rules(browser: Browser, maker: PageMaker) -> None:
    for rule, (function, flag) in STORE_RULES.items():
        page = maker.make(EXAMPLES / "store-rules.c", [flag, "--step-rules"])
        browser.open(page, f"theme=light&function={function}")
        browser.find_by_text("#timeline button", rule).click()
        save_graph(browser, f"{rule}-after")
        browser.press(Keys.ARROW_LEFT, "c")
        save_graph(browser, f"{rule}-before")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--jlm-opt", type=Path, default=Path("build/bin/jlm-opt"))
    parser.add_argument("--work", type=Path, default=Path("build/viewer"))
    options = parser.parse_args()
    maker = PageMaker(options.jlm_opt, options.work)
    IMAGES.mkdir(exist_ok=True)
    with Chromium(width=1840, height=1160) as browser:
        illustrate_tour(browser, maker)
        illustrate_reasons(browser, maker)
        illustrate_states(browser, maker)
        illustrate_store_rules(browser, maker)


if __name__ == "__main__":
    main()
