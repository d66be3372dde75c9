"""Measures `jlm-opt -O3` against `opt -O3` on programs that pass closures and constants around."""

import sys

from tests.benchmark.compare import measure_all, report
from tests.benchmark.suites import JLM_O3, OPT_O3, OVERALL, Comparison, Figure, Target
from tests.programs.catalog import CLOSURES
from tests.programs.options import make_parser, positive_number

COMPARISONS = [
    Comparison(Figure.RUN_TIME, JLM_O3, OPT_O3, (Target(0.7, OVERALL),)),
    Comparison(Figure.CODE_SIZE, JLM_O3, OPT_O3),
]


def main() -> int:
    parser = make_parser(__doc__, CLOSURES, work="build/benchmark")
    parser.add_argument("--rounds", metavar="N", type=positive_number, default=3)
    options = parser.parse_args()
    return report(COMPARISONS, measure_all(COMPARISONS, options), options)


if __name__ == "__main__":
    sys.exit(main())
