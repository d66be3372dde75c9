"""Programs in the shapes that generated code takes, at any size.

Each shape yields the lines of a C or C++ program that prints a checksum. Values come from a
volatile variable, so an optimizer cannot fold the shape away.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

Lines = Iterator[str]

_PROLOGUE = """\
#include <stdio.h>
static volatile unsigned opaque_zero;
static unsigned checksum;
__attribute__((noinline)) static unsigned input(unsigned x) { return x + opaque_zero; }
__attribute__((noinline)) static void record(unsigned x) { checksum = checksum * 31 + x; }
"""

# Runs the shape with inputs from zero to just past its size.
_MAIN = """\
int main(void) {{
  for (unsigned i = 0; i <= 8; i++)
    record(shape(input(i * {size} / 7)));
  printf("%u\\n", checksum);
}}
"""

_THROWING_PROLOGUE = """\
struct Guard {
  unsigned id;
  __attribute__((noinline)) ~Guard() { record(id); }
};
__attribute__((noinline)) static void may_throw(unsigned x, unsigned i) { if (x == i) throw i; }
void calls(unsigned x);
unsigned shape(unsigned x) {
  try { calls(x); } catch (unsigned thrown) { return thrown; }
  return 0;
}
"""


@dataclass(frozen=True)
class Shape:
    name: str
    full_size: int
    lines: Callable[[int], Lines]  # Defines `unsigned shape(unsigned x)` at a size.
    suffix: str = ".c"
    ssa: bool = False  # Whether mem2reg runs first, which turns locals into values and phis.
    flags: tuple[str, ...] = ()

    def write_source(self, size: int, path: Path) -> None:
        # Line by line, since this process's peak memory is a floor under what it measures.
        with path.open("w") as source:
            source.write(_PROLOGUE)
            source.writelines(f"{line}\n" for line in self.lines(size))
            source.write(_MAIN.format(size=size))


def _early_returns(size: int) -> Lines:
    yield "unsigned shape(unsigned x) {"
    for i in range(size):
        yield f"  if (input({i}) == x) return x * {i} + 1;"
    yield "  return 0;\n}"


def _decided_branches(size: int) -> Lines:
    """Once one step fails, all later tests are decided."""
    yield "unsigned shape(unsigned x) {\n  _Bool ok = 1;"
    for i in range(size):
        yield f"  ok = ok && input({i}) != x;"
    yield "  return ok;\n}"


def _throwing_calls(size: int) -> Lines:
    """Each call has a cleanup of its own, and all cleanups meet at one resume."""
    yield _THROWING_PROLOGUE
    yield "void calls(unsigned x) {"
    for i in range(size):
        yield f"  {{ Guard guard{{{i}}}; may_throw(x, {i}); }}"
    yield "}"


def _chained_cleanups(size: int) -> Lines:
    """All guards stay alive, so each cleanup goes on into the one before."""
    yield _THROWING_PROLOGUE
    yield "void calls(unsigned x) {"
    for i in range(size):
        yield f"  Guard guard{i}{{{i}}}; may_throw(x, {i});"
    yield "}"


def _switch_in_loop(size: int) -> Lines:
    yield "unsigned shape(unsigned x) {\n  unsigned a = x, b = 1;"
    yield f"  for (unsigned step = 0; step < 1000; step++) switch (input(a + step) % {size}) {{"
    endings = ["break;", "break;", "continue;", "// falls through", "if (b == x) return a; break;"]
    for i in range(size):
        yield f"    case {i}: a = a * 3 + {i}; b ^= a; {endings[i % len(endings)]}"
    yield "  }\n  return a + b;\n}"


def _state_machine(size: int) -> Lines:
    """Jumps to random states make one irreducible loop of nearly everything."""
    random = Random(size)
    yield "unsigned shape(unsigned x) {\n  unsigned a = x, b = 1, fuel = 10000;"
    for i in range(size):
        yield f"state{i}: a = a * 5 + {i}; if (--fuel == 0) return a + b;"
        yield f"  if (input(a) & 64) {{ b += a; goto state{random.randrange(size)}; }}"
    yield "  goto state0;\n}"


def _stores(size: int) -> Lines:
    """Some stores overwrite earlier ones, and some go through a pointer that may alias."""
    cells = size // 2
    yield f"unsigned cells[{cells}];"
    yield "__attribute__((noinline)) void fill(unsigned *other, unsigned x) {"
    for i in range(size):
        target = f"other[{i % 7}]" if i % 16 == 15 else f"cells[{i * 7 % cells}]"
        yield f"  {target} = x + {i};"
    yield "}"
    yield "unsigned shape(unsigned x) {\n  fill(cells + input(3), x);"
    yield f"  for (unsigned i = 0; i < {cells}; i++) record(cells[i]);\n  return x;\n}}"


def _use_values(size: int) -> Lines:
    for i in range(size):
        yield f"  record(v{i});"
    yield "  return x;\n}"


def _live_values(size: int) -> Lines:
    """Every value is live across every branch, and each branch changes one of them."""
    yield "unsigned shape(unsigned x) {"
    for i in range(size):
        yield f"  unsigned v{i} = input(x + {i});"
    for i in range(size):
        yield f"  if (input({i}) < x) v{i} += v{(i * 7 + 1) % size};"
    yield from _use_values(size)


def _values_between_returns(size: int) -> Lines:
    """Each value is defined one early return deeper than the last, and all are used at the end."""
    yield "unsigned shape(unsigned x) {"
    # Declared in one go, so that all returns share one cleanup that ends the lifetimes.
    yield f"  unsigned {', '.join(f'v{i}' for i in range(size))};"
    for i in range(size):
        yield f"  v{i} = input({i}); if (v{i} == x) return {i};"
    yield from _use_values(size)


def _scopes_between_returns(size: int) -> Lines:
    """Each value is declared where it is defined, so clang chains the ends of their lifetimes."""
    yield "unsigned shape(unsigned x) {"
    for i in range(size):
        yield f"  unsigned v{i} = input({i}); if (v{i} == x) return {i};"
    yield from _use_values(size)


def _nested_loops(size: int) -> Lines:
    yield "unsigned shape(unsigned x) {\n  unsigned sum = x;"
    for i in range(size):
        trips = 2 if i % (size // 4) == 0 else 1
        yield f"  for (unsigned i{i} = 0; i{i} < input({trips}); i{i}++) {{ sum += {i};"
    yield f"  sum = sum * 3 + {' + '.join(f'i{i}' for i in range(size))};"
    yield "}" * size
    yield "  return sum;\n}"


def _functions(size: int) -> Lines:
    """Each function calls the one before, so the call graph is as deep as it is large."""
    yield "unsigned f0(unsigned x) { return x; }"
    for i in range(1, size):
        yield f"unsigned f{i}(unsigned x) {{ return x % 64 ? f{i - 1}(x + 1) * 3 : x + {i}; }}"
    yield f"unsigned shape(unsigned x) {{ return f{size - 1}(x); }}"


def _byte_initializer(size: int) -> Lines:
    random = Random(size)
    line_bytes = 100
    yield "const char bytes[] ="
    for _ in range(size // line_bytes):
        yield f'  "{random.randbytes(line_bytes // 2).hex()}"'
    yield f";\nunsigned shape(unsigned x) {{ return bytes[x % {size}]; }}"


def _table_initializer(size: int) -> Lines:
    """Unlike bytes, rows with pointers are one constant each, and depend on other globals."""
    row_bytes, targets = 16, 100
    rows = size // row_bytes
    yield f"unsigned {', '.join(f'target{i} = {i}' for i in range(targets))};"
    yield "const struct { unsigned long key; unsigned *target; } table[] = {"
    for i in range(rows):
        yield f"  {{{i}, &target{i % targets}}},"
    yield "};"
    yield f"unsigned shape(unsigned x) {{ x %= {rows}; return table[x].key + *table[x].target; }}"


def _many_nests(size: int) -> Lines:
    yield "unsigned a[64][64], b[64][64];\nunsigned shape(unsigned x) {\n  int n = x % 64;"
    for i in range(size):
        yield "  for (int i = 0; i < n; i++) for (int j = 0; j < n; j++)"
        yield f"    {'ab'[i % 2]}[j][i] += {'ba'[i % 2]}[j][i] * {i + 3} + 1;"
    yield "  return a[1][2];\n}"


def _awaits(size: int) -> Lines:
    yield """\
#include <coroutine>
struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};
static Task steps(unsigned x) {"""
    for i in range(size):
        yield f"  x = x * 3 + input({i});\n  record(x);\n  co_await std::suspend_always{{}};"
    yield """\
}
unsigned shape(unsigned x) {
  Task task = steps(x);
  while (!task.handle.done()) task.handle.resume();
  task.handle.destroy();
  return x;
}"""


def _map_of_strings(size: int) -> Lines:
    yield "#include <map>\n#include <string>\nconst std::map<std::string, std::string> table = {"
    for i in range(size):
        yield f'  {{"key {i}", "a value that is too long for a short string {i}"}},'
    yield '};\nunsigned shape(unsigned x) { return table.count("key " + std::to_string(x)); }'


def _three_way_comparison(size: int) -> Lines:
    yield "#include <compare>\nstruct Record {"
    for i in range(size):
        yield f"  {('int', 'unsigned char', 'long')[i % 3]} member{i};"
    yield "  auto operator<=>(const Record &) const = default;\n};\nRecord left, right;"
    yield f"unsigned shape(unsigned x) {{ left.member{size - 1} = x; return left > right; }}"


SHAPES = [
    Shape("early-returns", 20_000, _early_returns),
    Shape("decided-branches", 20_000, _decided_branches),
    Shape("throwing-calls", 20_000, _throwing_calls, suffix=".cpp"),
    Shape("chained-cleanups", 20_000, _chained_cleanups, suffix=".cpp"),
    Shape("switch-in-loop", 20_000, _switch_in_loop),
    Shape("state-machine", 5_000, _state_machine),
    Shape("state-machine-ssa", 5_000, _state_machine, ssa=True),
    Shape("stores", 200_000, _stores),
    Shape("live-values", 5_000, _live_values),
    Shape("live-values-ssa", 5_000, _live_values, ssa=True),
    Shape("values-between-returns", 5_000, _values_between_returns),
    Shape("values-between-returns-ssa", 5_000, _values_between_returns, ssa=True),
    Shape("scopes-between-returns", 5_000, _scopes_between_returns),
    Shape("nested-loops", 200, _nested_loops),
    Shape("functions", 50_000, _functions),
    Shape("byte-initializer", 10_000_000, _byte_initializer),
    Shape("table-initializer", 10_000_000, _table_initializer),
    Shape("many-nests", 1_600, _many_nests),
    Shape("awaits", 500, _awaits, suffix=".cpp", flags=("-std=c++20",)),
    Shape("map-of-strings", 10_000, _map_of_strings, suffix=".cpp", flags=("-g",)),
    Shape("three-way-comparison", 600, _three_way_comparison, suffix=".cpp", flags=("-std=c++20",)),
]
