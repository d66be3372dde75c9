"""Lists what LLVM's clean-up passes still change after jlm-opt -O3, and counts instructions.

"clean-up" is our instructions before those passes over those after. "opt -O3" is our instructions
over those of opt -O3, with the unrollers and vectorizers of both off.
"""

import argparse
import json
import re
import shutil
import sys
from collections import Counter
from pathlib import Path
from statistics import geometric_mean

from tests.benchmark.leftover_shapes import Change, print_examples, print_savings, print_shapes
from tests.programs.build import Build
from tests.programs.cache import cached
from tests.programs.catalog import BENCHMARKS, Program
from tests.programs.options import make_parser, positive_number
from tests.support import toolchain
from tests.support.toolchain import Command, CommandFailed

CLEAN_UP = [
    "ipsccp",
    "instcombine<no-verify-fixpoint>",
    "early-cse<memssa>",
    "correlated-propagation",
    "simplifycfg",
    "dse",
    "adce",
]
# LLVM peels loops in its unroller, so our peeling goes too.
OURS_ROLLED = [
    "-O3",
    "--disable=unroll,unroll-searches,unroll-partially,unroll-and-jam,peel,vectorize,slp",
]
THEIRS_ROLLED = ["-O3", "-disable-loop-unrolling", "-vectorize-loops=false", "-vectorize-slp=false"]


class Subject:
    """One program. Each result is kept until its input or its tool changes."""

    def __init__(self, build: Build, options: argparse.Namespace) -> None:
        self.build = build
        self.options = options
        source = build.program.source
        self.input = source if source.suffix == ".bc" else build.bitcode("input-O2")

    def clean_up(self) -> tuple[Counter[str], Counter[str], list[Change]]:
        """Our instructions by opcode, those after the clean-up, and its changes."""
        bitcode = self._ours(["-O3"], "ours")
        report = json.loads(self._inspect(bitcode, CLEAN_UP))
        changes = [Change(file=bitcode, **change) for change in report["changes"]]
        return Counter(report["before"]), Counter(report["after"]), changes

    def rolled_sizes(self) -> tuple[int, int]:
        ours = self._ours(OURS_ROLLED, "ours-rolled")
        theirs = self.build.opt(THEIRS_ROLLED, self.input, "theirs-rolled")
        return self._size(ours), self._size(theirs)

    def _size(self, bitcode: Path) -> int:
        return Counter(json.loads(self._inspect(bitcode, []))["before"]).total()

    def _ours(self, flags: list[str], name: str) -> Path:
        output = self.build.folder / f"{name}.bc"
        command: Command = [Path(shutil.which(self.options.jlm_opt) or "").absolute(), *flags]
        cached(
            output,
            [*command, self.input],
            lambda: toolchain.run_middle(command, self.input, output, self.options.limits),
        )
        return output

    def _inspect(self, bitcode: Path, passes: list[str]) -> str:
        output = bitcode.with_suffix(".report")
        command: Command = [self.options.tool, bitcode, *passes]
        output.touch()  # The report itself is in the record of the outcome.
        return cached(output, command, lambda: toolchain.run_checked(command)).stdout


def parse_options() -> argparse.Namespace:
    parser = make_parser(__doc__, BENCHMARKS, work="build/benchmark/leftovers")
    add = parser.add_argument
    add("--corpus", metavar="DIR", type=Path, action="append", default=[], help="add its .bc files")
    add("--no-catalog", action="store_true", help="take only the files of --corpus")
    add("--no-rival", action="store_true", help="skip the comparison with opt -O3")
    add("--examples", metavar="TEXT", help="show only examples of the shapes with this text")
    add("--top", metavar="N", type=positive_number, help="list only so many shapes or examples")
    add("--by-count", action="store_true", help="rank shapes by frequency, not by what they save")
    add("--tool", metavar="PATH", type=Path, help="default: jlm-llvm-leftovers beside jlm-opt")
    options = parser.parse_args()
    beside = Path(shutil.which(options.jlm_opt) or "").with_name("jlm-llvm-leftovers")
    options.tool = (options.tool or beside).absolute()
    if not options.tool.is_file():
        parser.error(f"there is no '{options.tool}'")
    for folder in options.corpus:
        if not any(folder.glob("*.bc")):
            parser.error(f"'{folder}' has no .bc files")
    if options.no_catalog and not options.corpus:
        parser.error("--no-catalog needs --corpus")
    return options


def builds(options: argparse.Namespace) -> list[Build]:
    found = [] if options.no_catalog else [Build(p, options.work) for p in options.programs]
    for folder in map(Path.resolve, options.corpus):
        # Two folders may hold files of one name.
        work = options.work / re.sub(r"\W", "-", str(folder)).strip("-")
        found += [Build(Program(file), work) for file in sorted(folder.glob("*.bc"))]
    return found


def print_summary(label: str, ratios: list[tuple[float, str]]) -> None:
    if ratios:
        mean = geometric_mean(ratio for ratio, _ in ratios)
        worst, name = max(ratios)
        print(f"{label}: {mean:.3f} in the geometric mean, {worst:.3f} at worst ({name})")


def main() -> int:
    options = parse_options()
    wants_figures = options.examples is None
    wants_rival = wants_figures and not options.no_rival
    if wants_figures:
        rival = f"{'rolled':>10}{'LLVM':>9}{'opt -O3':>9}" if wants_rival else ""
        print(f"{'':24}{'ours':>9}{'cleaned':>9}{'clean-up':>9}{rival}")

    changes: list[Change] = []
    saved: Counter[str] = Counter()
    to_clean: list[tuple[float, str]] = []
    to_rival: list[tuple[float, str]] = []
    failed = False
    for build in builds(options):
        name = build.program.name
        try:
            subject = Subject(build, options)
            before, after, found = subject.clean_up()
            ours, theirs = subject.rolled_sizes() if wants_rival else (0, 0)
        except CommandFailed as failure:
            print(f"{name}: {failure}", file=sys.stderr)
            failed = True
            continue
        changes += found
        saved.update(before)
        saved.subtract(after)
        to_clean.append((max(before.total(), 1) / max(after.total(), 1), name))
        row = f"{name:24}{before.total():9}{after.total():9}{to_clean[-1][0]:9.3f}"
        if wants_rival:
            to_rival.append((max(ours, 1) / max(theirs, 1), name))
            row += f"{ours:10}{theirs:9}{to_rival[-1][0]:9.3f}"
        if wants_figures:
            print(row, flush=True)

    if wants_figures:
        print_summary("clean-up", to_clean)
        print_summary("opt -O3", to_rival)
        print_savings(changes, saved)
        print_shapes(changes, options.top, options.by_count)
    else:
        print_examples(changes, options.examples, options.top)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
