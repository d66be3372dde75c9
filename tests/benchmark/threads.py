"""Measures what a second thread gains in the passes of -O3, by the clock.

Nothing else should run meanwhile.
"""

import re
import sys

from tests.programs.build import Build
from tests.programs.catalog import BENCHMARKS
from tests.programs.options import add_rounds, make_parser
from tests.support import toolchain

TARGET = 1.6
# The target is for programs whose passes take longer than this on one thread.
MIN_SECONDS = 0.5


def main() -> int:
    parser = make_parser(__doc__, BENCHMARKS, work="build/benchmark")
    add_rounds(parser, default=5)
    options = parser.parse_args()

    print(f"{'':16}{'1 thread':>10}{'2 threads':>11}{'speed-up':>10}  (target: {TARGET})")
    for program in options.programs:
        bitcode = Build(program, options.work).bitcode("input-O3", level="-O3")

        def seconds(threads: int) -> float:
            command = [options.jlm_opt, "-O3", f"-j{threads}", "--time-passes", bitcode]
            report = toolchain.run_checked([*command, "-o", "/dev/null"], options.limits).stderr
            return float(re.findall(r"([\d.]+) s  \(all passes", report)[0])

        if seconds(1) < MIN_SECONDS:
            continue
        one, two = map(min, zip(*((seconds(1), seconds(2)) for _ in range(options.rounds))))
        print(f"{program.name:16}{one:10.3f}{two:11.3f}{one / two:10.2f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
