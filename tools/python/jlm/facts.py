"""The answers of `jlm.analysis`. A fact says nothing of a value that is poison."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from ._jlm import Call, Function, Node, Output


@dataclass(frozen=True)
class IntegerFacts:
    """The range of an integer in both readings of its bits, and masks of the known bits."""

    signed_min: int
    signed_max: int
    unsigned_min: int
    unsigned_max: int
    known_zeros: int
    known_ones: int


@dataclass(frozen=True)
class PointerFacts:
    """What is known of an address."""

    is_non_null: bool
    alignment: int


@dataclass(frozen=True)
class FloatFacts:
    """The classes that a float may be in. Neither -0 nor a NaN is below zero."""

    may_be_nan: bool
    may_be_infinite: bool
    may_be_zero: bool
    may_be_below_zero: bool
    may_be_above_zero: bool


@dataclass(frozen=True)
class Provenance:
    """Where a value comes from: a root, the loads that lead on from it, and an addend."""

    kind: Literal["unknown", "undefined", "constant", "argument", "global", "local"]
    #: The root is the parameter at this position, the global of this name, or this object.
    argument: int | None
    symbol: str | None
    local: Output | None
    #: The offset of each load.
    path: list[int]
    #: Without a path, the first byte of the root that it is.
    offset: int
    addend: int
    #: Such as 'bytes 8..15 at argument 0'.
    text: str


@dataclass(frozen=True)
class TripCount:
    """How often the body of a loop runs."""

    constant: int | None
    at_most: int | None
    #: Whether `steps.make_trip_count` can compute it.
    is_known_on_entry: bool
    #: Whether a bound on it is known on entry.
    ends: bool
    #: The average in a profile.
    profiled: float | None


@dataclass(frozen=True)
class LoopCounter:
    """An induction variable with a constant step."""

    start: Output
    #: Its value after the step.
    next: Output
    #: For a pointer, in bytes.
    step: int


@dataclass(frozen=True)
class Reduction:
    """A loop value that only gathers terms, in a way that allows any order."""

    #: Such as 'add' or 'llvm.smax'.
    operation: str
    #: The nodes that take the terms.
    steps: list[Node]


@dataclass(frozen=True)
class Recurrence:
    """A value that is `start + step * n` in iteration `n`."""

    #: For an address, the one from outside the loop that it is derived from.
    base: Output | None
    #: None unless it is a constant. For an address, in bytes.
    step: int | None
    #: As LLVM writes it, such as '{%a.0 + 8, +, 4 * %n.1}'.
    text: str


@dataclass(frozen=True)
class Dependence:
    """Two accesses, of which one is a store, may touch one byte: the source, and later the sink."""

    source: Node
    sink: Node
    #: For each loop around both, from the outermost: '<' if the source runs in an earlier
    #: iteration than the sink, '=' in the same, and '>' in a later one.
    directions: str


@dataclass(frozen=True)
class Dependences:
    """What orders the iterations of a nest."""

    #: None if the nest cannot be analysed.
    all: list[Dependence] | None
    #: There are no others if so many tests pass before the nest, such as that arrays are apart.
    num_checks: int
    why_not: str | None


@dataclass(frozen=True)
class PointsTo:
    """The objects that a node may touch, by the names that dumps give them."""

    touched: list[str]
    written: list[str]
    #: The same for objects that code outside the module can get at.
    touches_exposed: bool
    writes_exposed: bool


@dataclass(frozen=True)
class Access:
    """What a node may do through one of its operands."""

    pointer: Output
    #: In bytes. None stands for any byte of the object.
    size: int | None
    reads: bool
    writes: bool
    frees: bool


@dataclass(frozen=True)
class Footprint:
    """What a node may do to memory."""

    accesses: list[Access]
    reads_escaped: bool
    writes_escaped: bool
    may_set_errno: bool
    is_observable: bool


@dataclass(frozen=True)
class Alias:
    """Whether a store writes where a load reads."""

    verdict: Literal["no", "may", "must"]
    #: What shows a 'no': 'offsets', 'objects', 'types', 'scopes', 'restrict' or 'points-to'.
    reason: str | None


@dataclass(frozen=True)
class AddressFlow:
    """The nodes that get an address, or something that is computed from it."""

    #: Loads, stores and lifetime markers.
    accesses: list[Node]
    #: Calls that give it to their callee.
    receivers: list[Node]
    #: After one of these, code that was not given the address may have it.
    captures: list[Node]
    #: The receivers that may end the life of the object.
    frees: list[Node]
    is_returned: bool


@dataclass(frozen=True)
class Frequency:
    """How often a region runs, by branch weights or else by heuristics."""

    #: For one entry of its function.
    per_entry: float
    #: For one run of the region around it: the probability of an arm, or a trip count.
    relative: float
    #: The rest is what a profile says.
    count: float | None
    is_hot: bool
    is_cold: bool


@dataclass(frozen=True)
class Cost:
    """What a node costs, roughly."""

    #: In instructions.
    size: int
    #: An addition takes about 1.
    work: float
    #: In cycles.
    latency: float


@dataclass(frozen=True)
class Calls:
    """A function's place in the call graph."""

    callees: list[Function]
    callers: list[Function]
    #: The direct calls to it.
    call_sites: list[Call]
    #: Its own calls through a pointer, and its inline assembly.
    indirect_calls: list[Call]
    is_address_taken: bool
    may_have_unknown_callers: bool
    #: Functions that share a component are mutually recursive.
    component: int
    #: How often it is entered, if outside code enters each function once that it can.
    entry_frequency: float
