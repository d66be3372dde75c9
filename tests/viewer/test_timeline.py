"""The steps, and what they say of each node."""

from selenium.webdriver.common.keys import Keys

from tests.viewer.case import ViewerTest, also_in_firefox, encloses


class Timeline(ViewerTest):
    def test_lists_only_the_passes_that_changed_the_function(self):
        page = self.show("overwrite")
        steps = page.texts("#timeline span")
        self.assertEqual([steps[0], *steps[-2:]], ["import", "normalize", "result"])
        self.assertNotIn("always-inline", steps)

    @also_in_firefox
    def test_marks_what_a_pass_added_and_removed(self):
        page = self.show("overwrite")
        self.assertEqual(page.count(".made, .removed"), 0)
        page.find_by_text("#timeline button", "normalize").click()
        self.assertEqual(page.texts(".made .title"), ["store align 4"])
        self.assertEqual(page.texts(".removed .title").count("store align 4"), 2)
        self.assertIn("NormalizeStoreStore ×1", page.text_of("#caption"))
        page.press("c")
        self.assertEqual(page.count(".made, .removed"), 0)

    @also_in_firefox
    def test_a_node_stays_selected_and_names_what_removed_it(self):
        page = self.show("overwrite", "step=0")
        page.click(page.node("add nsw"))
        selected = page.text_of("#details dt")[:8]
        self.assertIn("will be removed by add-zero in normalize", page.detail("History"))
        page.press(Keys.END, Keys.ARROW_LEFT)
        self.assertTrue(page.text_of("#details dt").startswith(selected))
        self.assertIn("· removed by add-zero in normalize · replaced by %x", page.detail("History"))
        self.assertTrue(encloses(page.find(".halo.selected"), page.body_of("add nsw")))

    def test_a_new_node_names_the_rule_or_pass_that_made_it(self):
        page = self.show("overwrite")
        page.click(page.node("store"))
        self.assertIn("Made by NormalizeStoreStore in normalize", page.detail("History"))
        page = self.show("caller", flags=["-O2"])
        page.click(page.node("xor"))
        self.assertIn("Made by inline", page.detail("History"))

    def test_can_have_a_step_for_each_rewrite(self):
        page = self.show("overwrite", flags=["-O1", "--step-rules"])
        page.find_by_text("#timeline button", "add-zero").click()
        self.assertEqual(page.texts(".removed .title"), ["add nsw"])

    def test_a_function_that_was_removed_keeps_its_history(self):
        page = self.show("_ZL6helperi", flags=["-O2"])
        caption = page.text_of("#caption b, #caption span")
        self.assertIn("dead-symbols removed this function", caption)
        self.assertIn("xor", page.text_of("#scene .title"))
