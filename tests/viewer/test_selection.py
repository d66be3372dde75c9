"""What follows a selection, and what a line of code selects."""

from selenium.webdriver.common.keys import Keys

from tests.viewer.case import ViewerTest, also_in_firefox, encloses
from tests.viewer.pages import EXAMPLES


class Selection(ViewerTest):
    def test_a_value_lights_its_origin_and_users_through_routing(self):
        page = self.show("routed")
        pills = [pill for pill in page.find_all("#scene .pill") if pill.text.startswith("far")]
        self.assertEqual(len(pills), 3)  # The parameter, the loop's argument and the arm's.
        for pill in pills:
            page.click(pill)
            self.assertTrue(encloses(page.find(".halo.origin"), pills[0]))
            self.assertEqual(page.count(".halo.user"), 1)
            self.assertTrue(encloses(page.find(".halo.user"), page.body_of("mul nsw")))
            self.assertGreaterEqual(page.count(".lit"), 3)
        page.press(Keys.ESCAPE)
        self.assertEqual(page.count(".lit, .halo"), 0)

    @also_in_firefox
    def test_the_source_and_both_listings_follow(self):
        page = self.show("routed")
        page.click(page.node("mul nsw"))
        self.assertEqual(page.text_of("#source .selected"), "total += far * n;")
        self.assertRegex(page.text_of("#input .selected"), r"^%mul = mul nsw i32 %\d")
        self.assertRegex(page.text_of("#output .selected"), r"^%mul = mul nsw i32 %far")

    def test_an_inlined_node_leads_to_the_lines_of_its_callee(self):
        page = self.show("caller", flags=["-O2"])
        page.click(page.node("xor"))
        self.assertEqual(page.text_of("#source .selected"), "return x ^ 77;")
        self.assertRegex(page.text_of("#input .selected"), r"xor i32 %\d+, 77")

    def test_a_line_selects_its_node_even_in_another_step(self):
        page = self.show("overwrite")
        page.find_by_text("#source .line", "x + 0").click()
        self.assertIn("add nsw", page.text_of("#details code"))
        self.assertNotEqual(page.current_step(), "result")

    def test_without_debug_info_there_is_no_source(self):
        page = self.browser
        page.open(self.maker.make(EXAMPLES / "tour.c", ["-O1"], compiler_flags=[]))
        self.assertFalse(page.find("#source").is_displayed())
        self.assertTrue(page.find("#input").is_displayed())

    def test_anything_may_be_selected_in_any_step(self):
        select_all = """viewer.history.steps.map((_, step) => {
          viewer.showStep(step);
          viewer.history.fates.forEach((_, id) => viewer.select({kind: 'node', id}));
          viewer.history.values.forEach((_, id) => viewer.select({kind: 'value', id}));
          return document.querySelector('#details dt').textContent;
        })"""
        page = self.open(EXAMPLES / "tour.c", ["-O2"])
        self.assertEqual(set(page.evaluate(select_all)), {"Value"})

    def test_keys_walk_along_edges_and_fold(self):
        page = self.show("routed")
        page.click(page.node("mul nsw"))
        page.press(Keys.ARROW_DOWN)
        self.assertIn("add nsw", page.text_of("#details code"))
        page.press("k")
        self.assertIn("mul nsw", page.text_of("#details code"))
        page.press("f")
        self.assertEqual(page.count(".gamma.folded"), 1)


class Lines(ViewerTest):
    @also_in_firefox
    def test_a_line_offers_its_removed_nodes_beside_those_that_stay(self):
        page = self.ask("stores")
        page.find_by_text("#source .line", "r[1] = a[0]").click()
        self.assertEqual(page.current_step(), "result")
        self.assertIn("store", page.detail("Its nodes"))
        page.find_by_text("[data-topic=Removed] .link", "load").click()
        self.assertIn("load", page.text_of("#details code b"))
        self.assertIn("will be removed by", page.detail("History"))
        self.assertEqual(page.text_of("#source .selected"), "r[1] = a[0];")

    def test_a_line_tells_of_a_store_that_the_import_made_a_value(self):
        page = self.ask("calls")
        page.find_by_text("#source .line", "long sum = 0").click()
        self.assertIn("The store to sum became the value", page.detail("At import"))
        page.find("[data-topic='At import'] .link").click()
        self.assertEqual(page.current_step(), "import")
        self.assertEqual(page.text_of("#details code b"), "0")

    def test_so_does_the_line_of_the_input(self):
        page = self.ask("blocked")
        page.find_by_text("#source .line", "int first").click()
        page.find_by_text("#input .line", "ptr %first, align").click()
        self.assertIn("The store to first became the value load", page.detail("At import"))

    def test_a_line_without_code_says_so(self):
        page = self.ask("stores")
        page.find_by_text("#source .line", "void report").click()
        self.assertIn("has no node", page.detail("Line"))
