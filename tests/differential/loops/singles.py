"""Draws one function with a single loop of a special shape: a search, a reversal, and the like.

The runtime puts a page that traps right behind the last element that a call touches. So a search
that ends early has a count that reaches into that page, and must not read there.
"""

from random import Random

from tests.differential.loops.expressions import Array, Scalar, Scope, is_float
from tests.differential.loops.headers import COUNTER_TYPES, Header, draw_header


class SingleLoop:
    """Has the parameters and the result of a `Kernel`."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self.size_type = random.choice(COUNTER_TYPES)
        self.may_overlap = random.random() < 0.6
        letters = random.choice(["f", "d", "w", "q", "b", "h", "fd", "wf", "bw", "hq"])
        count = random.randint(2, 4)
        self.arrays = [Array(i, random.choice(letters), "row", True, (0,)) for i in range(count)]
        self._scope = Scope(random, self.arrays, random.choice([0, 0.05, 0.2]))
        self._sum = Scalar("s", random.choice(self.arrays).arithmetic)

        searches = [self._search, self._pointer_search, self._unrolled_search]
        shapes = [*searches, self._reversal, self._shifted, self._checked]
        loop = random.choices(shapes, [6, 2, 1, 1, 3, 2])[0]()
        start = f"uint64_t r = 0; {self._sum.kind} s = 1;"
        result = "HASH(s)" if is_float(self._sum.kind) else "s"
        self.body = "\n  ".join(["", start, *loop, f"return r * 31 + {result};"])[1:]

    def _loop(self) -> Header:
        header = draw_header(self._random, "i", self.size_type, "n0", [], 2 * self._scope.oddity)
        self._scope.loops.append(header)
        return header

    def _at(self, array: Array, index: str) -> str:
        return f"AT({array.number}, p{array.number}[{index}])"

    def _rare(self, array: Array, element: str) -> str:
        """Holds for one element in 30 to 300."""
        if is_float(array.kind):
            return f"{element} {self._random.choice(['> 0.95f', '> 0.99f', '< -0.98f'])}"
        mask = self._random.choice([31, 63, 255])
        return f"({element} & {mask}) == {self._random.randint(8, 31)}"

    def _exit(self, index: str) -> str:
        random, scope = self._random, self._scope
        array = random.choice(self.arrays)
        test = self._rare(array, scope.element(array))
        if scope.is_odd(2):
            test = random.choice(
                [
                    f"{test} && {scope.condition()}",
                    f"{scope.condition()} && {test}",
                    f"{index} == n1",
                    self._rare(array, f"({array.kind}){scope.value(array.arithmetic)}"),
                    "s > 60",
                ]
            )
        kept = scope.value("uint64_t", 1)
        leave = [
            "break;",
            f"return {index};",
            f"{{ r += {index} + 1; break; }}",
            f"{{ r = {kept}; break; }}",
            f"{{ {self._store()} break; }}",
        ]
        return f"if ({test}) {random.choice(leave)}"

    def _store(self) -> str:
        array = self._random.choice(self.arrays[:2])
        return f"{self._scope.element(array)} = {self._scope.value(array.arithmetic, 1)};"

    def _work(self, index: str) -> str:
        random, scope = self._random, self._scope
        value = scope.value(self._sum.kind, 1)
        return random.choice(
            [
                self._store(),
                self._store(),
                f"if ({scope.condition()}) {self._store()}",
                f"s += {value};",
                f"s = MAX(s, {value});",
                f"s = {value};",
                f"if ({scope.condition()}) s = {value};",
                f"if ({scope.condition()}) r = {index};",
                f"r += {scope.condition()};",
            ]
        )

    def _search(self) -> list[str]:
        random, header = self._random, self._loop()
        if random.random() < 0.15:
            self._scope.scalars.append(self._sum)
        statements = [self._exit(header.index) for _ in range(random.choice([1, 1, 1, 2, 3]))]
        statements += [self._work(header.index) for _ in range(random.choice([0, 0, 1, 1, 2]))]
        random.shuffle(statements)
        return [f"{header.text} {{", *statements, "}"]

    def _pointer_search(self) -> list[str]:
        array = self.arrays[0]
        up = f"*p = p0, *end = p0 + n0; p {self._random.choice(['!=', '<'])} end; p++"
        header = self._random.choice([up, up, "*p = p0 + n0; p != p0; p--"])
        test = self._rare(array, "AT(0, p[0])")
        work = self._random.choice(["", "AT(0, p[0]) += 1;", "r += AT(0, p[0]) > 0;"])
        return [f"for ({array.kind} {header}) {{", f"if ({test}) return p - p0;", work, "}"]

    def _unrolled_search(self) -> list[str]:
        """As libstdc++ writes `std::find`."""
        factor, array = self._random.randint(2, 4), self.arrays[0]
        test = self._rare(array, "@")
        tests = [
            f"if ({test.replace('@', self._at(array, f'{factor} * i + {k}'))}) return 8 * i + {k};"
            for k in range(factor)
        ]
        return ["for (long i = 0; i < n0; i++) {", *tests, "}"]

    def _reversal(self) -> list[str]:
        array, kind = self.arrays[0], self.size_type
        low, high = self._at(array, "i"), self._at(array, "j")
        swap = f"{array.kind} t = {low}; {low} = {high}; {high} = t;"
        # Those that go on past the middle undo their work.
        bound = self._random.choice(["n0 / 2", "n0 / 2", "(n0 + 1) / 2", "n0", "MIN(n0, n1)"])
        return self._random.choice(
            [
                [f"for ({kind} i = 0; i < {bound}; i++) {{", f"{kind} j = n0 - 1 - i;", swap, "}"],
                [f"if (n0) for ({kind} i = 0, j = n0 - 1; i < j; i++, j--) {{", swap, "}"],
            ]
        )

    def _shifted(self) -> list[str]:
        """Statements that read and write their neighbours' elements, with a step that may be 1."""
        random = self._random
        step = random.choice(["1", "1", "1", "(row & 1) + 1", "n1 % 3"])

        def near(array: Array) -> str:
            return self._at(array, f"i + {random.choice([0, 0, 1, 1, 2, 5])}")

        statements = []
        for _ in range(random.randint(2, 3)):
            target = random.choice(self.arrays)
            alike = [each for each in self.arrays if each.kind == target.kind]
            terms = [f"({target.arithmetic}){near(random.choice(alike))}" for _ in range(2)]
            guard = f"if ({self._scope.condition()}) " if random.random() < 0.15 else ""
            statements.append(f"{guard}{near(target)} = {' + '.join(terms)};")
        header = f"if (step) for ({self.size_type} i = 0; i < n0; i += step) {{"
        return [f"{self.size_type} step = {step};", header, *statements, "}"]

    def _checked(self) -> list[str]:
        random, scope, header = self._random, self._scope, self._loop()
        kind = f"{random.choice(['', 'u'])}int{random.choice([8, 16, 32, 32, 64])}_t"
        left, right = (f"({kind}){scope.value('uint64_t', 0)}" for _ in range(2))
        operation = random.choice(["add", "sub", "mul"])
        check = f"__builtin_{operation}_overflow({left}, {right}, &t)"
        use = random.choice([f"r += {check};", f"r |= {check};", f"if ({check}) t = 7;"])
        if random.random() < 0.2:
            use = f"if ({check} && (t & 15) == 9) return {header.index};"
        store = f"{scope.element(self.arrays[0])} = t;"
        return [f"{header.text} {{", f"{kind} t;", use, store, "}"]
