"""Writes function bodies as scenes: make objects, reach one of them in two ways, and probe.

An analysis that misses a flow is caught only if no other flow joins the same two pointers, so most
scenes have objects of their own.
"""

from collections.abc import Sequence

from tests.differential.heap import objects, probes, routes
from tests.differential.heap.unit import Unit

NUM_VISITS = 3

_CELLS = ("a", "b", "v[1]", "v[$k % 2]", "in.x", "row[1].x", "row[$k % 2].x")
_SLOTS = ("next", "kids[1]", "kids[$k % 2]", "in.link", "row[$k % 2].link")
_MEMBERS = {"a": "CellP", "v[2]": "CellP", "next": "SlotP", "in": "InnerP", "row[1]": "InnerP"}


class Bodies:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._random = unit.random
        self._routes = unit.some(routes.ROUTES + routes.DATA_ROUTES, 10)
        self._makers = unit.some(objects.ON_HEAP + objects.ON_STACK + objects.LASTING, 5)
        self._cell_probes = unit.some(probes.ON_CELLS, 5)
        self._node_probes = unit.some(probes.ON_NODES, 5)
        self._fresh = self._random.choice([0.3, 0.7, 1])
        self._lines: list[str] = []
        self._lasting: list[str] = []
        self._borrowed: list[str] = []  # These must not be stored in a node.

    def scene(
        self, lasting: Sequence[str], borrowed: Sequence[str], callee: str | None = None
    ) -> list[str]:
        """A block that uses these nodes. `callee` is a call with holes for its nodes."""
        random = self._random
        self._lines, self._lasting, self._borrowed = [], list(lasting), list(borrowed)
        to_free: list[str] = []
        first, second = self._node(to_free), self._node(to_free)
        if callee:
            self._emit(f"{first}->a = $n;")
            self._emit(callee, to=self._any_lasting(), x=first, y=self._alias(first, second))
            self._emit(f"MIX({first}->a + {second}->b);")
        else:
            kinds = [self._on_cells, self._on_slots, self._on_nodes, self._on_callback]
            random.choices(kinds, [5, 2, 5, 1])[0](first, second)
        if random.random() > self._fresh:
            self._emit(f"{first}->{random.choice(_SLOTS)} = {self._any_lasting()};")
        if to_free:
            self._emit(" ".join(f"free({node});" for node in to_free))
        head = "for (unsigned i = 0; i < 2; i++) {" if random.random() < 0.25 else "{"
        return [head, *(f"  {line}" for line in self._lines), "}"]

    def _node(self, to_free: list[str]) -> str:
        random, name = self._random, self._unit.name("n")
        if random.random() > self._fresh:
            known = random.choice(self._lasting + self._borrowed)
            follow = random.random() < 0.5
            self._emit(f"Node *{name} = {known}{'->' + random.choice(_SLOTS) if follow else ''};")
            lasts = follow or known in self._lasting
        else:
            maker = random.choice(self._makers)
            self._emit(maker, r=name, r_=f"{name}_", to=self._any_lasting())
            lasts = maker not in objects.ON_STACK
            if maker in objects.ON_HEAP and random.random() < 0.5:
                to_free.append(name)
                lasts = False
        (self._lasting if lasts else self._borrowed).append(name)
        return name

    def _on_cells(self, first: str, second: str) -> None:
        probe = self._random.choice(self._cell_probes)
        self._on_fields(probe, "CellP", _CELLS, first, second)

    def _on_slots(self, first: str, second: str) -> None:
        self._on_fields(self._random.choice(probes.ON_SLOTS), "SlotP", _SLOTS, first, second)

    def _on_fields(
        self, probe: str, kind: str, fields: Sequence[str], first: str, second: str
    ) -> None:
        field, decoy = self._random.choices(fields, k=2)
        base = self._alias(first, second) if self._random.random() < 0.5 else first
        x, y = self._unit.name("p"), self._unit.name("p")
        self._emit(f"{kind} {x} = &{first}->{field}, {y} = &{base}->{field};")
        if base == first or self._random.random() < 0.3:
            other = self._random.choice([first, second])
            y = self._route(kind, y, self._unit.line(f"&{other}->{decoy}"))
        self._probe(probe, x, y)

    def _on_nodes(self, first: str, second: str) -> None:
        self._probe(self._random.choice(self._node_probes), first, self._alias(first, second))

    def _on_callback(self, first: str, second: str) -> None:
        visit = self._route("Visit", self._visit(), self._visit())
        self._emit(f"{first}->a = $n; {second}->b = $n; MIX({visit}({first}, &{second}->b));")
        self._emit(f"MIX({first}->a + {second}->b);")

    def _probe(self, probe: str, x: str, y: str) -> None:
        self._emit(probe, x=x, y=y, to=self._any_lasting(), other=self._any_lasting())

    def _alias(self, node: str, decoy: str) -> str:
        """A pointer that is most often equal to `node`."""
        draw, name = self._random.random(), self._unit.name("q")
        if draw < 0.25:
            self._emit(f"Node *{name} = $k % 4 ? {node} : {decoy};")
            return name if draw < 0.1 else self._route("NodeP", name, decoy)
        if draw < 0.45:
            member, kind = self._random.choice(list(_MEMBERS.items()))
            inner = self._route(kind, f"&{node}->{member}", f"&{decoy}->{member}")
            self._emit(f"Node *{name} = OUTER({inner}, Node, {member});")
            return name
        return self._route("NodeP", node, decoy)

    def _route(self, kind: str, pointer: str, decoy: str) -> str:
        usable = [each for each in self._routes if kind != "Visit" or each in routes.ROUTES]
        for _ in range(self._random.choice([1, 1, 1, 2, 3]) if usable else 0):
            name = self._unit.name("r")
            route = self._random.choice(usable)
            first, *rest = self._unit.expand(route, T=kind, r=name, a=pointer, b=decoy)
            self._lines += [f"{kind} {name}; {first}", *rest]
            pointer = name
        return pointer

    def _any_lasting(self) -> str:
        return self._random.choice(self._lasting + self._lasting[-2:])

    def _visit(self) -> str:
        return f"visit{self._random.randrange(NUM_VISITS)}"

    def _emit(self, snippet: str, **holes: str) -> None:
        self._lines += self._unit.expand(snippet, visit=self._visit(), **holes)
