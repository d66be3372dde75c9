"""Searches for the order of passes after which a function takes the fewest steps."""

from itertools import permutations
from pathlib import Path

import jlm
import numpy

PASSES = ("inline", "simplify", "licm", "invert-loops")
NUMBERS = numpy.arange(50, dtype=numpy.int32)


def measure(program: jlm.Program, order: tuple[str, ...]) -> tuple[int, int]:
    """The interpreter's steps, which do not depend on the machine, and the result."""
    with program.copy() as copy:
        copy.run(order)
        with copy.interpreter() as interpreter:
            result = interpreter.call("sum_of_squares", NUMBERS, len(NUMBERS))
            return interpreter.steps, result


def search() -> list[tuple[int, tuple[str, ...]]]:
    """Each order with its steps, the best first. The empty one is among them."""
    program = jlm.compile(Path(__file__).with_name("kernels.c"))
    outcomes = {order: measure(program, order) for order in [(), *permutations(PASSES)]}
    assert len({result for _, result in outcomes.values()}) == 1, "an order changes the result"
    return sorted((steps, order) for order, (steps, _) in outcomes.items())


if __name__ == "__main__":
    ranking = search()
    for label, (steps, order) in ("best:", ranking[0]), ("worst:", ranking[-1]):
        print(f"{label:15} {steps:5} steps after {', '.join(order) or 'no pass'}")
    print(f"without passes: {next(steps for steps, order in ranking if not order):5} steps")
