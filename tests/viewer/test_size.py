"""A function that is too large to draw whole. tests/benchmark/viewer.py has the times."""

from selenium.webdriver.common.keys import Keys

from tests.viewer.browser import Browser
from tests.viewer.case import ViewerTest, also_in_firefox, encloses

NUM_CASES = 600
FLAGS = ["--passes=promote-locals,normalize,tail-calls"]


class LargeFunction(ViewerTest):
    def open_all(self) -> Browser:
        self.source = self.maker.work / "large.c"
        case = "case {0}: if (x > {0}) f{0}(x * {0} + 0); break;\n"
        declarations = "".join(f"void f{n}(int);\n" for n in range(NUM_CASES))
        cases = "".join(case.format(n) for n in range(NUM_CASES))
        function = f"void f(int op, int x) {{ switch (op) {{ {cases} }} f0(0); }}"
        self.source.write_text(declarations + function)
        page = self.open(self.source, FLAGS)
        page.shift_click(page.find(".gamma .sign circle"))
        page.wait_until_loaded()
        return page

    @also_in_firefox
    def test_only_what_is_in_sight_is_drawn(self):
        page = self.open_all()
        self.assertLess(page.count("#scene .node"), NUM_CASES / 2)
        self.assertNotIn("call @f599", page.texts("#scene .title"))
        page.search("call @f599")
        self.assertTrue(encloses(page.find("#canvas"), page.body_of("call @f599")))
        self.assertLess(page.count("#scene .node"), NUM_CASES / 2)
        self.assertGreater(page.count(".lit"), 0)

    def test_panning_draws_what_comes_into_sight(self):
        page = self.open_all()
        page.search("call @f300")
        self.assertNotIn("call @f305", page.texts("#scene .title"))
        seen = set()
        for _ in range(8):
            page.drag(page.find("#canvas"), -300, 0)
            seen.update(page.texts("#scene .title"))
        self.assertLessEqual({f"call @f{n}" for n in range(300, 306)}, seen)

    def test_from_afar_there_are_outlines_and_a_click_comes_near(self):
        page = self.open_all()
        page.press("0")
        self.assertEqual(page.count("#scene .node"), 0)
        self.assertTrue(encloses(page.find("#canvas"), page.find("#scene .outlines")))
        page.click(page.find("#canvas"))
        self.assertIn("call @f", page.text_of("#scene .title"))

    def test_a_step_shows_the_selection_at_once_and_the_full_layout_does_not_move_it(self):
        page = self.open_all()
        page.search("call @f599")
        step_and_look = """(() => {
          viewer.showStep(0);
          const {x, y} = document.querySelector('.halo.selected').getBoundingClientRect();
          return [document.querySelector('#stage').getAttribute('aria-busy'), x, y];
        })()"""
        is_busy, x, y = page.evaluate(step_and_look)
        self.assertEqual(is_busy, "true")
        page.wait_until_loaded()
        self.assertTrue(encloses(page.find(".halo.selected"), page.body_of("call @f599")))
        place = page.evaluate("document.querySelector('.halo.selected').getBoundingClientRect()")
        self.assertAlmostEqual(place["x"], x, delta=1)
        self.assertAlmostEqual(place["y"], y, delta=1)

    def test_a_link_restores_a_far_view_and_the_saved_picture_has_all(self):
        page = self.open_all()
        page.search("call @f400")
        page.press(Keys.HOME)
        page.wait_until_loaded()
        page.press("t")
        page.wait_for("location.hash.includes('theme=')")
        place = page.body_of("call @f400").rect
        self.open(self.source, FLAGS, page.evaluate("location.hash.slice(1)"))
        self.assertEqual(page.body_of("call @f400").rect, place)
        self.assertEqual(page.picture().count(">call @f"), NUM_CASES + 1)

    def test_a_step_without_facts_leads_to_one_that_has_them(self):
        page = self.open_all()
        page.search("call @f7")
        page.find_all("#timeline button")[1].click()
        page.wait_until_loaded()
        self.assertIn("no facts for this step", page.detail("Facts"))
        page.find("[data-topic=Facts] .link").click()
        self.assertIn("for each call", page.detail("Frequency"))
