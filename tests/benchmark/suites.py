"""What the benchmark compares with what, and the targets."""

from dataclasses import dataclass
from enum import Enum


class Figure(Enum):
    COMPILE_TIME = "compile-time"
    PEAK_MEMORY = "peak-memory"
    RUN_TIME = "run-time"
    CODE_SIZE = "code-size"


@dataclass(frozen=True)
class Contender:
    """A middle step: jlm-opt, opt, or the first and then the second."""

    name: str  # Also the name of its files.
    jlm_flags: tuple[str, ...] = ()
    opt_flags: tuple[str, ...] = ()
    clang_level: str = "-O2"  # At -Os, clang marks functions `optsize`, which opt and llc rely on.

    def __str__(self) -> str:
        tools = [("jlm-opt", self.jlm_flags), ("opt", self.opt_flags)]
        return " | ".join(" ".join([tool, *flags]) for tool, flags in tools if flags)


@dataclass(frozen=True)
class Target:
    """An upper bound on the ratio of ours to the rival's."""

    ratio: float
    subject: str  # The name of a program, OVERALL or WORST.


OVERALL = "overall"
WORST = "worst"


@dataclass(frozen=True)
class Comparison:
    figure: Figure
    ours: Contender
    rival: Contender
    targets: tuple[Target, ...] = ()


JLM_O1 = Contender("jlm-O1", jlm_flags=("-O1",))
JLM_O2 = Contender("jlm-O2", jlm_flags=("-O2",))
JLM_O3 = Contender("jlm-O3", jlm_flags=("-O3",), clang_level="-O3")
JLM_OS = Contender("jlm-Os", jlm_flags=("-Os",), clang_level="-Os")
JLM_OZ = Contender("jlm-Oz", jlm_flags=("-Oz",), clang_level="-Oz")
ROUND_TRIP = Contender("round-trip", jlm_flags=("-O0",), opt_flags=("-O2",))
UNSPECIALIZED = Contender(
    "unspecialized", jlm_flags=("-O3", "--disable=likely-targets,specialize"), clang_level="-O3"
)
UNEVALUATED = Contender("unevaluated", jlm_flags=("-O2", "--disable=precompute,run-constructors"))
SPLIT = "--insert-after=promote-arguments:split-states"
SPLIT_O2 = Contender("split-O2", jlm_flags=("-O2", SPLIT))
SPLIT_O3 = Contender("split-O3", jlm_flags=("-O3", SPLIT), clang_level="-O3")

OPT_VERIFY = Contender("opt-verify", opt_flags=("-passes=verify",))
OPT_MEM2REG = Contender("opt-mem2reg", opt_flags=("-passes=always-inline,mem2reg",))
OPT_O2 = Contender("opt-O2", opt_flags=("-O2",))
OPT_O3 = Contender("opt-O3", opt_flags=("-O3",), clang_level="-O3")
OPT_OS = Contender("opt-Os", opt_flags=("-Os",), clang_level="-Os")
OPT_OZ = Contender("opt-Oz", opt_flags=("-Oz",), clang_level="-Oz")

SUITES = {
    "O1": [
        Comparison(Figure.COMPILE_TIME, JLM_O1, OPT_VERIFY, (Target(3, "duktape"),)),
        Comparison(Figure.PEAK_MEMORY, JLM_O1, OPT_VERIFY, (Target(2, "duktape"),)),
        Comparison(Figure.RUN_TIME, JLM_O1, OPT_MEM2REG, (Target(1, "duktape"),)),
        Comparison(Figure.CODE_SIZE, JLM_O1, OPT_MEM2REG),
    ],
    "round-trip": [
        Comparison(Figure.RUN_TIME, ROUND_TRIP, OPT_O2, (Target(1.03, "duktape"),)),
        Comparison(Figure.CODE_SIZE, ROUND_TRIP, OPT_O2, (Target(1.03, "duktape"),)),
    ],
    "O2": [
        Comparison(Figure.COMPILE_TIME, JLM_O2, OPT_O2, (Target(0.5, OVERALL),)),
        Comparison(Figure.PEAK_MEMORY, JLM_O2, OPT_O2, (Target(1.5, OVERALL),)),
        Comparison(Figure.RUN_TIME, JLM_O2, OPT_O2, (Target(1.05, OVERALL), Target(1.25, WORST))),
        Comparison(Figure.CODE_SIZE, JLM_O2, OPT_O2, (Target(1.15, OVERALL),)),
    ],
    "O3": [
        Comparison(Figure.RUN_TIME, JLM_O3, OPT_O3, (Target(0.97, OVERALL), Target(1.1, WORST))),
        Comparison(Figure.COMPILE_TIME, JLM_O3, OPT_O3, (Target(0.33, OVERALL),)),
        Comparison(Figure.PEAK_MEMORY, JLM_O3, OPT_O3, (Target(1.25, OVERALL),)),
        Comparison(Figure.CODE_SIZE, JLM_O3, OPT_O3, (Target(1.1, OVERALL),)),
    ],
    "specialization": [
        Comparison(Figure.RUN_TIME, JLM_O3, UNSPECIALIZED, (Target(1, OVERALL),)),
        Comparison(Figure.CODE_SIZE, JLM_O3, UNSPECIALIZED, (Target(1.05, OVERALL),)),
    ],
    "evaluation": [
        Comparison(Figure.COMPILE_TIME, JLM_O2, UNEVALUATED, (Target(1.05, OVERALL),)),
    ],
    "split-states": [
        Comparison(figure, split, whole)
        for split, whole in ((SPLIT_O2, JLM_O2), (SPLIT_O3, JLM_O3))
        for figure in (Figure.RUN_TIME, Figure.COMPILE_TIME)
    ],
    "Os": [
        Comparison(Figure.RUN_TIME, JLM_OS, OPT_OS),
        Comparison(Figure.CODE_SIZE, JLM_OS, OPT_OS, (Target(1.15, OVERALL),)),
    ],
    "Oz": [Comparison(Figure.CODE_SIZE, JLM_OZ, OPT_OZ, (Target(1, OVERALL),))],
}
