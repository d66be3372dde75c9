"""Checks a JSON dump on standard input against docs/json.md, and prints its functions' names."""

import json
import sys
from typing import Any


def check_tables(graph: dict[str, Any]) -> None:
    nodes = {node["id"]: node for node in graph["nodes"]}
    defined = []
    for region in graph["regions"]:
        assert (region["owner"] is None) == (region is graph["regions"][0])
        assert len(region["entries"]) == len(region["arguments"])
        if region["owner"] is not None:
            num_inputs = len(nodes[region["owner"]]["inputs"])
            assert all(entry is None or entry < num_inputs for entry in region["entries"])
        available = list(region["arguments"])
        for node in map(nodes.get, region["nodes"]):
            assert set(node["inputs"]) <= set(available), node
            available += node["outputs"]
        assert set(region["results"]) <= set(available)
        defined += available
    assert sorted(defined) == sorted(value["id"] for value in graph["values"])
    assert {value["kind"] for value in graph["values"]} <= {"value", "memory", "io", "predicate"}
    assert sorted(nodes) == sorted(each for region in graph["regions"] for each in region["nodes"])


dump = json.loads(sys.stdin.buffer.read().decode("utf-8"))
assert (dump["format"], dump["version"]) == ("jlm-rvsdg", 1)
if module := dump["module"]:
    check_tables(module)
    lambdas = [node["id"] for node in module["nodes"] if node["kind"] == "lambda"]
    assert sorted(lambdas) == sorted(function["node"] for function in dump["functions"])
for function in dump["functions"]:
    check_tables(function)
    print(ascii(function["name"]), ascii(function["demangled"]))
