"""The picture of a graph."""

import xml.etree.ElementTree as ElementTree

from selenium.webdriver.common.keys import Keys

from tests.viewer.case import CASES, QUESTIONS, ViewerTest, also_in_firefox, encloses


class Picture(ViewerTest):
    @also_in_firefox
    def test_regions_nest_and_arms_stand_side_by_side(self):
        page = self.show("routed")
        theta, gamma = page.find("#scene .theta .body"), page.find("#scene .gamma .body")
        self.assertTrue(encloses(theta, gamma))
        arms = [each.rect for each in page.find_all(".region") if encloses(gamma, each)]
        self.assertEqual(len(arms), 2)
        self.assertEqual(arms[0]["y"], arms[1]["y"])
        self.assertLess(arms[0]["x"] + arms[0]["width"], arms[1]["x"])

    @also_in_firefox
    def test_a_node_and_an_arm_fold_and_open_again(self):
        page = self.show("routed")
        whole = page.count("#scene .node")
        for handle in (".theta .sign circle", ".arm-label rect"):
            page.click(page.find(handle))
            self.assertLess(page.count("#scene .node"), whole)
            self.assertNotIn("mul", page.text_of("#scene .title"))
            page.click(page.find(handle))
            self.assertEqual(page.count("#scene .node"), whole)

    def test_kinds_of_edges_differ_in_dash_and_hide_one_by_one(self):
        page = self.show("routed")
        kinds = ["value", "memory", "io", "predicate"]
        wires = {kind: page.find(f"#scene .wire.{kind}") for kind in kinds}
        dashes = {wire.value_of_css_property("stroke-dasharray") for wire in wires.values()}
        self.assertEqual(len(dashes), len(kinds))
        for kind in kinds:
            page.find(f"#toggle-{kind}").click()
            hidden = [k for k in kinds if wires[k].value_of_css_property("display") == "none"]
            self.assertEqual(hidden, [kind])
            page.find(f"#toggle-{kind}").click()

    def test_a_large_function_starts_folded_and_shift_opens_all(self):
        page = self.show("dispatch")
        self.assertIn("61 arms", page.text_of("#scene .folded"))
        page.shift_click(page.find(".gamma .sign circle"))
        self.assertEqual(page.text_of("#scene .title").count("call @use"), 61)
        self.assertTrue(page.find("#minimap").is_displayed())

    def test_no_two_nodes_overlap_at_any_step(self):
        overlaps = """(() => {
          const boxes = [...document.querySelectorAll('.front .body')].map(
              body => body.getBoundingClientRect());
          return boxes.filter(a => !(a.width > 0) || boxes.some(b => a !== b && a.left < b.right &&
              b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length;
        })()"""
        for case in ("irreducible_loop.c", "exception_cleanup.cpp"):
            page = self.open(CASES / case, ["-O2", "--function=main"], "step=0")
            for _ in range(page.count("#timeline li")):
                self.assertEqual(page.evaluate(overlaps), 0, page.current_step())
                page.press(Keys.ARROW_RIGHT)
            self.assertEqual(page.current_step(), "result")

    def test_a_crowded_region_cuts_long_edges_but_selection_follows_them(self):
        source = self.maker.work / "crowded.c"
        reads = "".join(f"int v{i} = *p;" for i in range(200))
        writes = "".join(f"*p = v{i};" for i in range(200))
        source.write_text(f"void crowded(volatile int *p) {{ {reads} {writes} }}")
        page = self.open(source, ["-O1"])
        page.search("v0")
        self.assertIn("Used by store volatile", page.text_of("#details dt, #details dd"))
        lengths = "[...document.querySelectorAll('.lit.value')].map(wire => wire.getTotalLength())"
        self.assertLess(max(page.evaluate(lengths)), 1000)

    @also_in_firefox
    def test_the_saved_picture_stands_alone(self):
        page = self.show("routed")
        saved = page.picture()
        self.assertNotIn("var(", saved)
        self.assertIn("mul nsw", "".join(ElementTree.fromstring(saved).itertext()))

    def test_a_loop_port_has_the_name_of_its_variable_and_not_of_its_next_value(self):
        for flags in (["-g"], []):
            page = self.browser
            page.open(self.maker.make(QUESTIONS, ["-O2"], flags), "function=calls&step=0")
            for _ in range(page.count("#timeline li")):
                ports = {label[1:] for label in page.texts("#scene .pill text") if "↑" in label}
                self.assertIn("sum", ports, page.current_step())
                self.assertFalse({port for port in ports if port.startswith(("add", "inc"))})
                page.press(Keys.ARROW_RIGHT)
