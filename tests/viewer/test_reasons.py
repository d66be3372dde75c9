"""Why a pass did or did not act."""

from selenium.webdriver.common.keys import Keys

from tests.support import toolchain
from tests.viewer.case import QUESTIONS, ViewerTest, also_in_firefox, encloses

SUFFIXES = {"K": 1e3, "M": 1e6, "B": 1e9}


def number(text: str) -> float:
    return float(text.strip("<KMB")) * SUFFIXES.get(text[-1], 1)


class Reasons(ViewerTest):
    @also_in_firefox
    def test_a_call_says_why_it_was_not_inlined_at_its_node_and_its_line(self):
        page = self.ask("calls")
        page.click(page.body_of("call @stats::audit"))
        self.assertRegex(page.detail("Reasons"), "inline: .*stats::audit.*noinline")
        sign = page.find("#source .selected .remark-sign.missed")
        self.assertIn("noinline", page.evaluate("arguments[0].title", sign))

    def test_a_flag_in_the_picture_selects_its_node(self):
        page = self.ask("calls")
        flag = page.find_by_text("#scene .flag.missed", "noinline")
        page.click(flag)
        self.assertIn("call @stats::audit", page.text_of("#details code b"))
        page.press("r")
        self.assertEqual(page.count("#scene .flag"), 0)
        self.assertFalse(page.find("#reasons").is_displayed())

    def test_a_loop_says_why_it_was_not_vectorized(self):
        page = self.ask("prefix")
        page.find_by_text("#source .line", "for (int i = 1").click()
        self.assertRegex(page.detail("Reasons"), "!vectorize: ")
        # Unrolling has made two loops of it.
        flags = [text for text in page.texts("#scene .flag") if "did not vectorize" in text]
        self.assertEqual((len(flags), page.count("#scene .theta")), (2, 2))
        page.press(Keys.ESCAPE, "0")
        page.click(page.find_by_text("#scene .flag", "vectoriz"))
        self.assertEqual(page.text_of("#details code b")[:5], "theta")

    def test_a_loop_shows_the_plans_and_their_costs(self):
        page = self.ask("scale")
        page.find_by_text("#source .line", "i < 1000").click()
        self.assertGreaterEqual(page.count(".plan"), 2)
        for plan in page.texts("div.plan, .plan summary"):
            self.assertRegex(plan, r"costs \d")
        self.assertEqual(page.texts(".plan b"), [" chosen"])
        page.find(".plan summary").click()
        self.assertIn("mul", page.find(".plan pre").text)

    def test_only_the_vector_loop_is_said_to_be_vectorized(self):
        page = self.ask("overlaps")
        page.find_by_text("#source .line", "i < count").click()
        self.assertIn("vectorized a loop", page.detail("Reasons"))
        self.assertRegex(page.text_of("#output .related"), r"<\d+ x float>")
        page.press(Keys.ESCAPE, "0")
        page.wait_until_loaded()
        flags = [text for text in page.texts("#scene .flag") if "vectorized a loop" in text]
        self.assertEqual(len(flags), 1)
        self.assertGreater(page.count("#scene .theta"), 1)

    @also_in_firefox
    def test_a_load_leads_to_the_store_that_blocks_it(self):
        page = self.ask("blocked")
        page.click(page.find("#scene .flag.missed"))
        self.assertIn("return first + *p;", page.text_of("#source .selected"))
        self.assertTrue(encloses(page.find(".halo.obstacle"), page.body_of("store")))
        page.find("[data-topic=Reasons] .link").click()
        self.assertEqual(page.text_of("#source .selected"), "*q = 7;")

    def test_the_list_has_all_functions_with_the_hottest_first(self):
        page = self.ask("stores")
        page.find("#only-missed").click()
        hotness = [number(text) for text in page.texts("#reason-list .hotness")]
        self.assertEqual(hotness, sorted(hotness, reverse=True))
        self.assertGreater(hotness[0], 10 * hotness[-1])
        self.assertEqual(page.text_of("#reason-count"), str(len(hotness)))
        page.find_by_text("#reason-list button", "noinline").click()
        page.wait_for("document.querySelector('.halo.selected')")
        self.assertEqual(page.evaluate("document.title"), "calls · jlm")
        self.assertIn("call @stats::audit", page.text_of("#details code b"))

    def test_the_list_narrows(self):
        page = self.ask("calls")
        self.assertEqual(page.count("#reason-list .missed"), page.count("#reason-list li"))
        page.find("#only-missed").click()
        self.assertGreater(page.count("#reason-list .passed"), 0)
        page.find("#only-here").click()
        origins = {text.split(" · ")[1] for text in page.texts("#reason-list .reason small")}
        self.assertEqual(origins, {"calls"})
        page.click(page.find("#reason-filter"))
        page.press("noinline")
        self.assertEqual(page.count("#reason-list li"), 1)

    @also_in_firefox
    def test_one_command_compiles_and_writes_a_page_with_the_reasons(self):
        if not self.jlc:
            self.skipTest("needs --jlc")
        outputs = [self.maker.work / f"compiled.{suffix}" for suffix in ("o", "html")]
        for output in outputs:
            output.unlink(missing_ok=True)
        flags = ["-O2", "-g", "-c", "-o", outputs[0], f"-fjlm-view={outputs[1]}"]
        toolchain.run_checked([self.jlc, *flags, QUESTIONS])
        self.assertGreater(toolchain.text_bytes(outputs[0]), 0)
        page = self.browser
        page.open(outputs[1], "function=calls")
        page.find_by_text("#source .line", "stats::audit(sum)").click()
        self.assertIn("noinline", page.detail("Reasons"))
