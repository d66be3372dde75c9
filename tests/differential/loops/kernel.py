"""Draws one function of loops over arrays."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from tests.differential.loops.expressions import Array, Scalar, Scope, is_float
from tests.differential.loops.headers import COUNTER_TYPES, Header, draw_header

NUM_SIZES = 3  # As in runtime.cpp.
_MAX_LOOPS = 6


class Kernel:
    """A function of arrays `p0`..., sizes `n0`... and a row length, which returns a hash."""

    def __init__(self, random: Random, depth: int) -> None:
        self._random = random
        self._depth = depth
        # Most oddities stop a transformation, so many kernels must have none.
        oddity = random.choice([0, 0.03, 0.1, 0.3] if depth > 1 else [0.05, 0.2, 0.4])
        self.size_type = random.choice(COUNTER_TYPES)
        self.may_overlap = random.random() < 0.8
        self.arrays = self._draw_arrays()
        self._scope = Scope(random, self.arrays, oddity)
        self._outputs = self.arrays[: random.choice([1, 1, 2, len(self.arrays)])]
        self._lines: list[str] = []
        self._num_names = 0
        self._num_loops = 0

        results = [self._declare() for _ in range(random.choice([0, 1, 2] if depth == 1 else [0, 0, 1]))]
        self._loops(results)
        hashes = [f"HASH({each.name})" if is_float(each.kind) else each.name for each in results]
        self._write(f"return {' * 31 + '.join(hashes) or 0};")
        self.body = "\n".join(self._lines)

    def _draw_arrays(self) -> list[Array]:
        random = self._random
        letters = random.choice(["f", "d", "w", "q", "b", "h", "fd", "wf", "bw", "bhw", "wq", "hdq"])
        rows = ["row", "row", "row", "n1", "(n0 + 3)", "(row + 1)", "50"]
        arrays = []
        for number in range(random.randint(2, 4)):
            rank = min(self._depth, random.choice([1, 2, 2, 2, 2, 3]))
            habit = tuple(random.sample(range(self._depth), rank))
            row = random.choice(rows)
            # An array type has no empty rows.
            is_flat = row in ("row", "n1") or random.random() < 0.3
            arrays.append(Array(number, random.choice(letters), row, is_flat, habit))
        return arrays

    def _write(self, line: str) -> None:
        self._lines.append("  " * (len(self._scope.loops) + 1) + line)

    def _name(self, prefix: str) -> str:
        self._num_names += 1
        return f"{prefix}{self._num_names}"

    def _declare(self) -> Scalar:
        scalar = Scalar(self._name("s"), self._random.choice(self.arrays).arithmetic)
        self._write(f"{scalar.kind} {scalar.name} = {self._scope.value(scalar.kind, 0)};")
        return scalar

    def _loops(self, accumulators: list[Scalar]) -> None:
        """One loop, or a few in a row that mostly count alike."""
        random, scope = self._random, self._scope
        level = len(scope.loops)
        kind = random.choice(COUNTER_TYPES) if scope.is_odd() else self.size_type
        bound = f"n{random.randrange(NUM_SIZES) if random.random() < 0.2 else level % NUM_SIZES}"
        header = None
        for _ in range(random.choice([1, 1, 1, 1, 2, 2, 3]) if self._num_loops < _MAX_LOOPS else 1):
            if header is None or scope.is_odd():
                header = draw_header(random, f"i{level}", kind, bound, scope.loops, 2 * scope.oddity)
            if scope.is_odd(0.3):
                self._write(f"if ({scope.condition()})")
            with self._inside(header):
                self._body(accumulators)

    @contextmanager
    def _inside(self, header: Header) -> Iterator[None]:
        self._num_loops += 1
        self._write(f"{header.text} {{")
        self._scope.loops.append(header)
        num_scalars = len(self._scope.scalars)
        yield
        del self._scope.scalars[num_scalars:]
        self._scope.loops.pop()
        self._write("}")

    def _body(self, accumulators: list[Scalar]) -> None:
        random, scope = self._random, self._scope
        if random.random() < 0.2:
            scope.scalars.append(self._declare())
        if len(scope.loops) == self._depth:
            for accumulator in accumulators:
                self._accumulate(accumulator, accumulators)
            for _ in range(random.choice([0, 0, 1] if accumulators else [1, 1, 2, 3])):
                self._store()
            return

        if random.random() < 0.2:
            self._store()
        own = [self._declare() for _ in range(random.choice([0, 0, 1, 1, 2]))]
        self._loops(own + [each for each in accumulators if random.random() < 0.7])
        for accumulator in own:
            scope.scalars.append(accumulator)
            self._store(accumulator)
        if random.random() < 0.15:
            self._store()

    def _accumulate(self, target: Scalar, accumulators: list[Scalar]) -> None:
        random, scope = self._random, self._scope
        s, value = target.name, scope.value(target.kind)
        index = f"({target.kind})({scope.loops[-1].index})"
        other = random.choice(accumulators)
        updates = [
            f"{s} += {value};",
            f"{s} -= {value};",
            f"{s} *= {value};" if is_float(target.kind) else f"{s} ^= {value};",
            f"{s} = MIN({s}, {value});",
            f"{s} = MAX({value}, {s});",
            f"{s} = {s} * ({target.kind}){0.5 if is_float(target.kind) else 3} + {value};",
            f"if ({scope.condition()}) {s} += {value};",
            f"if ({scope.condition()}) {s} = {random.choice([index, value])};",
            f"{s} = {value};",
            f"{s} += {random.randint(1, 3)};",
            f"{{ {target.kind} v = {value}; if (v {random.choice(['<', '<=', '>'])} {s})"
            f" {{ {s} = v; {other.name} = {scope.loops[-1].index}; }} }}",
        ]
        # Its earlier value may be used too, as in a recurrence or a prefix sum.
        if random.random() < 0.1:
            self._store(target)
        self._write(updates[0] if random.random() < 0.4 else random.choice(updates))
        if random.random() < 0.15:
            scope.scalars.append(target)

    def _store(self, source: Scalar | None = None) -> None:
        random, scope = self._random, self._scope
        array = random.choice(self._outputs)
        kind, element = array.arithmetic, scope.element(array)
        value = scope.value(kind, 1 if source else 2)
        if source:
            # Whatever its type, it must reach memory.
            exact = is_float(kind) or not is_float(source.kind)
            bits = source.name if exact else f"HASH({source.name})"
            value = f"({kind}){bits}" if random.random() < 0.6 else f"({kind}){bits} + {value}"
        if random.random() < 0.4:
            value = f"({kind}){element} + {value}"
        statement = f"{element} = {value};"
        if scope.is_odd() or random.random() < 0.05:
            statement = f"if ({scope.condition()}) {statement}"
            if random.random() < 0.3:
                statement += f" else {scope.element(array)} = {scope.value(kind, 1)};"
        self._write(statement)
