"""Reads what `--trace-rules` prints, and follows nodes through it without the viewer's help."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

HEAD = re.compile(r"(?:change \d+|sweep|pass): (\S+) in @(.+)")
VALUE = re.compile(r"%(?:\"[^\"]*\"|[\w.$-]*?)\.?(\d+)\b(?![.\w])")
CALL_FLAGS = ("tail", "musttail", "notail")


@dataclass(frozen=True)
class Node:
    outputs: tuple[int, ...]
    opcode: str


@dataclass
class Change:
    cause: str
    removed: list[Node] = field(default_factory=list)
    made: list[Node] = field(default_factory=list)
    # Where the users of a value went, unless that is just the state that its node was given.
    moved: dict[int, int] = field(default_factory=dict)


def _values(text: str) -> tuple[int, ...]:
    return tuple(int(number) for number in VALUE.findall(text))


def _node(line: str) -> Node:
    outputs, _, operation = line.partition(" = ")
    defined = re.sub(r"\{[^}]*\}", "", outputs)  # A state's type may name values.
    words = [word for word in operation.split() if word not in CALL_FLAGS]
    return Node(_values(defined), words[0]) if words else Node((), line)


def read_traces(printed: str) -> dict[str, list[Change]]:
    """The changes of each function, in order."""
    traces = defaultdict(list)
    change = Change("")
    for line in printed.splitlines():
        if head := HEAD.fullmatch(line):
            change = Change(head[1])
            traces[head[2]].append(change)
        elif line.startswith("  - "):
            change.removed.append(_node(line[4:]))
        elif line.startswith("  + "):
            change.made.append(_node(line[4:]))
        elif " => " in line and not line.endswith("(bypassed)"):
            old, new = _values(line)
            change.moved[old] = new
    return traces


class Trace:
    def __init__(self, changes: list[Change]) -> None:
        self._removals: dict[int, tuple[Node, Change]] = {}
        self._moves: dict[int, list[Change]] = defaultdict(list)
        for change in changes:
            # A node that was changed in place is listed both as removed and as made.
            kept = {value for node in change.made for value in node.outputs}
            for node in change.removed:
                if kept.isdisjoint(node.outputs):
                    self._removals.update({value: (node, change) for value in node.outputs})
            for value in change.moved:
                self._moves[value].append(change)

    def removal_of(self, outputs: list[int]) -> tuple[Node, Change] | None:
        return next((self._removals[value] for value in outputs if value in self._removals), None)

    def causes_of(self, node: Node, change: Change) -> set[str]:
        """The rule that removed it and, for a dead node, those that took its users."""
        takers = {move.cause for value in node.outputs for move in self._moves[value]}
        return {change.cause} | (takers if change.cause == "dead-node" else set())

    def has_lost_users_to_another(self, node: Node) -> bool:
        return any(self._moves[value] for value in node.outputs)

    @staticmethod
    def remake_of(node: Node, change: Change) -> Node | None:
        """The node that the change made in its place, if it is plain which that is."""
        target = change.moved.get(node.outputs[0])
        # A store's users may go to a merge of the new store's states.
        if {new.opcode for new in change.made if target in new.outputs} - {node.opcode, "merge"}:
            return None
        gone, made = (
            [other for other in nodes if other.opcode == node.opcode]
            for nodes in (change.removed, change.made)
        )
        return made[0] if len(gone) == len(made) == 1 else None
