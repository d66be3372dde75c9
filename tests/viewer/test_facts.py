"""What the analyses know of a selection, and its text."""

from selenium.webdriver.common.keys import Keys

from tests.viewer.browser import Browser
from tests.viewer.case import ViewerTest, also_in_firefox


def access_on(page: Browser, line: str, kind: str) -> str:
    """Selects the load or store of a source line, and gives a selector for it."""
    page.find_by_text("#source .line", line).click()
    page.find_by_text("[data-topic='Its nodes'] .link", kind).click()
    return f"[data-node='{page.text_of('#details dt').split()[1][1:]}'] .body"


class Facts(ViewerTest):
    @also_in_firefox
    def test_an_integer_has_its_range_and_known_bits(self):
        page = self.ask("facts")
        page.click(page.node("%and"))
        self.assertIn("0..28", page.detail("range"))
        self.assertIn("00", page.detail("known bits"))

    def test_a_loop_has_its_trip_count_and_a_counter_its_recurrence(self):
        page = self.ask("counted")
        page.search("theta")
        self.assertIn("100", page.detail("trip count"))
        page.click(page.find_by_text("#scene .pill", "%i."))
        self.assertIn("{0, +, 4}", page.detail("recurrence"))

    def test_a_pointer_and_a_state_have_their_objects(self):
        page = self.ask("facts")
        page.click(page.node("gep"))
        self.assertRegex(page.detail("points to"), "^@(table|other)")
        page = self.ask("stores")
        page.click(page.node("alloca").find_elements("css selector", ".port.memory")[-1])
        self.assertIn("%r", page.detail("objects"))

    @also_in_firefox
    def test_two_accesses_say_whether_they_alias_and_why(self):
        page = self.ask("facts")
        other, load = access_on(page, "other[index]", "store"), access_on(page, "return *p", "load")
        access_on(page, "table[index]", "store")
        page.shift_click(page.find(other))
        self.assertRegex(page.detail("Alias"), r"No alias: \w+")
        self.assertEqual(page.count(".halo.selected"), 2)
        page.shift_click(page.find(load))
        self.assertRegex(page.detail("Alias"), r"May alias: \w+")
        page.shift_click(page.body_of("%and"))
        self.assertIn("Only loads and stores", page.detail("Alias"))

    def test_two_loads_of_one_address_must_alias_and_a_link_keeps_both(self):
        page = self.ask("blocked")
        first = access_on(page, "int first", "load")
        access_on(page, "return first", "load")
        page.shift_click(page.find(first))
        page.wait_for("location.hash.includes('with=')")
        self.ask("blocked", page.evaluate("location.hash.slice(1)"))
        self.assertIn("Must alias", page.detail("Alias"))

    @also_in_firefox
    def test_regions_are_tinted_by_frequency(self):
        def deepest(look):
            return max(float(each.value_of_css_property("opacity")) for each in page.find_all(look))

        page = self.ask("counted")
        self.assertEqual(page.count(".tint"), 0)
        page.press("h")
        self.assertGreater(deepest(".tint.hot"), 0.1)
        self.assertGreater(deepest(".tint.cold"), 0.1)
        self.assertRegex(page.text_of("#scene .frequency"), r"×\d\d+\b")
        page.press("h")
        self.assertEqual(page.count(".tint"), 0)


class Text(ViewerTest):
    def read_back(self, text: str) -> str:
        """The LLVM IR that jlm-opt makes of it."""
        copy, output = self.maker.work / "copy.rvsdg", self.maker.work / "copy.ll"
        copy.write_text(text)
        self.maker.run(copy, ["-O0", "-S"], output)
        return output.read_text()

    @also_in_firefox
    def test_a_function_is_copied_as_it_is_in_the_step(self):
        page = self.ask("stores")
        page.find("#copy-function").click()
        self.assertIn("Copied the function", page.find("#notice").text)
        self.assertEqual(self.read_back(page.paste()).count("store i32"), 2)
        page.press(Keys.HOME, "y")
        self.assertEqual(self.read_back(page.paste()).count("store i32"), 3)

    @also_in_firefox
    def test_a_region_is_copied_without_what_is_around_it(self):
        page = self.ask("calls")
        page.click(page.body_of("call @stats::audit"))
        page.find("#copy-region").click()
        module = self.read_back(page.paste())
        self.assertRegex(module, "call .*@_ZN5stats5auditEl")
        self.assertNotRegex(module, "call .*@puts")

    def test_each_region_of_each_step_reads_back(self):
        texts = """viewer.history.steps.flatMap((_, step) => viewer.history.graphAt(step)
            .regions.map(region => viewer.subject.insights.textOf(region, step)))"""
        for function in ("calls", "scale"):
            for text in set(self.ask(function).evaluate(texts)):
                self.assertIn("define", self.read_back(text))
