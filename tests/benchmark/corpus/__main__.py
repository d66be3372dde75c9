"""Builds programs from Debian's source packages with clang and with jlc, and compares the builds.

Each executable is kept as DIR/PROGRAM/COMPILER-FLAGS/PROGRAM.
The exit status is 1 if a build fails, or if its output is not that of clang's build.
"""

import argparse
import os
import shlex
import shutil
import sys
from pathlib import Path

from tests.benchmark.corpus import contenders
from tests.benchmark.corpus.build import Build
from tests.benchmark.corpus.catalog import RECIPES
from tests.benchmark.corpus.contenders import Contender
from tests.benchmark.corpus.execution import run_self_test, workload_commands
from tests.benchmark.corpus.measure import Figure, Figures, measure
from tests.benchmark.corpus.recipe import Part, Recipe
from tests.benchmark.corpus.report import format_report
from tests.benchmark.corpus.training import train
from tests.benchmark.corpus.tree import Tree
from tests.programs.failure import Mismatch, describe
from tests.programs.options import add_rounds, positive_number
from tests.support.toolchain import CommandFailed


def main() -> int:
    options = parse_options()
    compilers = [contenders.clang(options.flags), contenders.jlc(options.jlc, options.flags)]
    if options.gcc:
        compilers.append(contenders.gcc(options.flags))

    results = {}
    failed = []
    for recipe in options.recipes:
        if recipe.is_rust and not shutil.which("rustc"):
            print(f"skipping {recipe.name}: there is no rustc", file=sys.stderr)
            continue
        print(f"measuring {recipe.name}", file=sys.stderr)
        if figures := build_and_measure(recipe, compilers, options):
            results[recipe] = figures
        else:
            failed.append(recipe.name)

    print(format_report(results, [each.name for each in compilers]))
    if failed:
        print(f"\nFailed, and so left out: {', '.join(failed)}")
    return 1 if failed else 0


def build_and_measure(
    recipe: Recipe, compilers: list[Contender], options: argparse.Namespace
) -> Figures | None:
    """Reports a failure, and then gives nothing."""
    able = [each for each in compilers if each.reads_bitcode or not recipe.is_rust]
    try:
        tree = Tree(recipe, options.work)
        builds = []
        figures: Figures = {}
        for contender in able:
            profile = None
            if options.profile:
                profile, seconds = train(tree, contender, options.jobs)
                figures[contender.name, Figure.TRAINING_TIME] = seconds
            builds.append(Build(tree, contender, options.jobs, profile))
        figures |= measure(builds, 0 if options.no_run else options.rounds)
        if options.self_tests and recipe.self_test:
            for build in builds:
                run_self_test(build, recipe.self_test)
                print(f"  {build.contender.name}'s build passes the self-test", file=sys.stderr)
        return figures
    except CommandFailed as failure:
        problem = describe(failure, [])
    except Mismatch as failure:
        problem = describe(failure, [each for build in builds for each in workload_commands(build)])
    print(f"FAIL {recipe.name}\n{problem}", file=sys.stderr)
    return None


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python3 -m tests.benchmark.corpus",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    default = "default: %(default)s"
    add("names", metavar="NAME", nargs="*", help="default: all of the part")
    add("--part", choices=[*(part.value for part in Part), "all"], default="all", help=default)
    add("--jlc", metavar="PATH", default="build/bin/jlc", help=f"with jlc++ beside it ({default})")
    rivals = parser.add_mutually_exclusive_group()
    rivals.add_argument("--gcc", action="store_true", help="measure gcc too")
    rivals.add_argument("--profile", action="store_true", help="train and use a profile")
    add("--flags", type=shlex.split, default="-O3", help=f"as in --flags=-Os ({default})")
    add_rounds(parser, default=5)
    add("--no-run", action="store_true", help="skip the workloads")
    add("--self-tests", action="store_true", help="also run the packages' own tests")
    add("-j", dest="jobs", metavar="N", type=positive_number, default=1, help="files at a time")
    add("--work", metavar="DIR", type=Path, default="build/benchmark/corpus", help=default)
    options = parser.parse_args()

    in_part = {each.name: each for each in RECIPES if options.part in ("all", each.part.value)}
    for name in options.names:
        if name not in in_part:
            parser.error(f"no program '{name}' among {', '.join(in_part)}")
    options.recipes = [in_part[name] for name in options.names or in_part]

    jlc = shutil.which(options.jlc)
    if not jlc or not shutil.which(f"{jlc}++"):
        parser.error(f"'{options.jlc}' and '{options.jlc}++' must be executables")
    options.jlc = os.path.abspath(jlc)
    options.work = options.work.resolve()
    return options


if __name__ == "__main__":
    sys.exit(main())
