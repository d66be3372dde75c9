"""Gets a profile of a program from an instrumented build."""

import dataclasses
from pathlib import Path

from tests.benchmark.corpus.build import Build
from tests.benchmark.corpus.contenders import Contender
from tests.benchmark.corpus.execution import run_workload
from tests.benchmark.corpus.tree import Tree
from tests.programs.cache import cached
from tests.support.toolchain import Outcome, run_checked


def train(tree: Tree, contender: Contender, jobs: int) -> tuple[Path, float]:
    """Gives the profile, and the time that the instrumented program took."""
    if tree.recipe.training == list(tree.recipe.workload):
        raise ValueError(f"{tree.recipe.name} would be trained on the input that is timed")
    # The counters are placed before linking, so one profile serves with -flto and without.
    flags = [flag for flag in contender.flags if not flag.startswith("-flto")]
    instrumenting = dataclasses.replace(contender, flags=(*flags, "-fprofile-generate"))
    build = Build(tree, instrumenting, jobs)
    build.make(build.program, tree.recipe.main)
    profile = build.folder / "training.profdata"

    def run() -> Outcome:
        seconds = run_workload(build, tree.recipe.training).cpu_seconds
        raw = (build.folder / "run").glob("*.profraw")
        merging = run_checked(["llvm-profdata-22", "merge", *raw, "-o", profile])
        return dataclasses.replace(merging, cpu_seconds=seconds)

    return profile, cached(profile, [build.program, *tree.recipe.training], run).cpu_seconds
