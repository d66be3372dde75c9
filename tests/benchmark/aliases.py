"""Counts the pairs of a load and a store that may alias, for jlm and for LLVM, and times points-to.

Each program is taken as clang gives it for -O2, after mem2reg. As a whole program it is also
internalized. The analysis's time is set against that of all of jlm-opt -O2.
"""

import re
import sys
from pathlib import Path
from statistics import geometric_mean

from tests.benchmark.copies import COPIES, write_copies
from tests.programs.build import Build
from tests.programs.catalog import BENCHMARKS
from tests.programs.options import add_rounds, make_parser
from tests.support import toolchain
from tests.support.toolchain import Command

WHOLE = ["-passes=internalize,globaldce,function(mem2reg)", "-internalize-public-api-list=main"]
SINGLE = ["-passes=mem2reg"]


def may_alias(command: Command) -> int:
    return int(re.findall(r"(\d+) may-alias", toolchain.run_checked(command).stdout)[0])


def seconds_of_analysis(jlm_opt: str, inputs: list[Path], rounds: int) -> float:
    command: Command = [jlm_opt, *inputs, "--passes=points-to", "--time-passes", "-disable-output"]
    reports = [toolchain.run_checked(command).stderr for _ in range(rounds)]
    return min(float(re.findall(r"([\d.]+) s  points-to", report)[0]) for report in reports)


def seconds_of_level(jlm_opt: str, bitcode: Path, rounds: int) -> float:
    command: Command = [jlm_opt, "-O2", bitcode, "-o", "/dev/null"]
    return min(toolchain.run_checked(command).cpu_seconds for _ in range(rounds))


def main() -> int:
    parser = make_parser(__doc__, BENCHMARKS, work="build/benchmark")
    add_rounds(parser, default=3)
    options = parser.parse_args()
    rival = Path(options.jlm_opt).with_name("jlm-llvm-aliases")

    print(f"{'':18}{'whole program':>27}{'single file':>27}{'points-to':>18}")
    print(f"{'':18}" + f"{'LLVM':>10}{'jlm':>10}{'ratio':>7}" * 2 + f"{'ms':>10}{'of -O2':>8}")
    counts: list[list[tuple[int, int]]] = [[], []]
    times: list[tuple[float, float, Path]] = []
    for program in options.programs:
        build = Build(program, options.work)
        source = build.bitcode("input-O2")
        inputs = [build.opt(WHOLE, source, "whole"), build.opt(SINGLE, source, "single")]
        row = f"{program.name:18}"
        for bitcode, pairs in zip(inputs, counts):
            theirs = may_alias([rival, bitcode])
            ours = may_alias([options.jlm_opt, "--eval-aliases", bitcode])
            pairs.append((theirs, ours))
            row += f"{theirs:10}{ours:10}{ours / max(theirs, 1):7.2f}"
        analysis = seconds_of_analysis(options.jlm_opt, inputs[:1], options.rounds)
        level = seconds_of_level(options.jlm_opt, inputs[0], options.rounds)
        times.append((analysis, level, inputs[0]))
        print(f"{row}{analysis * 1000:10.1f}{analysis / level:8.3f}", flush=True)

    for label, pairs in zip(("whole programs", "single files"), counts):
        mean = geometric_mean((ours + 1) / (theirs + 1) for theirs, ours in pairs)
        total = sum(ours for _, ours in pairs) / sum(theirs for theirs, _ in pairs)
        print(f"{label}: {mean:.2f} in the geometric mean, {total:.2f} of all pairs")
    print(f"points-to: {sum(t[0] for t in times) / sum(t[1] for t in times):.3f} of -O2")
    once, _, largest = max(times)
    often = seconds_of_analysis(options.jlm_opt, write_copies(largest), options.rounds)
    print(f"{COPIES} copies of {largest.parent.name} take {often / once:.1f} times as long")
    return 0


if __name__ == "__main__":
    sys.exit(main())
