"""Random control-flow graphs: structured statements first, then jumps that ignore the structure."""

from collections import defaultdict, deque
from random import Random

Block = int
ENTRY: Block = 0


class Graph:
    """Blocks and edges, without instructions. A block without successors leaves the function.

    The first successor of a block leads on into the structure, so a run that favours it gets deep.
    """

    def __init__(self) -> None:
        self.successors: list[list[Block]] = []

    def add(self, *successors: Block) -> Block:
        self.successors.append(list(successors))
        return len(self.successors) - 1

    def is_on_cycle(self, block: Block) -> bool:
        reached: set[Block] = set()
        frontier = set(self.successors[block])
        while frontier and block not in frontier:
            reached |= frontier
            frontier = {target for source in frontier for target in self.successors[source]}
            frontier -= reached
        return block in frontier

    def ways_out(self) -> dict[Block, Block | None]:
        """For each block that can leave the function, the next one on a shortest path out."""
        predecessors: dict[Block, list[Block]] = defaultdict(list)
        for block, successors in enumerate(self.successors):
            for successor in successors:
                predecessors[successor].append(block)

        ways: dict[Block, Block | None] = {
            block: None for block, successors in enumerate(self.successors) if not successors
        }
        queue = deque(ways)
        while queue:
            block = queue.popleft()
            for predecessor in predecessors[block]:
                if predecessor not in ways:
                    ways[predecessor] = block
                    queue.append(predecessor)
        return ways


def random_graph(random: Random, statements: int, *, nested: bool = False) -> Graph:
    """A graph of so many statements, each inside the one before if `nested`."""
    graph = Graph()
    graph.add(ENTRY + 1)
    graph.add()

    # A few kinds to a graph give pure loop nests and pure chains of early exits, too.
    kinds = random.choices(list(_STATEMENTS), list(_STATEMENTS.values()), k=random.randint(1, 8))
    body = ENTRY
    for _ in range(statements):
        straight = [block for block, targets in enumerate(graph.successors) if len(targets) == 1]
        block = body if nested else random.choice(straight)
        (after,) = graph.successors[block]
        graph.successors[block], body = random.choice(kinds)(graph, after, random)

    for _ in range(random.choice([0, 1, 3, statements // 4, statements])):
        _add_jump(graph, random)
    return graph


def _add_jump(graph: Graph, random: Random) -> None:
    """Jumps make breaks and irreducible loops. Replacing an edge also leaves dead blocks."""
    successors = random.choice([targets for targets in graph.successors if targets])
    target = random.randrange(len(graph.successors))
    if len(successors) > 1 and random.random() < 0.2:
        successors[-1] = target
    else:
        successors.append(target)


# Each statement is built in front of `after`. It returns the edges that enter it, and its body: a
# block with a single successor, in which the next statement can nest.
_Statement = tuple[list[Block], Block]


def _if(graph: Graph, after: Block, _random: Random) -> _Statement:
    join = graph.add(after)
    body = graph.add(join)
    return [body, join], body


def _if_else(graph: Graph, after: Block, _random: Random) -> _Statement:
    body = graph.add(after)
    return [body, graph.add(after)], body


def _switch(graph: Graph, after: Block, random: Random) -> _Statement:
    """Cases fall through into each other and share targets."""
    targets = [after]
    for _ in range(random.randint(2, 4)):
        targets.append(graph.add(random.choice([after, targets[-1]])))
    body = targets[-1]
    return [body, *targets[1:-1], *random.choices(targets, k=random.randint(1, 3))], body


def _while(graph: Graph, after: Block, _random: Random) -> _Statement:
    head = graph.add()
    body = graph.add(head)
    graph.successors[head] = [body, after]
    return [head], body


def _do_while(graph: Graph, after: Block, _random: Random) -> _Statement:
    latch = graph.add()
    body = graph.add(latch)
    graph.successors[latch] = [after, body]
    return [body], body


def _early_exit(graph: Graph, after: Block, _random: Random) -> _Statement:
    rest = graph.add(after)
    return [rest, graph.add()], rest


def _endless_loop(graph: Graph, after: Block, _random: Random) -> _Statement:
    rest, loop = graph.add(after), graph.add()
    graph.successors[loop] = [loop]
    return [rest, loop], rest


# The kinds of statement, with their weights.
_STATEMENTS = {
    _if: 4,
    _if_else: 4,
    _switch: 3,
    _while: 4,
    _do_while: 4,
    _early_exit: 4,
    _endless_loop: 1,
}
