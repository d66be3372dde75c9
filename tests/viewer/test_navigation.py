"""Links, the list of functions, and the panes."""

import html

from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys

from tests.viewer.case import SHAPES, ViewerTest, also_in_firefox, encloses


class Navigation(ViewerTest):
    @also_in_firefox
    def test_the_list_of_functions_filters_and_back_returns(self):
        page = self.show("routed")
        page.press("g", "geometry::")
        self.assertEqual(page.texts("#functions code"), ["geometry::area"])
        page.press(Keys.ENTER)
        page.wait_for("document.title.startsWith('geometry::area')")
        page.driver.back()
        page.wait_for("document.title.startsWith('routed')")
        self.assertEqual(page.count("#scene .theta"), 1)

    def test_a_lambda_of_the_module_leads_to_its_function(self):
        page = self.show("[module]")
        ActionChains(page.driver).double_click(page.node("caller")).perform()
        page.wait_for("document.title.startsWith('caller')")
        self.assertIn("call", page.text_of("#scene .title"))

    @also_in_firefox
    def test_dragging_pans_and_keys_zoom(self):
        page = self.show("routed")
        before = page.node("mul nsw").rect
        page.drag(page.node("mul nsw"), 60, 40)
        self.assertAlmostEqual(page.node("mul nsw").rect["x"], before["x"] + 60, delta=1)
        self.assertEqual(page.count(".halo"), 0)
        page.press("+")
        self.assertGreater(page.node("mul nsw").rect["width"], before["width"] * 1.2)
        page.press("0")
        self.assertTrue(encloses(page.find("#canvas"), page.find(".lambda .body")))

    @also_in_firefox
    def test_the_fragment_restores_the_view(self):
        def appearance():
            picture = page.find("#canvas").get_attribute("outerHTML")
            background = page.find("body").value_of_css_property("background-color")
            return picture, background, page.current_step(), page.text_of("#details")

        page = self.show("routed")
        light = appearance()[1]
        page.click(page.node("mul nsw"))
        page.press(Keys.HOME, "f", "2", "+", "t")
        page.wait_for("location.hash.includes('theme=dark')")
        expected = appearance()
        self.assertNotEqual(expected[1], light)
        page = self.open(SHAPES, ["-O1"], page.evaluate("location.hash.slice(1)"))
        self.assertEqual(appearance(), expected)

    def test_a_senseless_fragment_is_ignored(self):
        fragment = "step=-4&node=x&with=9999&line=y&view=a_b_0&open=zz&all=7.7&theme=pink&hide=%FF"
        page = self.show("routed", fragment)
        self.assertEqual(page.current_step(), "result")
        self.assertNotIn("NaN", page.find("#scene").get_attribute("transform"))

    def test_help_lists_the_keys(self):
        page = self.show("routed")
        page.press("?")
        self.assertIn("The previous or next pass", page.find("#help").text)

    @also_in_firefox
    def test_a_link_to_a_missing_function_says_so_and_selects_nothing(self):
        page = self.show("nothing", "step=0&node=1")
        self.assertRegex(page.find("#notice").text, "no function “nothing”. It shows overwrite")
        self.assertEqual((page.current_step(), page.count(".halo")), ("result", 0))
        page = self.show("routed", "node=99999")
        self.assertIn("no node 99999", page.find("#notice").text)

    def test_a_link_may_give_the_demangled_name(self):
        page = self.show("geometry::area")
        self.assertIn("geometry::area(int, int)", page.detail("Function"))
        self.assertFalse(page.find("#notice").is_displayed())

    @also_in_firefox
    def test_the_page_works_in_the_frame_of_a_notebook(self):
        contents = html.escape(self.maker.make(SHAPES, ["-O1"]).read_text())
        for sandbox in ("", 'sandbox="allow-scripts"'):
            notebook = self.maker.work / "notebook.html"
            frame = f'<iframe {sandbox} width="1400" height="800" srcdoc="{contents}"></iframe>'
            notebook.write_text(f'<!DOCTYPE html><meta charset="utf-8">{frame}')
            page = self.browser
            page.driver.get(notebook.absolute().as_uri())
            page.driver.switch_to.frame(0)
            page.wait_until_loaded()
            page.find_by_text("#functions button", "routed").click()
            page.wait_for("document.title.startsWith('routed')")
            page.click(page.node("mul nsw"))
            page.wait_for("location.hash.includes('node=')")
            self.assertEqual(page.text_of("#source .selected"), "total += far * n;")
            page.press("y")
            self.assertIn("@routed: ptr = lambda", page.paste())


class Panes(ViewerTest):
    @also_in_firefox
    def test_each_border_can_be_dragged(self):
        page = self.ask("calls")
        borders = [
            ("nav", "main", "width"),
            ("main", "#side", "width"),
            ("#function-section", "#timeline-section", "height"),
            ("#caption-section", "#stage", "height"),
            ("#stage", "#details-section", "height"),
            ("#reasons", "#source", "height"),
            ("#source", "#input", "height"),
            ("#input", "#output", "height"),
        ]
        for first, second, side in borders:
            before = [page.find(pane).rect[side] for pane in (first, second)]
            page.drag(page.find(f"{second} > .handle"), 60, 60)
            after = [page.find(pane).rect[side] for pane in (first, second)]
            self.assertAlmostEqual(after[0], before[0] + 60, delta=8, msg=first)
            self.assertAlmostEqual(after[1], before[1] - 60, delta=8, msg=second)

    def test_all_users_of_a_value_can_be_listed(self):
        page = self.show("dispatch")
        page.click(page.find_by_text("#scene .pill", "mem"))
        page.find_by_text("[data-topic='Used by'] .link", "more").click()
        self.assertEqual(page.detail("Used by").count("call @use"), 61)

    @also_in_firefox
    def test_the_functions_sort_by_size_and_name_and_the_removed_hide(self):
        page = self.show("caller", flags=["-O2"])
        self.assertIn("helper", page.texts("#functions code"))
        page.find("#toggle-removed").click()
        page.find("#function-order [value=name]").click()
        names = ["caller", "dispatch", "geometry::area", "overwrite", "routed", "[module]"]
        self.assertEqual(page.texts("#functions code"), names)
        page.find("#function-order [value=size]").click()
        sizes = [int(size) for size in page.texts("#functions small") if size]
        self.assertEqual(sizes, sorted(sizes, reverse=True))
        self.assertEqual(page.texts("#functions code")[:2], ["dispatch", "routed"])
        page.wait_for("location.hash.includes('order=size')")
