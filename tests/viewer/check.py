"""Tests the viewer in headless Chromium, by clicks and keys. Any console message fails a test.

    python3 -m tests.viewer.check [--jlm-opt PATH] [-k PATTERN]
"""

import argparse
import functools
import sys
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys

from tests.viewer.browser import Browser
from tests.viewer.pages import EXAMPLES, INPUTS, PageMaker

SHAPES = INPUTS / "shapes.cpp"
AWKWARD_NAMES = Path("tests/lit/dumps/Inputs/awkward-names.ll")
CASES = Path("tests/programs/cases")

maker: PageMaker
browser: Browser


@functools.cache
def page_of(source, *flags):
    return maker.make(source, flags)


def show(function, fragment="", flags=("-O1",)):
    browser.open(page_of(SHAPES, *flags), f"function={function}&{fragment}")


def node(title):
    return browser.find_by_text("#scene .node", title)


def body_of(title):
    return node(title).find_element("css selector", ".body")


def text_of(selector):
    return " ".join(" ".join(browser.texts(selector)).split())


def count(selector):
    return browser.evaluate("document.querySelectorAll(arguments[0]).length", selector)


def current_step():
    return text_of("#timeline [aria-current=true] span")


def encloses(outer, inner):
    a, b = outer.rect, inner.rect
    return all(
        a[start] <= b[start] and b[start] + b[size] <= a[start] + a[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


class ViewerTest(unittest.TestCase):
    def tearDown(self):
        self.assertEqual(browser.take_console_messages(), [])


class Picture(ViewerTest):
    def test_regions_nest_and_arms_stand_side_by_side(self):
        show("routed")
        theta, gamma = browser.find("#scene .theta .body"), browser.find("#scene .gamma .body")
        self.assertTrue(encloses(theta, gamma))
        arms = [each.rect for each in browser.find_all(".region") if encloses(gamma, each)]
        self.assertEqual(len(arms), 2)
        self.assertEqual(arms[0]["y"], arms[1]["y"])
        self.assertLess(arms[0]["x"] + arms[0]["width"], arms[1]["x"])

    def test_a_node_and_an_arm_fold_and_open_again(self):
        show("routed")
        whole = count("#scene .node")
        for handle in (".theta .sign circle", ".arm-label rect"):
            browser.click(browser.find(handle))
            self.assertLess(count("#scene .node"), whole)
            self.assertNotIn("mul", text_of("#scene .title"))
            browser.click(browser.find(handle))
            self.assertEqual(count("#scene .node"), whole)

    def test_kinds_of_edges_differ_in_dash_and_hide_one_by_one(self):
        show("routed")
        kinds = ["value", "memory", "io", "predicate"]
        wires = {kind: browser.find(f"#scene .wire.{kind}") for kind in kinds}
        dashes = {wire.value_of_css_property("stroke-dasharray") for wire in wires.values()}
        self.assertEqual(len(dashes), len(kinds))
        for kind in kinds:
            browser.find(f"#toggle-{kind}").click()
            hidden = [k for k in kinds if wires[k].value_of_css_property("display") == "none"]
            self.assertEqual(hidden, [kind])
            browser.find(f"#toggle-{kind}").click()

    def test_a_large_function_starts_folded_and_shift_opens_all(self):
        show("dispatch")
        self.assertIn("61 arms", text_of("#scene .folded"))
        sign = browser.find(".gamma .sign circle")
        ActionChains(browser.driver).key_down(Keys.SHIFT).click(sign).key_up(Keys.SHIFT).perform()
        self.assertEqual(text_of("#scene .title").count("call @use"), 61)
        self.assertTrue(browser.find("#minimap").is_displayed())

    def test_no_two_nodes_overlap_at_any_step(self):
        overlaps = """(() => {
          const boxes = [...document.querySelectorAll('.front .body')].map(
              body => body.getBoundingClientRect());
          return boxes.filter(a => !(a.width > 0) || boxes.some(b => a !== b && a.left < b.right &&
              b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length;
        })()"""
        for case in ("irreducible_loop.c", "exception_cleanup.cpp"):
            browser.open(page_of(CASES / case, "-O2", "--function=main"), "step=0")
            for _ in range(count("#timeline li")):
                self.assertEqual(browser.evaluate(overlaps), 0, current_step())
                browser.press(Keys.ARROW_RIGHT)
            self.assertEqual(current_step(), "result")

    def test_a_crowded_region_cuts_long_edges_but_selection_follows_them(self):
        source = maker.work / "crowded.c"
        reads = "".join(f"int v{i} = *p;" for i in range(200))
        writes = "".join(f"*p = v{i};" for i in range(200))
        source.write_text(f"void crowded(volatile int *p) {{ {reads} {writes} }}")
        browser.open(page_of(source, "-O1"))
        browser.press("/", "v0", Keys.ENTER)
        self.assertIn("Used by store volatile", text_of("#details dt, #details dd"))
        lengths = "[...document.querySelectorAll('.lit.value')].map(wire => wire.getTotalLength())"
        self.assertLess(max(browser.evaluate(lengths)), 1000)

    def test_the_saved_picture_stands_alone(self):
        show("routed")
        saved = browser.evaluate("viewer.stage.toSvg()")
        self.assertNotIn("var(", saved)
        self.assertIn("mul nsw", "".join(ElementTree.fromstring(saved).itertext()))


class Timeline(ViewerTest):
    def test_lists_only_the_passes_that_changed_the_function(self):
        show("overwrite")
        steps = browser.texts("#timeline span")
        self.assertEqual([steps[0], *steps[-2:]], ["import", "normalize", "result"])
        self.assertNotIn("always-inline", steps)

    def test_marks_what_a_pass_added_and_removed(self):
        show("overwrite")
        self.assertEqual(count(".made, .removed"), 0)
        browser.find_by_text("#timeline button", "normalize").click()
        self.assertEqual(browser.texts(".made .title"), ["store align 4"])
        self.assertEqual(browser.texts(".removed .title").count("store align 4"), 2)
        self.assertIn("NormalizeStoreStore ×1", text_of("#caption"))
        browser.press("c")
        self.assertEqual(count(".made, .removed"), 0)

    def test_a_node_stays_selected_and_names_what_removed_it(self):
        show("overwrite", "step=0")
        browser.click(node("add nsw"))
        selected = text_of("#details dt")[:8]
        self.assertIn("will be removed by add-zero in normalize", text_of("#fate"))
        browser.press(Keys.END, Keys.ARROW_LEFT)
        self.assertTrue(text_of("#details dt").startswith(selected))
        self.assertIn("· removed by add-zero in normalize · replaced by %x", text_of("#fate"))
        self.assertTrue(encloses(browser.find(".halo.selected"), body_of("add nsw")))

    def test_a_new_node_names_the_rule_or_pass_that_made_it(self):
        show("overwrite")
        browser.click(node("store"))
        self.assertIn("Made by NormalizeStoreStore in normalize", text_of("#fate"))
        show("caller", flags=("-O2",))
        browser.click(node("xor"))
        self.assertIn("Made by inline", text_of("#fate"))

    def test_can_have_a_step_for_each_rewrite(self):
        show("overwrite", flags=("-O1", "--step-rules"))
        browser.find_by_text("#timeline button", "add-zero").click()
        self.assertEqual(browser.texts(".removed .title"), ["add nsw"])

    def test_a_function_that_was_removed_keeps_its_history(self):
        show("_ZL6helperi", flags=("-O2",))
        self.assertIn("dead-symbols removed this function", text_of("#caption b, #caption span"))
        self.assertIn("xor", text_of("#scene .title"))


class Selection(ViewerTest):
    def test_a_value_lights_its_origin_and_users_through_routing(self):
        show("routed")
        pills = [pill for pill in browser.find_all("#scene .pill") if pill.text.startswith("far")]
        self.assertEqual(len(pills), 3)  # The parameter, the loop's argument and the arm's.
        for pill in pills:
            browser.click(pill)
            self.assertTrue(encloses(browser.find(".halo.origin"), pills[0]))
            self.assertEqual(count(".halo.user"), 1)
            self.assertTrue(encloses(browser.find(".halo.user"), body_of("mul nsw")))
            self.assertGreaterEqual(count(".lit"), 5)
        browser.press(Keys.ESCAPE)
        self.assertEqual(count(".lit, .halo"), 0)

    def test_the_source_and_both_listings_follow(self):
        show("routed")
        browser.click(node("mul nsw"))
        self.assertEqual(text_of("#source .selected"), "total += far * n;")
        self.assertRegex(text_of("#input .selected"), r"^%mul = mul nsw i32 %\d")
        self.assertRegex(text_of("#output .selected"), r"^%mul = mul nsw i32 %far")

    def test_an_inlined_node_leads_to_the_lines_of_its_callee(self):
        show("caller", flags=("-O2",))
        browser.click(node("xor"))
        self.assertEqual(text_of("#source .selected"), "return x ^ 77;")
        self.assertRegex(text_of("#input .selected"), r"xor i32 %\d+, 77")

    def test_a_line_selects_its_node_even_in_another_step(self):
        show("overwrite")
        browser.find_by_text("#source .line", "x + 0").click()
        self.assertIn("add nsw", text_of("#details code"))
        self.assertNotEqual(current_step(), "result")

    def test_without_debug_info_there_is_no_source(self):
        browser.open(maker.make(EXAMPLES / "tour.c", ["-O1"], compiler_flags=()))
        self.assertFalse(browser.find("#source").is_displayed())
        self.assertTrue(browser.find("#input").is_displayed())

    def test_anything_may_be_selected_in_any_step(self):
        select_all = """viewer.history.steps.map((_, step) => {
          viewer.showStep(step);
          viewer.history.fates.forEach((_, id) => viewer.select({kind: 'node', id}));
          viewer.history.values.forEach((_, id) => viewer.select({kind: 'value', id}));
          return document.querySelector('#details dt').textContent;
        })"""
        browser.open(page_of(EXAMPLES / "tour.c", "-O2"))
        self.assertEqual(set(browser.evaluate(select_all)), {"Value"})

    def test_keys_walk_along_edges_and_fold(self):
        show("routed")
        browser.click(node("mul nsw"))
        browser.press(Keys.ARROW_DOWN)
        self.assertIn("add nsw", text_of("#details code"))
        browser.press("k")
        self.assertIn("mul nsw", text_of("#details code"))
        browser.press("f")
        self.assertEqual(count(".gamma.folded"), 1)


class Search(ViewerTest):
    def test_finds_by_name_operation_and_id(self):
        show("routed")
        mul = node("mul nsw")
        value = mul.find_element("css selector", ".detail").text.split(":")[0]
        queries = ["%mul", "MUL nsw", f"#{mul.get_attribute('data-node')}", f"%{value[5:]}"]
        for query in queries:
            browser.press(Keys.ESCAPE, "/", query, Keys.ENTER)
            self.assertIn("mul nsw", text_of("#details code"), query)

    def test_opens_the_boxes_around_a_match_and_shows_it(self):
        show("dispatch")
        browser.press("/", "sdiv", Keys.ENTER)
        self.assertTrue(encloses(browser.find("#canvas"), node("sdiv")))

    def test_says_when_nothing_matches(self):
        show("routed")
        browser.press("/", "no such thing")
        self.assertEqual(browser.find("#matches").text, "Nothing matches")


class Navigation(ViewerTest):
    def test_the_list_of_functions_filters_and_back_returns(self):
        show("routed")
        browser.press("g", "geometry::")
        shown = [row.text.split("\n")[0] for row in browser.find_all("#functions li:not([hidden])")]
        self.assertEqual(shown, ["geometry::area(int, int)"])
        browser.press(Keys.ENTER)
        browser.wait_for("document.title.startsWith('geometry::area')")
        browser.driver.back()
        browser.wait_for("document.title.startsWith('routed')")
        self.assertEqual(count("#scene .theta"), 1)

    def test_a_lambda_of_the_module_leads_to_its_function(self):
        show("[module]")
        ActionChains(browser.driver).double_click(node("caller")).perform()
        browser.wait_for("document.title.startsWith('caller')")
        self.assertIn("call", text_of("#scene .title"))

    def test_dragging_pans_and_keys_zoom(self):
        show("routed")
        before = node("mul nsw").rect
        ActionChains(browser.driver).drag_and_drop_by_offset(node("mul nsw"), 60, 40).perform()
        self.assertAlmostEqual(node("mul nsw").rect["x"], before["x"] + 60, delta=1)
        self.assertEqual(count(".halo"), 0)
        browser.press("+")
        self.assertGreater(node("mul nsw").rect["width"], before["width"] * 1.2)
        browser.press("0")
        self.assertTrue(encloses(browser.find("#canvas"), browser.find(".lambda .body")))

    def test_the_fragment_restores_the_view(self):
        def appearance():
            picture = browser.find("#canvas").get_attribute("outerHTML")
            background = browser.find("body").value_of_css_property("background-color")
            return picture, background, current_step(), text_of("#details")

        show("routed")
        light = appearance()[1]
        browser.click(node("mul nsw"))
        browser.press(Keys.HOME, "f", "2", "+", "t")
        browser.wait_for("location.hash.includes('theme=dark')")
        expected = appearance()
        self.assertNotEqual(expected[1], light)
        browser.open(page_of(SHAPES, "-O1"), browser.evaluate("location.hash.slice(1)"))
        self.assertEqual(appearance(), expected)

    def test_a_senseless_fragment_is_ignored(self):
        show("nothing", "step=-4&node=99999&view=a_b_0&open=zz&theme=pink&hide=%FF")
        self.assertEqual(current_step(), "result")
        self.assertNotIn("NaN", browser.find("#scene").get_attribute("transform"))

    def test_help_lists_the_keys(self):
        show("routed")
        browser.press("?")
        self.assertIn("The previous or next pass", browser.find("#help").text)


class Text(ViewerTest):
    def test_awkward_names_stay_text(self):
        browser.open(page_of(AWKWARD_NAMES, "-O1"))
        names = ["</script><img src=x onerror=alert(1)>", 'größe\\0A\\FF"\\', "[module]"]
        self.assertEqual(browser.texts("#functions code"), names)
        self.assertEqual(text_of("#title"), "<img src=x>\\FF.c")
        self.assertIn('a"b\\c\\0Ad\\FFe', text_of("#scene .pill"))
        for title in ("größe", "[module]"):
            browser.press("]")
            browser.wait_for(f"document.title.startsWith('{title}')")
        self.assertIn('data "</script>', text_of("#scene .title"))
        self.assertEqual(count("img"), 0)

    def test_source_lines_stay_text(self):
        show("overwrite")
        self.assertIn('</script> <b id="x">', text_of("#source"))
        self.assertEqual(count("#x"), 0)


def main() -> int:
    global maker, browser
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--jlm-opt", type=Path, default=Path("build/bin/jlm-opt"))
    parser.add_argument("--work", type=Path, default=Path("build/viewer"))
    options, for_unittest = parser.parse_known_args()
    maker = PageMaker(options.jlm_opt, options.work)
    options.work.mkdir(parents=True, exist_ok=True)
    with Browser() as browser:
        program = unittest.main(argv=[parser.prog, *for_unittest], exit=False)
    return 0 if program.result.wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main())
