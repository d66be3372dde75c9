"""Times small numeric kernels after jlm-opt, after opt, and after opt with Polly.

The executable of each column is kept as DIR/MACHINE/COLUMN, beside its .bc and .o files.
The exit status is 1 if a result differs from opt's; a missed target is only reported.
"""

import argparse
import os
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from tests.programs.cache import cached
from tests.programs.options import positive_number
from tests.support import toolchain

# Bitcode holds the path of its source, and what is cached should survive a move of the tree.
_SOURCES = Path(os.path.relpath(Path(__file__).with_name("kernel_sources")))
_GROUPS = ("loops", "nests", "shapes")
_MACHINES = {"baseline": [], "native": ["-march=native"]}
_RIVALS = {
    "opt": [toolchain.OPT, "-O3"],
    "polly": [toolchain.OPT, "-O3", "-polly", "-polly-vectorizer=stripmine"],
}
# For a group and a rival: the most that the geometric mean of the ratios may be, and the worst one.
_TARGETS = {
    ("loops", "opt"): {"mean": 1.0},
    ("nests", "opt"): {"mean": 0.33, "worst": 1.1},
    ("nests", "polly"): {"mean": 1.0},
    ("shapes", "opt"): {"mean": 0.35},
}


@dataclass
class Result:
    checksum: str
    seconds: float


# By group, kernel and column.
Results = dict[str, dict[str, dict[str, Result]]]


def main() -> int:
    options = _parse_options()
    middles = {"jlm": [options.jlm_opt, "--strict", "-O3", *options.flag], **_RIVALS}
    agree = True
    for machine in options.machine or _MACHINES:
        programs = _build(middles, _MACHINES[machine], options.work / machine)
        results = _measure(programs, [str(options.side), *options.kernels], options.rounds)
        if not results:
            sys.exit("there is no such kernel")
        for group, kernels in results.items():
            print(f"{group}, {machine}: CPU milliseconds, and ours divided by each rival's")
            print(_table(group, kernels, has_targets=not options.side), end="\n\n")
            for name, row in kernels.items():
                if row["jlm"].checksum != row["opt"].checksum:
                    print(f"FAIL {name}: the result differs from opt's")
                    agree = False
    return 0 if agree else 1


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m tests.benchmark.kernels", description=__doc__)
    add = parser.add_argument
    add("kernels", metavar="NAME", nargs="*", help="default: all")
    add("--jlm-opt", metavar="PATH", default="build/bin/jlm-opt", help="default: %(default)s")
    add("--flag", action="append", default=[], help="one more for jlm-opt, as in --flag=--remarks")
    add("--machine", action="append", choices=_MACHINES, help="may be repeated (default: all)")
    add("--side", type=int, default=0, help="the size of every dimension (default: large ones)")
    add("--rounds", type=positive_number, default=3, help="the best of so many (default: 3)")
    add("--work", metavar="DIR", type=Path, default="build/kernels", help="default: %(default)s")
    return parser.parse_args()


def _build(middles: dict[str, list[str]], flags: Sequence[str], work: Path) -> dict[str, Path]:
    work.mkdir(parents=True, exist_ok=True)
    driver = work / "driver.o"
    toolchain.run_checked([toolchain.CLANG, "-O2", "-c", _SOURCES / "driver.c", "-o", driver])
    for group in _GROUPS:
        toolchain.emit_bitcode(_SOURCES / f"{group}.c", work / f"{group}.bc", flags, level="-O3")
    for column, middle in middles.items():
        objects = [work / f"{column}-{group}.o" for group in _GROUPS]
        for group, object_file in zip(_GROUPS, objects):
            source, optimized = work / f"{group}.bc", object_file.with_suffix(".bc")
            step = partial(toolchain.run_middle, middle, source, optimized)
            # Polly takes minutes.
            outcome = cached(optimized, [*middle, source], step) if column in _RIVALS else step()
            sys.stderr.write(outcome.stderr)
            toolchain.emit_object(optimized, object_file)
        toolchain.link([driver, *objects], work / column)
    return {column: work / column for column in middles}


def _measure(programs: dict[str, Path], arguments: Sequence[str], rounds: int) -> Results:
    """The speed of a machine drifts, so the columns take turns and the best round counts."""
    results: Results = defaultdict(lambda: defaultdict(dict))
    for column in [*programs] * rounds:
        for line in toolchain.run_checked([programs[column], *arguments]).stdout.splitlines():
            name, group, checksum, seconds = line.split()
            best = results[group][name].setdefault(column, Result(checksum, float(seconds)))
            best.seconds = min(best.seconds, float(seconds))
    return results


def _table(group: str, kernels: dict[str, dict[str, Result]], has_targets: bool) -> str:
    columns = ["jlm", *_RIVALS]
    ratios = {
        rival: [row["jlm"].seconds / row[rival].seconds for row in kernels.values()]
        for rival in _RIVALS
    }
    lines = [_row("", [*columns, *(f"/ {rival}" for rival in _RIVALS)])]
    for i, (name, row) in enumerate(kernels.items()):
        figures = [row[column].seconds * 1000 for column in columns]
        figures += [ratios[rival][i] for rival in _RIVALS]
        lines.append(_row(name, [f"{figure:.3f}" for figure in figures]))
    means = [f"{geometric_mean(ratios[rival]):.3f}" for rival in _RIVALS]
    lines.append(_row("geometric mean", [""] * len(columns) + means))
    for rival in _RIVALS if has_targets else ():
        summary = {"mean": geometric_mean(ratios[rival]), "worst": max(ratios[rival])}
        for subject, limit in _TARGETS.get((group, rival), {}).items():
            verdict = "met" if summary[subject] <= limit else "MISSED"
            lines.append(
                f"  target {verdict}: {subject} against {rival} {summary[subject]:.3f},"
                f" at most {limit}"
            )
    return "\n".join(lines)


def _row(name: str, cells: Sequence[str]) -> str:
    return f"  {name:<18}" + "".join(f"{cell:>10}" for cell in cells)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except toolchain.CommandFailed as error:
        sys.exit(f"error: {error}")
