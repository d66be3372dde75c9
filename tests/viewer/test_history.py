"""What the page says became of each node, against what `--trace-rules` says."""

import re
from pathlib import Path

from selenium.webdriver.common.keys import Keys

from tests.viewer.case import CASES, QUESTIONS, ViewerTest, also_in_firefox
from tests.viewer.pages import EXAMPLES
from tests.viewer.traces import Trace, read_traces

PROGRAMS = (
    QUESTIONS,
    EXAMPLES / "store-rules.c",
    CASES / "irreducible_loop.c",
    CASES / "exception_cleanup.cpp",
)

# Selects each removed node of each function, and reads what the page says.
READ_HISTORIES = """(async () => {
  const functions = {};
  const said = topic => document.querySelector(`[data-topic=${topic}] dd`)?.textContent ?? '';
  for (const [position, {name, isModule}] of viewer.index.functions.entries()) {
    if (isModule) continue;
    await viewer.openFunction(position);
    const removed = [...viewer.history.fates.values()].filter(fate => fate.removed);
    functions[name] = {
      values: [...viewer.history.values.keys()],
      removed: removed.map(({node: {id, outputs}}) => {
        viewer.select({kind: 'node', id});
        return {outputs, history: said('History'), rewrites: said('Rewrites')};
      }),
    };
  }
  return functions;
})()"""


class History(ViewerTest):
    @also_in_firefox
    def test_a_deleted_store_names_the_rule_that_deleted_it_and_has_no_replacement(self):
        page = self.ask("stores")
        page.find_by_text("#source .line", "r[1] = -1").click()
        page.find_by_text("[data-topic=Removed] .link", "store").click()
        self.assertRegex(page.detail("History"), r"removed by store-never-read in \S+$")
        self.assertRegex(page.detail("Rewrites"), "^NormalizeIOBarrier.* → store-never-read$")
        page.press(Keys.END)
        self.assertEqual(page.count("#output .selected, .halo.heir"), 0)

    def test_a_deleted_store_is_not_taken_for_its_twin_from_another_inlined_call(self):
        page = self.ask("twins")
        page.find_by_text("#source .line", "*p = 1").click()
        page.find_by_text("[data-topic=Removed] .link", "store").click()
        self.assertRegex(page.detail("History"), r"^Made by inline · will be removed by [\w -]+$")

    def test_a_node_is_followed_through_later_passes(self):
        page = self.ask("prefix", "step=0")
        page.search("store")
        self.assertIn("will be removed by", page.detail("History"))
        self.assertRegex(page.detail("In the end"), "^store .* stays to the end$")

    def test_each_removed_node_has_the_fate_that_the_trace_gives(self):
        self.num_deleted = self.num_followed = 0
        for source in PROGRAMS:
            traces = self.traces_of(source)
            for name, shown in self.open(source, ["-O2"]).evaluate(READ_HISTORIES).items():
                trace, values = Trace(traces[name]), set(shown["values"])
                for said in shown["removed"]:
                    with self.subTest(source=source.name, function=name, **said):
                        self.compare(trace, values, **said)
        self.assertGreater(self.num_deleted, 100)
        self.assertGreater(self.num_followed, 10)

    def traces_of(self, source: Path):
        flags = ["-O2", "--trace-rules"]
        outcome = self.maker.run(self.maker.module_of(source), flags, self.maker.work / "traced.bc")
        return read_traces(outcome.stderr)

    def compare(self, trace, values_on_page, outputs, history, rewrites):
        cause = re.search(r"removed by ([\w-]+)", history)[1]
        trail = rewrites.split(" → ") if rewrites else [cause]
        self.assertIn(cause, trail)
        removal = trace.removal_of(outputs)
        self.assertIsNotNone(removal, "the trace does not remove it")
        for position in range(len(trail) + 1):
            node, change = removal
            self.assertLess(position, len(trail), f"the page leaves out {change.cause}")
            self.assertIn(trail[position], trace.causes_of(node, change))
            # A form that the page has is followed by itself.
            remake = trace.remake_of(node, change)
            if not remake or not values_on_page.isdisjoint(remake.outputs):
                break
            removal = trace.removal_of(remake.outputs)
            self.num_followed += 1
        if not change.made and not trace.has_lost_users_to_another(node):
            self.num_deleted += 1
            self.assertEqual(cause, change.cause)
            self.assertNotIn("replaced by", history)
