"""Draws array elements, and the arithmetic on them. None of it has undefined behaviour."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from tests.differential.loops.headers import Header

# By the letters that runtime.cpp knows.
ELEMENT_TYPES = {
    "b": "uint8_t",
    "h": "int16_t",
    "w": "uint32_t",
    "q": "uint64_t",
    "f": "float",
    "d": "double",
}
_SIGNED = {"uint32_t": "int32_t", "uint64_t": "int64_t"}


def is_float(kind: str) -> bool:
    return kind in ("float", "double")


@dataclass(frozen=True)
class Array:
    number: int
    letter: str
    row: str  # The length of a row.
    is_flat: bool  # Otherwise it is indexed as an array of arrays.
    # For each dimension, the depth of the loop that usually indexes it.
    habit: tuple[int, ...]

    @property
    def kind(self) -> str:
        return ELEMENT_TYPES[self.letter]

    @property
    def arithmetic(self) -> str:
        """The type that its elements are computed in."""
        return "uint32_t" if self.letter in "bh" else self.kind


@dataclass(frozen=True)
class Scalar:
    name: str
    kind: str


@dataclass
class Scope:
    """What an expression may use."""

    random: Random
    arrays: Sequence[Array]
    oddity: float  # The chance of each unusual choice.
    loops: list[Header] = field(default_factory=list)
    scalars: list[Scalar] = field(default_factory=list)

    def is_odd(self, weight: float = 1) -> bool:
        return self.random.random() < self.oddity * weight

    def element(self, array: Array) -> str:
        indices = [self._index(depth) for depth in array.habit]
        name = f"p{array.number}"
        if array.is_flat or len(indices) == 1:
            flat = indices[0]
            for index in indices[1:]:
                flat = f"({flat}) * {array.row} + {index}"
            return f"AT({array.number}, {name}[{flat}])"
        shape = f"[{array.row}]" * (len(indices) - 1)
        subscripts = "".join(f"[{index}]" for index in indices)
        return f"AT({array.number}, (({array.kind} (*){shape}){name}){subscripts})"

    def value(self, kind: str, depth: int = 2) -> str:
        if depth == 0 or self.random.random() < 0.2:
            return self._leaf(kind)
        a, b = self.value(kind, depth - 1), self.value(kind, depth - 1)
        if self.is_odd(0.5):
            return f"({self.condition()} ? {a} : {b})"
        if self.is_odd():
            return self.random.choice(_unusual_operations(kind, a, b))
        return f"({a} {self.random.choice('++-*' if is_float(kind) else '++-*^')} {b})"

    def condition(self) -> str:
        if self.loops and self.random.random() < 0.35:
            index = self.random.choice(self.loops).index
            return self.random.choice([f"{index} < n1", f"{index} % 3 == 1", "n2 > 4"])
        kind = self.random.choice(self.arrays).arithmetic
        limit = self.random.choice([self._leaf(kind), self._constant(kind)])
        return f"{self._leaf(kind)} {self.random.choice(['<', '>', '<=', '==', '!='])} {limit}"

    def _index(self, depth: int) -> str:
        random = self.random
        if not self.loops:
            return str(random.randint(0, 2))
        usual = depth < len(self.loops) and not self.is_odd(0.5)
        loop = self.loops[depth] if usual else random.choice(self.loops)
        i = loop.index
        if self.is_odd(0.7):
            return random.choice(
                [
                    f"{random.choice([2, 2, 3, 4])} * {i} + {random.randint(0, 3)}",
                    f"{loop.bound} - {i}",
                    f"{i} + {random.choice(self.loops).index}",
                    f"{i} + n{random.randint(0, 2)}",
                    f"{i} + {random.randint(3, 17)}",
                    f"{i} * n2",
                    f"{i} / 2",
                    f"(uint8_t)({i} + 240)",
                    f"((uint32_t){self._leaf('uint32_t')} & 15)" if self.is_odd(0.5) else "1",
                ]
            )
        return f"{i} + {random.randint(1, 2)}" if random.random() < 0.25 else i

    def _leaf(self, kind: str) -> str:
        # A conversion to an integer could be out of range.
        def suits(other: str) -> bool:
            return is_float(kind) or not is_float(other)

        choice = self.random.random()
        scalars = [each for each in self.scalars if suits(each.kind)]
        arrays = [each for each in self.arrays if suits(each.kind)]
        if choice < 0.2 and scalars:
            return f"({kind}){self.random.choice(scalars).name}"
        if choice < 0.87 and arrays:
            return f"({kind}){self.element(self.random.choice(arrays))}"
        if choice < 0.93 and self.loops:
            return f"({kind})({self.random.choice(self.loops).index})"
        return self._constant(kind)

    def _constant(self, kind: str) -> str:
        values = [0.0, 0.25, 0.3, -0.7, 1.0] if is_float(kind) else [0, 1, 3, 5, 100, 40503]
        return f"({kind}){self.random.choice(values)}"


def _unusual_operations(kind: str, a: str, b: str) -> list[str]:
    extremes = [f"MIN({a}, {b})", f"MAX({a}, {b})"]
    if is_float(kind):
        return [*extremes, f"(-{a})", f"({a} / {b})", f"({kind})__builtin_fabs({a})"]
    signed = _SIGNED[kind]
    return [
        *extremes,
        f"({kind})MAX(({signed}){a}, ({signed}){b})",
        f"({a} & {b})",
        f"({a} | {b})",
        f"({a} >> 3)",
        f"({a} << ({b} & 7))",
        f"({kind})(({signed}){a} >> 2)",
        f"({kind})(int8_t){a}",
        f"({a} / 7)",
        f"DIVIDE({a}, {b})",
    ]
