"""What a node does, as values that can be compared, hashed and matched.

    match node.operation:
        case ops.Binary("mul"): ...
        case ops.Constant(value=0): ...
"""

from __future__ import annotations

from dataclasses import dataclass, fields

from ._jlm import FunctionType, Type


@dataclass(frozen=True)
class Operation:
    """Any operation. One without a class of its own, such as 'select', is only this."""

    #: LLVM's name for it, where there is one.
    name: str

    def __post_init__(self) -> None:
        # All nodes that do the same share one instance, so nothing in it may be changed.
        for each in fields(self):
            if isinstance(value := getattr(self, each.name), list):
                object.__setattr__(self, each.name, tuple(value))


@dataclass(frozen=True)
class Binary(Operation):
    """Arithmetic, such as 'add' or 'fmul'."""

    type: Type


@dataclass(frozen=True)
class Compare(Operation):
    """An 'icmp' or an 'fcmp'."""

    #: Such as 'slt' or 'oeq'.
    relation: str
    operand_type: Type


@dataclass(frozen=True)
class Cast(Operation):
    """A conversion, such as 'zext'."""

    source: Type
    target: Type


@dataclass(frozen=True)
class Constant(Operation):
    """An integer or a float."""

    #: An integer is read with a sign, unless it has one bit.
    value: int | float
    type: Type


@dataclass(frozen=True)
class Address(Operation):
    """The address of a function or a global."""

    symbol: str


@dataclass(frozen=True)
class Load(Operation):
    """Reads memory."""

    type: Type
    alignment: int
    is_volatile: bool


@dataclass(frozen=True)
class Store(Operation):
    """Writes memory."""

    type: Type
    alignment: int
    is_volatile: bool


@dataclass(frozen=True)
class GetElementPtr(Operation):
    """Address arithmetic. Its operands are the base, and then the indices."""

    element_type: Type


@dataclass(frozen=True)
class Alloca(Operation):
    """An object in the function's frame."""

    type: Type
    alignment: int


@dataclass(frozen=True)
class Call(Operation):
    """A call, with what it may do."""

    type: FunctionType
    reads_memory: bool
    writes_memory: bool
    may_unwind: bool
    #: It may do I/O, synchronize, unwind or fail to return.
    is_observable: bool
    has_landing_pad: bool


@dataclass(frozen=True)
class Branch(Operation):
    """A 'gamma', or a 'theta', whose arm 0 repeats and whose arm 1 leaves."""

    #: Values of the predicate, each with its arm.
    cases: tuple[tuple[int, int], ...]
    default_arm: int | None


@dataclass(frozen=True)
class Element(Operation):
    """An 'extractvalue' or an 'insertvalue'."""

    path: tuple[int, ...]


@dataclass(frozen=True)
class Shuffle(Operation):
    """Picks lanes from two vectors."""

    #: A negative entry gives poison.
    mask: tuple[int, ...]


@dataclass(frozen=True)
class Atomic(Operation):
    """An atomic access or a fence."""

    #: 'load', 'store', 'atomicrmw', 'cmpxchg' or 'fence'.
    kind: str
    ordering: str
    #: What an 'atomicrmw' computes, such as 'add'.
    modification: str
