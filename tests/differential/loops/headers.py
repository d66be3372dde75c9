"""Draws the header of a `for` loop, in the many ways that programs count."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

COUNTER_TYPES = ("int", "int", "int", "size_t", "size_t", "long", "unsigned")


@dataclass(frozen=True)
class Header:
    text: str
    index: str  # An expression that is never negative, and changes with each iteration.
    bound: str  # The index is at most about this.


def draw_header(
    random: Random, name: str, kind: str, bound: str, outer: Sequence[Header], oddity: float
) -> Header:
    """`kind` is the type of the counter, and `oddity` the chance of an unusual shape."""
    if random.random() >= oddity:
        return Header(f"for ({kind} {name} = 0; {name} < {bound}; {name}++)", name, bound)
    if random.random() < 0.15:
        return _wrapping(random, name, bound)

    i = name
    shapes = [
        f"{i} = 1; {i} < {bound}; {i}++",
        f"{i} = 1; {i} + 1 < {bound}; {i}++",
        f"{i} = 0; {i} <= {bound}; {i}++",
        f"{i} = 0; {i} != {bound}; {i}++",
        f"{i} = 0; {i} < {bound}; {i} += {random.choice([2, 3, 4])}",
        f"{i} = 0; {i} + 1 < {bound}; {i} += 2",
        f"{i} = 0; {i} < {bound}; {i} += 1 + (row & 3)",
        f"{i} = 0; {i} < {bound} && {i} < n1; {i}++",
        f"{i} = {bound}; {i} > 0; {i}--",
        f"{i} = {bound}; {i}-- > 0;",
        f"{i} = 0; {i} < {random.choice([1, 2, 5, 33, 36, 40])}; {i}++",
    ]
    if kind in ("int", "long"):
        shapes += [f"{i} = {bound} - 1; {i} >= 0; {i}--"]
    if outer:
        other = random.choice(outer).index
        shapes += [
            f"{i} = 0; {i} < {other}; {i}++",
            f"{i} = 0; {i} <= {other}; {i}++",
            f"{i} = {other}; {i} < {bound}; {i}++",
            f"{i} = {other} + 1; {i} < {bound}; {i}++",
        ]
    return Header(f"for ({kind} {random.choice(shapes)})", name, bound)


def _wrapping(random: Random, name: str, bound: str) -> Header:
    """A counter that goes past the end of its type in the longer runs."""
    kind = random.choice(["uint8_t", "uint16_t", "uint32_t", "uint64_t"])
    start = f"({kind})-{random.randint(1, 20)}"
    text = f"for ({kind} {name} = {start}; {name} != ({kind})({start} + {bound}); {name}++)"
    index = random.choice([f"({kind})({name} - {start})", f"(uint8_t){name}"])
    return Header(text, index, bound)
