"""The search, and the names that it finds."""

from pathlib import Path

from selenium.webdriver.common.keys import Keys

from tests.viewer.case import ViewerTest, also_in_firefox, encloses

AWKWARD_NAMES = Path("tests/lit/dumps/Inputs/awkward-names.ll")


class Search(ViewerTest):
    @also_in_firefox
    def test_finds_by_name_operation_and_id(self):
        page = self.show("routed")
        mul = page.node("mul nsw")
        value = mul.find_element("css selector", ".detail").text.split(":")[0]
        queries = ["%mul", "MUL nsw", f"#{mul.get_attribute('data-node')}", f"%{value[5:]}"]
        for query in queries:
            page.press(Keys.ESCAPE, "/", query, Keys.ENTER)
            self.assertIn("mul nsw", page.text_of("#details code"), query)

    def test_opens_the_boxes_around_a_match_and_shows_it(self):
        page = self.show("dispatch")
        page.press("/", "sdiv", Keys.ENTER)
        self.assertTrue(encloses(page.find("#canvas"), page.node("sdiv")))

    def test_says_when_nothing_matches(self):
        page = self.show("routed")
        page.press("/", "no such thing")
        self.assertEqual(page.find("#matches").text, "Nothing matches")


class Calls(ViewerTest):
    def test_each_call_shows_its_callee_in_each_step(self):
        page = self.ask("calls", "step=0")
        for _ in range(page.count("#timeline li")):
            titles = page.texts("#scene .node:not(.removed) .title")
            callees = {title.partition("call ")[2] for title in titles if "call " in title}
            self.assertLessEqual({"@stats::audit", "@puts"}, callees, page.current_step())
            self.assertNotIn("call", [title.split()[-1] for title in titles if title])
            self.assertNotIn("_ZN", page.text_of("#scene, #functions, #reasons"))
            page.press(Keys.ARROW_RIGHT)
        self.assertIn("tail call @puts", titles)
        page.click(page.body_of("call @stats::audit"))
        self.assertEqual(page.count("#side .selected [data-short='@stats::audit']"), 2)

    @also_in_firefox
    def test_a_call_is_found_by_any_name_of_its_callee(self):
        page = self.ask("calls")
        callees = {
            "stats::audit": "@stats::audit",
            "audit(long)": "@stats::audit",
            "call _ZN5stats5auditEl": "@stats::audit",
            "call @puts": "@puts",
        }
        for query, callee in callees.items():
            page.press(Keys.ESCAPE)
            page.search(query)
            self.assertRegex(page.text_of("#details code b"), f"call {callee}$", query)

    def test_a_call_in_another_function_is_found(self):
        page = self.ask("prefix")
        page.search("stats::audit")
        page.wait_for("document.querySelector('.halo.selected')")
        self.assertEqual(page.evaluate("document.title"), "calls · jlm")
        self.assertIn("call @stats::audit", page.text_of("#details code b"))

    def test_a_long_name_keeps_its_end(self):
        source = self.maker.work / "long.cpp"
        scope = "a_namespace_with_a_long_name::and_another_one_in_it"
        source.write_text(f"namespace {scope} {{ void act(); }} void f() {{ {scope}::act(); }}")
        page = self.open(source, ["-O1"])
        self.assertRegex(page.node("call").text, r"call @….*in_it::act$")


class Text(ViewerTest):
    @also_in_firefox
    def test_awkward_names_stay_text(self):
        page = self.open(AWKWARD_NAMES, ["-O1"])
        names = ["</script><img src=x onerror=alert(1)>", 'größe\\0A\\FF"\\', "[module]"]
        self.assertEqual(page.texts("#functions code"), names)
        self.assertEqual(page.text_of("#title"), "<img src=x>\\FF.c")
        self.assertIn('a"b\\c\\0Ad\\FFe', page.text_of("#scene .pill"))
        for title in ("größe", "[module]"):
            page.press("]")
            page.wait_for(f"document.title.startsWith('{title}')")
        self.assertIn('data "</script>', page.text_of("#scene .title"))
        self.assertEqual(page.count("img"), 0)

    def test_source_lines_stay_text(self):
        page = self.show("overwrite")
        self.assertIn('</script> <b id="x">', page.text_of("#source"))
        self.assertEqual(page.count("#x"), 0)
