"""Draws the ways in which a module goes through the optimizer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from tests.support import toolchain

_LEVELS: Sequence[list[str]] = ([], ["-O0"], ["-O1"], ["-O2"], ["-O3"], ["-Os"], ["-Oz"])
_MAX_PASSES = 8

# After these, loops have the shape that the passes on them look for.
_SHAPE_LOOPS = (
    *("promote-locals", "simplify", "invert-loops", "simplify", "common-nodes", "merge-gammas"),
    *("if-convert", "hoist"),
)
_LOOP_PASSES = ("vectorize", "scramble-nests", "scramble-nests", "scramble-nests")
_VECTOR_WIDTHS = (2, 4, 8, 16)

_POINTS_TO = ("points-to", "points-to", "resolve-calls", "points-to<unify>")
_SPLITS = ("split-states", "split-states<max=3>", "split-states<route-all>")
# A wrong claim about memory does no harm until one of these acts on it.
_MEMORY_PASSES = (
    *("normalize", "simplify", "forward-loads", "hoist", "promote-cells", "invert-loops"),
    *("common-nodes", "globals", "infer-effects", "split-allocas", "points-to"),
    *("stack-allocate", "promote-arguments", "recursive-effects"),
)


@dataclass(frozen=True)
class Configuration:
    flags: tuple[str, ...]
    # Whether `opt -O2` follows. A wrong flag, attribute or lifetime does no harm until trusted.
    reoptimize: bool
    # Whether the graph is run by `--run`, and not compiled.
    interpret: bool = False


Draw = Callable[[Random, Sequence[str]], list[Configuration]]


def list_passes(jlm_opt: Path, limits: toolchain.Limits) -> list[str]:
    listing = toolchain.run_checked([jlm_opt, "--list-passes"], limits).stdout
    names = [line.split()[0] for line in listing.splitlines() if line.strip()]
    # That one changes rounding, and needs a library.
    return [name for name in names if name != "raise-blas"]


def draw_configurations(random: Random, passes: Sequence[str]) -> list[Configuration]:
    """One level, and then either another level or a random order of passes."""
    first, second = random.sample(_LEVELS, 2)
    if random.random() < 0.6:
        order = random.choices(passes, k=random.randint(1, _MAX_PASSES))
        second = [f"--passes={','.join(order)}"]
    return [_vary(random, pipeline) for pipeline in (first, second)]


def draw_with_interpreter(random: Random, passes: Sequence[str]) -> list[Configuration]:
    """The usual ones, and the program in the interpreter, which checks the analyses too."""
    interpreted = _interpreted("-O0", "--passes=promote-locals,invert-loops", "-O3")
    return [*draw_configurations(random, passes), *interpreted]


def draw_for_loops(random: Random, passes: Sequence[str]) -> list[Configuration]:
    """A level that works on loops, and then a random order around one of the passes that do."""
    level = [random.choice(["-O2", "-O3", "-O3"])]
    before, after = (random.choices(passes, k=random.randint(0, 3)) for _ in range(2))
    chosen = random.choice(_LOOP_PASSES)
    order = [f"--passes={','.join([*_SHAPE_LOOPS, *before, 'simplify', chosen, *after])}"]
    for pipeline in (level, order):
        if random.random() < 0.5:
            pipeline.append(f"--force-vector-width={random.choice(_VECTOR_WIDTHS)}")
    return [_vary(random, pipeline) for pipeline in (level, order)]


def draw_for_nests(random: Random, passes: Sequence[str]) -> list[Configuration]:
    """The order that the estimate chooses, and a random one. Either may be on several threads."""
    chosen = ["-O3"]
    if random.random() < 0.3:
        chosen += ["--parallelize", "--pass-options=reorder-nests<parallel-work=0>"]
    scramble = random.choice(["scramble-nests"] * 2 + ["scramble-nests<threads>,parallelize"])
    before = random.choices(passes, k=random.randint(0, 2))
    after = random.choice([[], ["hoist", "split-ranges", "simplify", "vectorize"]])
    scrambled = [f"--passes={','.join([*_SHAPE_LOOPS, *before, 'simplify', scramble, *after])}"]
    if random.random() < 0.4:
        scrambled = ["-O3", f"--insert-before=reorder-nests:{scramble}"]
    return [_vary(random, pipeline) for pipeline in (chosen, scrambled)]


def draw_for_heap(random: Random, passes: Sequence[str]) -> list[Configuration]:
    """A level, a random order that relies on points-to, and its claims checked against a run."""
    analysis = f"--passes=promote-locals,{random.choice(_POINTS_TO)}"
    rest = [random.choice(_SPLITS), "inline", *random.choices(passes, k=random.randint(0, 3))]
    rest += random.choices(_MEMORY_PASSES, k=random.randint(2, 5))
    random.shuffle(rest)
    order = ",".join([analysis, *rest, "normalize"])
    compiled = [_vary(random, [pipeline]) for pipeline in (random.choice(["-O2", "-O3"]), order)]
    return [*compiled, *_interpreted(analysis, order, "-O3")]


def _interpreted(*pipelines: str) -> list[Configuration]:
    return [Configuration(("--strict", "--check-facts", each), False, True) for each in pipelines]


def _vary(random: Random, pipeline: Sequence[str]) -> Configuration:
    shuffle = [f"--shuffle={random.randrange(1, 1 << 16)}"] if random.random() < 0.5 else []
    flags = ("--strict", "--verify-each", *pipeline, *shuffle)
    return Configuration(flags, reoptimize=random.random() < 0.15)
