"""Measures the reading and the printing of the graph's text, against llvm-as and llvm-dis.

Reading is a whole run of jlm-opt that has next to nothing else to do. Printing is the time that
--time-passes gives for the dump. The rivals get the same program as LLVM IR.
"""

import re
import sys
from collections.abc import Callable
from pathlib import Path

from tests.benchmark.copies import COPIES, write_copies
from tests.programs.build import Build
from tests.programs.catalog import BENCHMARKS
from tests.programs.options import add_rounds, make_parser
from tests.support import toolchain
from tests.support.toolchain import Command, Limits


class Timer:
    def __init__(self, jlm_opt: str, limits: Limits, rounds: int) -> None:
        self.jlm_opt, self.limits, self.rounds = jlm_opt, limits, rounds

    def run(self, *command: str | Path) -> toolchain.Outcome:
        return toolchain.run_checked(command, self.limits)

    def reading(self, text: Path) -> float:
        idle: Command = ["-O0", "--disable=always-inline", "--emit=tree", "--function=main*"]
        return self.run(self.jlm_opt, text, *idle, "-o", "/dev/null").cpu_seconds

    def printing(self, text: Path) -> float:
        flags: Command = ["-O0", "--emit=rvsdg", "--time-passes", "-o", "/dev/null"]
        report = self.run(self.jlm_opt, text, *flags).stderr
        return float(re.findall(r"([\d.]+) s  \(dump\)", report)[0])

    def best(self, *steps: Callable[[], float]) -> list[float]:
        """The steps take turns."""
        rounds = [[step() for step in steps] for _ in range(self.rounds)]
        return [min(times) for times in zip(*rounds)]

    def report_against_llvm(self, bitcode: Path, label: str) -> None:
        text, assembly = bitcode.with_suffix(".rvsdg"), bitcode.with_suffix(".ll")
        self.run("llvm-dis-22", bitcode, "-o", assembly)
        times = self.best(
            lambda: self.reading(text),
            lambda: self.run("llvm-as-22", assembly, "-o", "/dev/null").cpu_seconds,
            lambda: self.printing(text),
            lambda: self.run("llvm-dis-22", bitcode, "-o", "/dev/null").cpu_seconds,
        )
        read, assemble, write, disassemble = times
        sizes = "".join(f"{file.stat().st_size / 1e6:8.1f}" for file in (text, assembly))
        print(
            f"{label:20}{sizes}{read:8.2f}{assemble:9.2f}{read / assemble:7.2f}"
            f"{write:8.2f}{disassemble:10.2f}{write / disassemble:7.2f}"
        )

    def report_growth(self, bitcode: Path, name: str) -> None:
        stem = bitcode.with_name("text-copies")
        copies = write_copies(bitcode)
        texts = [stem.with_suffix(f".{count}.rvsdg") for count in (1, COPIES)]
        for count, text in zip((1, COPIES), texts):
            self.run(self.jlm_opt, "-O0", *copies[:count], "-o", text)
        small, large = texts
        times = self.best(
            lambda: self.reading(small),
            lambda: self.reading(large),
            lambda: self.printing(small),
            lambda: self.printing(large),
        )
        print(
            f"{name}: {large.stat().st_size / small.stat().st_size:.1f} times the text takes "
            f"{times[1] / times[0]:.1f} times as long to read, {times[3] / times[2]:.1f} to print"
        )


def main() -> int:
    parser = make_parser(__doc__, BENCHMARKS, work="build/benchmark")
    add_rounds(parser, default=5)
    options = parser.parse_args()
    timer = Timer(options.jlm_opt, options.limits, options.rounds)

    print(
        f"{'MB and seconds':20}{'.rvsdg':>8}{'.ll':>8}{'read':>8}{'llvm-as':>9}{'ratio':>7}"
        f"{'print':>8}{'llvm-dis':>10}{'ratio':>7}"
    )
    for program in options.programs:
        build = Build(program, options.work)
        for level, debug in (("-O0", False), ("-O0", True), ("-O3", False), ("-O3", True)):
            suffix = "-g" if debug else ""
            source = build.bitcode(f"input-O3{suffix}", level="-O3", debug=debug)
            bitcode = build.folder / f"text{level}{suffix}.bc"
            for output in (bitcode, bitcode.with_suffix(".rvsdg")):
                timer.run(options.jlm_opt, level, source, "-o", output)
            timer.report_against_llvm(bitcode, f"{program.name} {level} {suffix}")
        timer.report_growth(build.bitcode("input-O3", level="-O3"), program.name)
    return 0


if __name__ == "__main__":
    sys.exit(main())
