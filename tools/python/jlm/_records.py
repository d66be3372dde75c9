"""What runs, proofs and functions tell, as plain data."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ._jlm import Input, Output

__all__ = ["LoopValue", "Proof", "Remark", "Report", "Row"]


class Row(NamedTuple):
    """One node, as a row of a table."""

    function: str
    id: int
    #: The name of its operation.
    operation: str
    #: That of its first output.
    type: str
    #: The id of the gamma or theta that it is in.
    owner: int | None
    #: The number of gammas and thetas around it.
    depth: int
    loop_depth: int
    num_operands: int
    num_users: int
    place: str | None
    text: str


@dataclass(frozen=True)
class LoopValue:
    """The four ports of a value that a loop carries."""

    #: Its value before the loop.
    input: Input
    #: Its value when an iteration starts.
    pre: Output
    #: Its value when an iteration ends.
    post: Input
    #: Its value after the loop.
    output: Output
    is_invariant: bool


@dataclass(frozen=True)
class Remark:
    """What a pass did, or why it did not."""

    pass_name: str
    kind: Literal["passed", "missed", "analysis"]
    function: str
    #: 'file:line:column', with debug info.
    place: str | None
    text: str


@dataclass(frozen=True)
class Report:
    """What one call of `Program.run` has done."""

    #: All changes, as `bisect_limit` counts them.
    num_changes: int
    #: By the clock.
    seconds: float
    #: For each rule and each pass. A pass counts the changes of the rules that it ran too.
    changes: dict[str, int] = field(repr=False)
    #: The seconds of each pass that has run, added up over the threads.
    times: dict[str, float] = field(repr=False)
    #: Empty unless they were asked for.
    remarks: list[Remark] = field(repr=False)
    #: What `print_before`, `print_after`, `print_changed` and `trace_rules` ask for.
    dumps: str = field(repr=False)
    #: The rule or pass, and the function, of the change that has reached `bisect_limit`.
    last_change: tuple[str, str] | None


@dataclass(frozen=True)
class Proof:
    """What the solver has found out about a rule. It is true only if the rule is proved."""

    rule: str
    #: It is 'tested' where the solver gave up, and 'unchecked' if the rule never applies.
    verdict: Literal["proved", "refuted", "tested", "unchecked"]
    #: The widths of integers and the types of floats for which it is proved.
    widths: list[int]
    float_types: list[str]
    #: Inputs on which the two sides differ.
    counterexample: str | None
    #: Why all or some of it is not proved.
    reason: str

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __str__(self) -> str:
        types = [f"i{width}" for width in self.widths] + self.float_types
        details = f"for {', '.join(types)}" if self else self.counterexample or self.reason
        return f"{self.rule}: {self.verdict}{' ' if self else ': '}{details}"
