"""follow_trace.py TRACE PAGE: holds each removal on the page to the trace of the same run."""

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from page import Function, Page, Row

NUMBER = r"%(?:[\w.$-]*\.)?(\d+)"


@dataclass
class Entry:
    """What stands under one head of the trace. A node goes by the numbers of its outputs."""

    cause: str
    removed: list[list[int]] = field(default_factory=list)
    made: list[list[int]] = field(default_factory=list)
    opcodes: dict[int, str] = field(default_factory=dict)
    replaced: dict[int, int] = field(default_factory=dict)
    bypassed: set[int] = field(default_factory=set)


def read_trace(text: str) -> dict[str, list[Entry]]:
    entries: dict[str, list[Entry]] = {}
    for line in text.splitlines():
        if head := re.fullmatch(r"(?:change \d+|sweep|pass): (\S+) in @(.*)", line):
            entry = Entry(head[1])
            entries.setdefault(head[2], []).append(entry)
        elif move := re.fullmatch(rf" +{NUMBER} => {NUMBER}( \(bypassed\))?", line):
            if move[3]:
                entry.bypassed.add(int(move[1]))
            else:
                entry.replaced[int(move[1])] = int(move[2])
        else:
            outputs = [int(n) for n in re.findall(NUMBER + ": ", line.split(" = ")[0])]
            (entry.removed if line.startswith("  -") else entry.made).append(outputs)
            if line.startswith("  +") and outputs:
                entry.opcodes[outputs[0]] = line.split(" = ")[1].split()[0]
    return entries


def check(function: Function, event: Row, removers: dict[int, Entry]) -> bool:
    """Says whether the trace has led through a rewrite."""
    node = function.nodes[event["node"]]
    story = f"{function.name}: {node}: the page has {event}"
    assert node["outputs"][0] in removers, f"{story}, and the trace no removal"
    trail = event.get("trail", [event["cause"]])
    assert trail[-1] == event["cause"], story
    opcode = node["operation"].split()[0]
    only_writes = opcode in ("store", "lifetime.start", "lifetime.end")
    value, causes = node["outputs"][0], []
    while entry := removers.get(value):
        causes.append(entry.cause)
        heir = entry.replaced.get(value, -1)
        # The users of a write that is made again may get its state through a merge.
        alike = [made for made, other in entry.opcodes.items() if other == opcode]
        if only_writes and heir not in alike:
            heir = alike[0] if heir >= 0 and len(alike) == 1 else -1
        if len(causes) == len(trail) or not any(heir in made for made in entry.made):
            break
        value = heir
    # What has lost its users to a pass is then only swept up.
    if causes[-1] != "dead-node":
        assert causes == trail[:len(causes)], f"{story}, and the trace {causes}"
    if only_writes and entry:
        assert heir < 0 or heir in function.producers, f"{story}, but the trace goes on"
        if value in entry.bypassed and not entry.made:
            assert "replacement" not in event, f"{story}, but {entry.cause} has deleted it"
    return len(causes) > 1


def main(trace: str, page: str) -> None:
    entries = read_trace(Path(trace).read_text(encoding="utf-8"))
    results = []
    for function in Page(Path(page).read_text(encoding="utf-8")).functions():
        removers = {value: entry for entry in entries.get(function.name, [])
                    for outputs in entry.removed if outputs not in entry.made for value in outputs}
        results += [check(function, event, removers)
                    for step in function.steps for event in step["removed"]
                    if function.nodes[event["node"]]["kind"] == "simple"]
    print(f"{len(results)} removals, {sum(results)} after rewrites")


if __name__ == "__main__":
    main(*sys.argv[1:])
