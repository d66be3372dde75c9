"""Measures jlm-opt side by side with opt, changing nothing but the middle step.

The executable of each column is kept as DIR/PROGRAM/COLUMN, beside its .bc and .o files.
The exit status is 1 if a build fails or prints something wrong; a missed target is only reported.
"""

import argparse
import sys
from pathlib import Path

from tests.benchmark.chart import draw_chart
from tests.benchmark.measure import Figures, Measurement
from tests.benchmark.suites import SUITES, Comparison, Figure
from tests.benchmark.table import format_table
from tests.programs.build import Build
from tests.programs.catalog import BENCHMARKS
from tests.programs.failure import Mismatch, describe
from tests.programs.options import add_rounds, make_parser
from tests.support.toolchain import CommandFailed, shell_line


def main() -> int:
    options = parse_options()
    comparisons = [
        comparison
        for suite in options.suite or SUITES
        for comparison in SUITES[suite]
        if not options.figure or comparison.figure.value in options.figure
    ]
    if not comparisons:
        sys.exit("the chosen suites have none of the chosen figures")

    if options.chart and len({(each.ours, each.rival) for each in comparisons}) > 1:
        sys.exit("a chart shows one pair of contenders, such as that of --suite O3")

    figures_by_program = measure_all(comparisons, options)
    if options.chart:
        options.chart.write_text(draw_chart(comparisons, figures_by_program))
    return report(comparisons, figures_by_program, options)


def report(
    comparisons: list[Comparison],
    figures_by_program: dict[str, Figures],
    options: argparse.Namespace,
) -> int:
    """Prints the tables, and gives the exit status."""
    if figures_by_program:
        print("\n\n".join(format_table(each, figures_by_program) for each in comparisons))
    failed = [each.name for each in options.programs if each.name not in figures_by_program]
    if failed:
        print(f"\nFailed, and so left out: {', '.join(failed)}")
    return 1 if failed else 0


def parse_options() -> argparse.Namespace:
    parser = make_parser(__doc__, BENCHMARKS, work="build/benchmark")
    repeatable = "may be repeated (default: all)"
    parser.add_argument("--suite", action="append", choices=SUITES, help=repeatable)
    parser.add_argument(
        "--figure", action="append", choices=[figure.value for figure in Figure], help=repeatable
    )
    add_rounds(parser, default=3)
    parser.add_argument("--chart", metavar="FILE", type=Path, help="also draw the ratios, as SVG")
    return parser.parse_args()


def measure_all(comparisons: list[Comparison], options: argparse.Namespace) -> dict[str, Figures]:
    """The figures of each program that builds and runs correctly."""
    figures_by_program = {}
    for program in options.programs:
        # The arguments are what a profiler needs to repeat a run.
        arguments = shell_line(program.arguments(program.benchmark_rounds))
        print(f"measuring {program.name} {arguments}", file=sys.stderr)
        build = Build(program, options.work)
        measurement = Measurement(
            build, comparisons, options.jlm_opt, options.limits, options.rounds
        )
        try:
            figures_by_program[program.name] = measurement.take()
        except (CommandFailed, Mismatch) as failure:
            print(f"FAIL {program.name}\n{describe(failure, build.commands)}", file=sys.stderr)
    return figures_by_program


if __name__ == "__main__":
    sys.exit(main())
