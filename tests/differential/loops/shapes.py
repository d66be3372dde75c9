"""Draws nests of the classic shapes: triangles, bands, sweeps, stencils over time, and products.

Random subscripts would mostly forbid every move, so these start from a known kernel and vary it.
"""

from collections.abc import Callable
from random import Random

from tests.differential.loops.expressions import Array

_NUM_ARRAYS = 3

# A table of row pointers lies beside a page that traps, and holds only the entries that the probe
# used. Some calls get rows in another order, or the same row twice.
PRELUDE = """\
#include <math.h>
#include <sys/mman.h>

enum { MaxRows = 128, TablePage = 1 << 16 };
static long leastRow[3], mostRow[3];

__attribute__((optnone)) static long use_row(int array, long index) {
  leastRow[array] = MIN(leastRow[array], index);
  mostRow[array] = MAX(mostRow[array], index);
  return index & (MaxRows - 1);
}

__attribute__((optnone))
static void *rows(int array, void *first, long bytes, long salt, int isProbe) {
  static char *pages[3];
  if (!pages[array]) {
    pages[array] = mmap(0, 3 * TablePage, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    pages[array] += TablePage;
    mprotect(pages[array], TablePage, PROT_READ | PROT_WRITE);
  }
  const long low = isProbe ? 0 : leastRow[array], high = isProbe ? MaxRows - 1 : mostRow[array];
  char **table = salt & 1 ? (char **)(pages[array] + TablePage) - high - 1
                          : (char **)pages[array] - low;
  for (long i = low; i <= high; i++)
    table[i] = (char *)first + bytes * (salt % 7 == 3 ? i ^ 1 : salt % 7 == 5 && i == 4 ? 2 : i);
  leastRow[array] = MaxRows;
  mostRow[array] = -1;
  return table;
}
"""


class ShapedNest:
    """A function with the signature of a `Kernel`."""

    def __init__(self, random: Random) -> None:
        self._random = random
        letter = random.choice("ddfwq")
        self.arrays = [Array(i, letter, "row", True, (0, 1)) for i in range(_NUM_ARRAYS)]
        self.size_type = random.choice(["int", "int", "long", "size_t"])
        self.may_overlap = random.random() < 0.7
        self._kind = self.arrays[0].kind
        # Counters that go down, or below 0, need a sign.
        self._signed = "long" if self.size_type == "size_t" else self.size_type
        has_tables = random.random() < 0.25
        self._tables = [i for i in range(_NUM_ARRAYS) if has_tables and random.random() < 0.7]
        self._rotating: list[int] = []
        shapes: list[Callable[[], str]] = [
            *(self._product, self._product, self._factorization, self._factorization),
            *(self._stencil, self._stencil, self._sweep, self._band, self._paths),
            *(self._tiled_by_hand, self._intervals, self._uncounted, self._swapping_stencil),
        ]
        tables = "".join(
            f"  {self._kind} **t{i} ="
            f" rows({i}, (void *)p{i}, row * sizeof *p{i}, n0 + n1 + n2, IS_PROBE);\n"
            for i in self._tables
        )
        self.body = (
            f"{tables}  {self._kind} total = 0;\n{random.choice(shapes)()}\n  return HASH(total);"
        )

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _at(self, array: int, row: str, column: str) -> str:
        if array in self._rotating:
            return f"AT(number{array}, now{array}[({row}) * row + {column}])"
        if array in self._tables:
            return f"AT({array}, t{array}[ROW({array}, {row})][{column}])"
        return f"AT({array}, p{array}[({row}) * row + {column}])"

    def _either_way(self, array: int, one: str, other: str) -> str:
        return self._at(array, other, one) if self._chance(0.3) else self._at(array, one, other)

    def _for(self, name: str, first: str, end: str) -> str:
        if self._chance(0.06):
            s = self._signed
            return f"for ({s} {name} = ({s})({end}) - 1; {name} >= ({s})({first}); {name}--)"
        return f"for ({self.size_type} {name} = {first}; {name} < {end}; {name}++)"

    def _mixed(self, a: str, b: str) -> str:
        """Every value counts, and so does the order of the two."""
        if self._kind in ("float", "double"):
            return f"({a} * ({self._kind})0.5 + {b} * ({self._kind})0.25)"
        return f"({a} * 3 + {b})"

    def _sum(self, target: str, header: str, term: str, then: str = "") -> str:
        """Adds up in memory, or in a variable."""
        start = self._random.choice(["0", target])
        if self._chance(0.5):
            first = f"{target} = 0;" if start == "0" else ""
            after = f"{target} = {self._mixed(target, then)};" if then else ""
            return f"{{ {first} {header} {target} += {term}; {after} }}"
        last = self._mixed("s", then) if then else "s"
        extra = "total += s;" if self._chance(0.1) else ""
        return f"{{ {self._kind} s = {start}; {header} s += {term}; {target} = {last}; {extra} }}"

    def _product(self) -> str:
        choice = self._random.choice
        j = self._for(
            "j",
            *choice([("0", "n1")] * 4 + [("0", "i"), ("0", "i + 1"), ("i", "n0"), ("i + 1", "n1")]),
        )
        k = self._for(
            "k", *choice([("0", "n2")] * 4 + [("0", "i"), ("i + 1", "n0"), ("0", "MIN(i, n2)")])
        )
        right = choice([2, 2, 2, 1, 0])
        term = f"{self._either_way(1, 'i', 'k')} * {self._either_way(right, 'k', 'j')}"
        if self._chance(0.2):
            term += f" + {self._either_way(1, 'k', 'j')}"
        target, i = self._either_way(0, "i", "j"), self._for("i", "0", "n0")
        if self._chance(0.3):
            return f"{i} {{ {j} {target} *= 3; {k} {j} {target} += {term}; }}"
        then = choice(["", "", self._at(1, "i", "0")])
        if self._kind == "double" and self._chance(0.1):
            then = f"log({self._at(1, 'i', 'j')})"
        return f"{i} {j} {self._sum(target, k, term, then)}"

    def _factorization(self) -> str:
        def part(first: str, end: str, depth: str, then: str) -> str:
            right = self._either_way(self._random.choice([0, 0, 0, 1]), "k", "j")
            term = f"{self._at(0, 'i', 'k')} * {right}"
            body = self._sum(self._at(0, "i", "j"), self._for("k", "0", depth), term, then)
            return f"{self._for('j', first, end)} {body}"

        square = f"{self._at(0, 'i', 'k')} * {self._at(0, 'i', 'k')}"
        rest = self._random.choice(
            [
                "",
                part("i", "n0", "i", ""),
                self._sum(self._at(0, "i", "i"), self._for("k", "0", "i"), square, "1"),
            ]
        )
        return (
            f"{self._for('i', '0', 'n0')} {{ {part('0', 'i', 'j', self._at(0, 'j', 'j'))} {rest} }}"
        )

    def _neighbours(self, array: int, rank: int) -> str:
        def one() -> str:
            i, j, k = (f"{name} + {self._random.choice([0, 1, 1, 2])}" for name in "ijk")
            return self._at(array, "0" if rank == 1 else i, f"({k}) * 15 + {j}" if rank == 3 else j)

        value = one()
        for _ in range(self._random.randint(1, 3)):
            value = self._mixed(value, one())
        return value

    def _pass_over(self, target: int, source: int, rank: int) -> str:
        def over(name: str, size: str) -> str:
            return self._for(
                name,
                self._random.choice(["0"] * 5 + ["1"]),
                self._random.choice([size] * 8 + ["n2"]),
            )

        loops = {
            1: [("j", "n1")],
            2: [("i", "n0"), ("j", "n1")],
            3: [("i", "n0"), ("k", "3"), ("j", "n1")],
        }
        place = self._at(
            target, "0" if rank == 1 else "i + 1", "(k + 1) * 15 + j + 1" if rank == 3 else "j + 1"
        )
        statement = f"{place} = {self._neighbours(source, rank)};"
        if self._chance(0.1):
            statement = f"if ({place} > {self._neighbours(source, rank)}) {statement}"
        return " ".join([*(over(*loop) for loop in loops[rank]), statement])

    def _stencil(self) -> str:
        rank = self._random.choice([1, 2, 2, 2, 3])
        pairs = self._random.choice(
            [[(1, 0), (0, 1)], [(1, 0), (0, 1)], [(0, 0)], [(1, 0), (2, 0), (0, 1)]]
        )
        parts = [self._pass_over(target, source, rank) for target, source in pairs]
        if self._chance(0.3):
            edge = f"{self._for('j', '0', 'n1')} {self._at(1, '0', 'j + 1')} = t;"
            parts.insert(self._random.randint(0, len(parts)), edge)
        return f"{self._for('t', '0', 'n2')} {{ {' '.join(parts)} }}"

    def _swapping_stencil(self) -> str:
        """Its two or three arrays move on by one place after each step."""
        self._rotating = list(range(self._random.choice([2, 2, 3])))
        last = self._rotating[-1]
        step = self._pass_over(last, last - 1, self._random.choice([1, 2, 2]))
        starts = "".join(
            f"int number{i} = {i}; {self._kind} *now{i} = p{i}; " for i in self._rotating
        )
        for name, kind in (("number", "int"), ("now", f"{self._kind} *")):
            moves = "".join(f"{name}{i} = {name}{i + 1}; " for i in range(last))
            step += f" {{ {kind} first = {name}0; {moves}{name}{last} = first; }}"
        return f"{starts}{self._for('t', '0', 'n2')} {{ {step} }}"

    def _sweep(self) -> str:
        if self._chance(0.5):
            return self._pass_over(0, 0, 2)
        diagonal = f"{self._at(0, 'i', 'j')} * {self._at(1, 'i', 'j')}"
        best = f"MAX(left, {self._at(0, 'i', 'j + 1')}) + {diagonal}"
        inner = f"{self._for('j', '0', 'n1')} {self._at(0, 'i + 1', 'j + 1')} = left = {best};"
        return f"{self._for('i', '0', 'n0')} {{ {self._kind} left = 1; {inner} }}"

    def _band(self) -> str:
        s = self._signed
        reach = self._random.choice([f"({s})n2", "2", "5"])
        first = self._random.choice([f"MAX(0, i - {reach})", f"MAX(i - {reach}, 0)", "0"])
        end = self._random.choice([f"MIN(({s})n1, i + {reach} + 1)", f"MIN(i + {reach}, ({s})n1)"])
        band = f"for ({s} k = {first}; k {self._random.choice(['<', '<', '<='])} {end}; k++)"
        if self._chance(0.2):
            band = f"for ({s} k = {end}; k >= {first}; k--)"
        outer = f"for ({s} i = 0; i < ({s})n0; i++)"
        if self._chance(0.4):
            term = f"{self._at(1, 'i', 'k')} * {self._at(2, '0', 'k')}"
            return f"{outer} {self._sum(self._at(0, '0', 'i'), band, term)}"
        right = self._either_way(self._random.choice([0, 2, 2]), "k", "j")
        term = f"{self._at(1, 'i', 'k')} * {right}"
        return f"{outer} {self._for('j', '0', 'n1')} {self._sum(self._at(0, 'i', 'j'), band, term)}"

    def _tiled_by_hand(self) -> str:
        width, kind = self._random.choice([3, 4, 8]), self.size_type
        tiles = " ".join(
            f"for ({kind} {x}0 = 0; {x}0 < {n}; {x}0 += {width})"
            for x, n in (("i", "n0"), ("j", "n1"))
        )
        points = " ".join(
            self._for(x, f"{x}0", f"MIN({x}0 + {width}, {n})")
            for x, n in (("i", "n0"), ("j", "n1"))
        )
        source = self._at(self._random.choice([0, 1, 1]), "j", "i")
        value = self._mixed(source, self._at(2, "i", "j"))
        return f"{tiles} {points} {self._at(0, 'i', 'j')} = {value};"

    def _paths(self) -> str:
        end = self._random.choice(["n0", "n0", "n1"])
        column, row = self._random.choice([("k", "k")] * 3 + [("k", "k - 1"), ("k - 1", "k - 1")])
        loops = self._for("k", "0" if row == "k" else "1", "n0")
        loops += f" {self._for('i', '0', end)} {self._for('j', '0', end)}"
        here, via = self._at(0, "i", "j"), f"{self._at(0, 'i', column)} + {self._at(0, row, 'j')}"
        if self._chance(0.15):
            via += f" + {self._at(0, 'k', 'j')}"
        updates = [
            f"{here} = MIN({here}, {via});",
            f"if ({via} < {here}) {here} = {via};",
            f"{here} = {self._mixed(here, f'({via})')};",
        ]
        return f"{loops} {self._random.choice(updates)}"

    def _intervals(self) -> str:
        s, here = self._signed, self._at(0, "i", "j")
        split = f"{here} = MAX({here}, {self._at(0, 'i', 'k')} + {self._at(0, 'k + 1', 'j')});"
        before = (
            f"{here} = {self._mixed(here, self._at(0, 'i + 1', 'j - 1'))};"
            if self._chance(0.5)
            else ""
        )
        return (
            f"for ({s} i = ({s})n0 - 1; i >= 0; i--) for ({s} j = i + 1; j < ({s})n0; j++)"
            f" {{ {before} for ({s} k = i + {self._random.randint(0, 1)}; k < j; k++) {split} }}"
        )

    def _uncounted(self) -> str:
        """An inner loop that ends by what it computes or reads."""
        here, element = self._at(0, "i", "j"), self._either_way(
            self._random.choice([0, 1, 1]), "i", "k"
        )
        term = self._random.choice([element, self._at(2, "i", "j"), "k"])
        goes_on = self._random.choice([f"s != {self._at(1, 'j', 'i')}", f"{element} != 0", "s < 3"])
        inner = f"for (; k < n2 && {goes_on}; k++) s = {self._mixed('s', term)};"
        if self._chance(0.3):
            inner = f"if ({self._at(2, 'i', 'j')} > 1) {inner}"
        extra = "total += s;" if self._chance(0.1) else ""
        return (
            f"{self._for('i', '0', 'n0')} {self._for('j', '0', 'n1')}"
            f" {{ {self._kind} s = {here}; {self.size_type} k = 0;"
            f" {inner} {here} = s + k; {extra} }}"
        )
