"""Takes the figures of one program, and holds every build to the output of the first."""

import sys
from collections.abc import Sequence
from enum import Enum

from tests.benchmark.corpus.build import Build
from tests.benchmark.corpus.execution import run_workload, workload_commands
from tests.programs.failure import require_equal
from tests.support.toolchain import shell_line, text_bytes


class Figure(Enum):
    RUN_TIME = "run time"
    CODE_SIZE = "code size"
    COMPILE_TIME = "compile time"
    LARGEST_FRAME = "largest frame"
    TRAINING_TIME = "training"


Figures = dict[tuple[str, Figure], float]  # By the name of the contender.


def measure(builds: Sequence[Build], rounds: int) -> Figures:
    """With no rounds, nothing is run."""
    figures: Figures = {}
    for build in builds:
        name = build.contender.name
        costs = build.make(build.program, build.tree.recipe.main)
        figures[name, Figure.CODE_SIZE] = text_bytes(build.program)
        figures[name, Figure.COMPILE_TIME] = costs.compile_seconds
        if costs.largest_frame is not None:
            figures[name, Figure.LARGEST_FRAME] = costs.largest_frame
        # These are what a profiler needs to repeat a run.
        for line in dict.fromkeys(map(shell_line, workload_commands(build))):
            print(f"  {line}", file=sys.stderr)
    return figures | _run_times(builds, rounds)


def _run_times(builds: Sequence[Build], rounds: int) -> Figures:
    """The speed of a machine drifts, so the builds take turns and the best round counts."""
    times: Figures = {}
    expected = None
    for build in [*builds] * rounds:
        output, seconds = run_workload(build)
        expected = output if expected is None else expected
        names = (f"the output of {each.contender.name}'s build" for each in (builds[0], build))
        require_equal(expected, output, *names)
        key = build.contender.name, Figure.RUN_TIME
        times[key] = min(seconds, times.get(key, seconds))
    return times
