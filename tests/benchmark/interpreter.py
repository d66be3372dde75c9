"""Measures `jlm-opt --run` against `lli -force-interpreter`.

Both run the same bitcode, whose locals are promoted and which is otherwise not optimized. A program
that lli cannot run is listed and left out. Times are CPU seconds for the whole command.
"""

import sys
from pathlib import Path
from statistics import geometric_mean

from tests.programs.build import Build
from tests.programs.catalog import BENCHMARKS
from tests.programs.failure import require_equal
from tests.programs.options import make_parser, positive_number
from tests.support import toolchain
from tests.support.toolchain import Command

LLI = "lli-22"
TARGET = 10


def prepare(build: Build) -> Path:
    # lli knows no `llvm.fmuladd`.
    raw = build.folder / "interpreted-raw.bc"
    build.folder.mkdir(parents=True, exist_ok=True)
    flags = [*build.program.compiler_flags, "-ffp-contract=off"]
    toolchain.emit_bitcode(build.program.source, raw, flags)
    return build.opt(["-passes=always-inline,mem2reg"], raw, "interpreted")


def best_times(commands: list[Command], expected: str, rounds: int) -> list[float]:
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(rounds):
        for command, own in zip(commands, times):
            outcome = toolchain.run_checked(command)
            require_equal(expected, outcome.stdout, "clang", str(command[0]))
            own.append(outcome.cpu_seconds)
    return [min(own) for own in times]


def main() -> None:
    parser = make_parser(__doc__, BENCHMARKS, work="build/benchmark")
    parser.add_argument("--rounds", metavar="N", type=positive_number, default=3)
    options = parser.parse_args()

    print(f"{'':16}{'jlm-opt':>10}{'lli':>10}{'speed-up':>10}")
    speed_ups = []
    for program in options.programs:
        build = Build(program, options.work)
        bitcode, arguments = prepare(build), program.arguments(1)
        theirs: Command = [LLI, "-force-interpreter", bitcode, *arguments]
        ours: Command = [options.jlm_opt, "--run", bitcode, "--", *arguments]
        expected = build.reference_output(1)
        trial = toolchain.run(theirs)
        if trial.status != 0 or trial.stdout != expected:
            reason = trial.stderr.partition("\n")[0] or "it prints something else"
            print(f"{program.name:16}lli cannot run it: {reason[:70]}")
            continue
        our_time, their_time = best_times([ours, theirs], expected, options.rounds)
        speed_ups.append(their_time / our_time)
        print(f"{program.name:16}{our_time:10.3f}{their_time:10.3f}{speed_ups[-1]:10.1f}")

    if not speed_ups:
        sys.exit("lli can run none of these programs")
    print(f"{'geometric mean':36}{geometric_mean(speed_ups):10.1f}  (target: {TARGET})")


if __name__ == "__main__":
    main()
