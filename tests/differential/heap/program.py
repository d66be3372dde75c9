"""Writes a C program whose pointers meet by indirect ways. It needs only the C library.

To see one: python3 -m tests.differential.heap.program SEED
"""

import sys
from random import Random

from tests.differential.heap import objects, probes
from tests.differential.heap.body import NUM_VISITS, Bodies
from tests.differential.heap.unit import Unit

_GLOBALS = ("(&g0)", "(&g1)", "latest")
_PARAMETERS = "(Node *root, Node *left, Node *right, unsigned depth)"


def random_program(random: Random) -> str:
    unit = Unit(random)
    _define_globals(unit)
    bodies = Bodies(unit)
    names = [f"f{number}" for number in range(random.randint(1, 3))]
    unit.definitions += [unit.line(f"$fn Node *{name}{_PARAMETERS};") for name in names]
    if random.random() < 0.4:
        table = f"$var Node *(*functions[]){_PARAMETERS} = {{{', '.join(names)}}};"
        unit.definitions.append(unit.line(table))
        callees = [*names, f"functions[$k % {len(names)}]"]
    else:
        callees = names

    lasting, borrowed = [*_GLOBALS, "root"], ["left", "right"]
    functions: dict[str, list[str]] = {name: [] for name in names}
    for lines in functions.values():
        # Only one call in each, or the run time would be exponential in the depth.
        if random.random() < 0.5:
            call = f"if (depth) root = {random.choice(callees)}($to, $x, $y, depth - 1);"
            lines += bodies.scene(lasting, borrowed, call)
    main = [
        line
        for callee in callees
        for line in bodies.scene(lasting, [], f"root = {callee}($to, $x, $y, 1);")
    ]

    budget = random.randint(80, 220)
    while len(unit.definitions) + len(main) + sum(map(len, functions.values())) < budget:
        lines = random.choice([main, *functions.values()])
        position = random.choice([0, len(lines)])
        lines[position:position] = bodies.scene(lasting, [] if lines is main else borrowed)

    parts = [objects.prelude(random), *unit.definitions]
    for name, lines in functions.items():
        result = random.choice(["root", "left->next", "right->in.link"])
        parts += [f"Node *{name}{_PARAMETERS} {{", *_indent([*lines, f"return {result};"]), "}"]
    return "\n".join([*parts, *_main(unit, main), ""])


def _define_globals(unit: Unit) -> None:
    random, lines = unit.random, unit.definitions
    for number in range(NUM_VISITS):
        body = random.choice(probes.VISITS)
        lines.append(unit.line(f"$fn unsigned visit{number}(Node *p, unsigned *q) {{ {body} }}"))
    linkage = unit.line("$var")
    lines.append(f"{linkage} Node g0, g1;")
    for name in ("g0", "g1"):
        value = unit.line(objects.INITIALIZER, to=random.choice(["&g0", "&g1"]), visit="visit1")
        lines.append(f"{linkage} Node {name} = {value};")
    lines.append(unit.line("$var Node *latest = &g1;"))


def _main(unit: Unit, body: list[str]) -> list[str]:
    # The locals of main last as long as anything can reach them.
    local = unit.line(objects.INITIALIZER, to="&g0", visit="visit2")
    report = ["MIX(root->a + *latest->cell + g0.next->b);", 'printf("%08x\\n", sum);']
    lines = [
        f"Node local = {local}, *root = &local;",
        unit.line("sum = one * $n * 2654435761u;"),
        "for (unsigned turn = 0; turn < 2; turn++) {",
        *_indent([*body, *report]),
        "}",
    ]
    return ["int main(void) {", *_indent(lines), "}"]


def _indent(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]


if __name__ == "__main__":
    print(random_program(Random(int(sys.argv[1]))), end="")
