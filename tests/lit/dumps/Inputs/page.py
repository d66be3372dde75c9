"""The data of a viewer's page."""

import base64
import json
import re
import zlib
from collections.abc import Iterator
from typing import Any

Row = dict[str, Any]


class Page:
    def __init__(self, html: str) -> None:
        self.chunks = dict(re.findall(r'<script id="data-([^"]*)"[^>]*>([^<]*)', html))
        self.index = json.loads(self.chunks["index"])

    def unpacked(self, chunk: str) -> Any:
        return json.loads(zlib.decompress(base64.b64decode(self.chunks[chunk] + "==")))

    def functions(self) -> Iterator["Function"]:
        for position, entry in enumerate(self.index["functions"]):
            yield Function(entry["name"], self.unpacked(str(position)),
                           self.unpacked(f"{position}-insights"))


class Function:
    def __init__(self, name: str, data: Row, insights: Row) -> None:
        self.name, self.data, self.insights = name, data, insights
        self.steps = data["steps"]
        # Each as it was last.
        self.nodes = {node["id"]: node for step in self.steps for node in step["nodes"]}
        self.values = {value["id"]: value for step in self.steps for value in step["values"]}
        self.producers = {value: node["id"] for step in self.steps for node in step["nodes"]
                          for value in node["outputs"]}

    def describe(self, node: int) -> str:
        """Such as "store@12", with the line in the source."""
        row = self.nodes[node]
        line = "@" + row["place"].split(":")[-2] if "place" in row else ""
        return row["operation"].split(" align")[0] + line

    def lines(self, runs: list[list[int]]) -> list[str]:
        pool = self.insights["lines"]
        return [line for first, count in runs for line in pool[first:first + count]]

    def texts(self, survey: Row) -> Iterator[list[str]]:
        """That of the function, and that of each region."""
        yield self.lines(survey["text"])
        if cuts := survey["regionText"]:
            lines = self.lines(cuts["lines"])
            for cut in cuts["regions"]:
                yield [*lines[:cuts["begin"]], cut["head"], *lines[cut["first"]:cut["last"]],
                       cut["tail"], *lines[cuts["end"]:]]
