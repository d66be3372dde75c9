"""Takes the figures of one program, and holds every build to the output of the first."""

import sys
from collections.abc import Sequence
from enum import Enum
from pathlib import Path

from tests.benchmark.corpus.build import Build
from tests.benchmark.corpus.execution import run_workload, workload_commands
from tests.programs.failure import require_equal
from tests.support.toolchain import shell_line, text_bytes


class Figure(Enum):
    RUN_TIME = "run time"
    CODE_SIZE = "code size"
    COMPILE_TIME = "compile time"
    LARGEST_FRAME = "largest frame"


Figures = dict[tuple[str, Figure], float]  # By the name of the contender.


def measure(builds: Sequence[Build], rounds: int) -> Figures:
    """With no rounds, nothing is run."""
    figures: Figures = {}
    programs = {}
    for build in builds:
        recipe, name = build.tree.recipe, build.contender.name
        executable = build.executable(recipe.name, recipe.main)
        programs[build] = executable.path
        figures[name, Figure.CODE_SIZE] = text_bytes(executable.path)
        figures[name, Figure.COMPILE_TIME] = executable.compile_seconds
        figures[name, Figure.LARGEST_FRAME] = executable.largest_frame
        if rounds:
            # These are what a profiler needs to repeat a run.
            for line in dict.fromkeys(map(shell_line, workload_commands(build, executable.path))):
                print(f"  {line}", file=sys.stderr)
    return figures | _run_times(programs, rounds)


def _run_times(programs: dict[Build, Path], rounds: int) -> Figures:
    """The speed of a machine drifts, so the builds take turns and the best round counts."""
    builds = list(programs)
    times: Figures = {}
    expected = None
    for build in builds * rounds:
        output, seconds = run_workload(build, programs[build])
        expected = output if expected is None else expected
        names = (f"the output of {programs[each]}" for each in (builds[0], build))
        require_equal(expected, output, *names)
        key = build.contender.name, Figure.RUN_TIME
        times[key] = min(seconds, times.get(key, seconds))
    return times
