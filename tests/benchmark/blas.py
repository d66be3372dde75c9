"""Times a raised triple loop and an expanded cblas_dgemm against opt -O3, on one thread.

The exit status is 1 if a result differs from opt's; a missed target is only reported.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from tests.programs.options import positive_number
from tests.support import toolchain

_SOURCES = Path(__file__).with_name("blas_sources")
_MACHINES = {"baseline": [], "native": ["-march=native"]}
# How many times as fast as opt's each product must be.
_TARGETS = {"triple_loop": 5, "small_call": 3}


def main() -> int:
    options = _parse_options()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    middles = {
        "opt": [toolchain.OPT, "-O3"],
        "jlm": [options.jlm_opt, "--strict", "-O3", "--blas"],
        "raised": [options.jlm_opt, "--strict", "-O3", "--raise-blas"],
    }
    agree = True
    for machine, flags in _MACHINES.items():
        programs = _build(middles, flags, options.work / machine)
        seconds, checksums = _measure(programs, options.rounds)
        print(f"{machine}: CPU nanoseconds for one product")
        for name, target in _TARGETS.items():
            times = ", ".join(f"{column} {seconds[name, column] * 1e9:,.1f}" for column in middles)
            ratio = seconds[name, "opt"] / seconds[name, "raised"]
            verdict = "met" if ratio >= target else "MISSED"
            print(f"  {name}: {times}")
            print(f"    target {verdict}: {ratio:.1f} times as fast as opt, at least {target}")
            if len(checksums[name]) > 1:
                print(f"FAIL {name}: the result differs from opt's")
                agree = False
        ratio = seconds["triple_loop", "jlm"] / seconds["triple_loop", "raised"]
        print(f"  without the library, the triple loop takes {ratio:.2f} of the time")
    return 0 if agree else 1


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m tests.benchmark.blas", description=__doc__)
    add = parser.add_argument
    add("--jlm-opt", metavar="PATH", default="build/bin/jlm-opt", help="default: %(default)s")
    add("--rounds", type=positive_number, default=5, help="the best of so many (default: 5)")
    add("--work", metavar="DIR", type=Path, default="build/blas", help="default: %(default)s")
    return parser.parse_args()


def _build(middles: dict[str, list[str]], flags: Sequence[str], work: Path) -> dict[str, Path]:
    work.mkdir(parents=True, exist_ok=True)
    driver, source = work / "driver.o", work / "products.bc"
    toolchain.run_checked([toolchain.CLANG, "-O2", "-c", _SOURCES / "driver.c", "-o", driver])
    toolchain.emit_bitcode(_SOURCES / "products.c", source, flags, level="-O3")
    for column, middle in middles.items():
        optimized, object_file = work / f"{column}.bc", work / f"{column}.o"
        toolchain.run_middle(middle, source, optimized)
        toolchain.emit_object(optimized, object_file)
        link = [toolchain.CLANG, driver, object_file, "-lopenblas", "-o", work / column]
        toolchain.run_checked(link)
    return {column: work / column for column in middles}


def _measure(
    programs: dict[str, Path], rounds: int
) -> tuple[dict[tuple[str, str], float], dict[str, set[str]]]:
    """Gives the best time by product and column, and the checksums that each product has had."""
    seconds: dict[tuple[str, str], float] = {}
    checksums: dict[str, set[str]] = {}
    for column in [*programs] * rounds:
        for line in toolchain.run_checked([programs[column]]).stdout.splitlines():
            name, checksum, time = line.split()
            seconds[name, column] = min(float(time), seconds.get((name, column), float(time)))
            checksums.setdefault(name, set()).add(checksum)
    return seconds, checksums


if __name__ == "__main__":
    try:
        sys.exit(main())
    except toolchain.CommandFailed as error:
        sys.exit(f"error: {error}")
