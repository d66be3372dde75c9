"""Measures how jlm-opt's time and memory grow from a tenth of a huge input to the whole of it.

Ten times the input may cost 15 times as much, or as much more as LLVM's own reading, verifying and
writing costs if that grows faster. The status is 1 if a shape misses that target or fails.
"""

import argparse
import hashlib
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.benchmark.scale_shapes import SHAPES, Shape
from tests.support import toolchain
from tests.support.toolchain import Command, CommandFailed, Limits

_SIZE_RATIO = 10
_ALLOWED_GROWTH = 15
_BASELINE = [toolchain.OPT, "-passes=verify"]

# A short run is noisy, so it is repeated and the best one counts.
_MAX_ROUNDS = 3
_LONG_ENOUGH_SECONDS = 5

_NAME_WIDTH = max(len(shape.name) for shape in SHAPES)
_COLUMNS = f"{'tenth':>8}{'full':>8}{'growth':>8}"


@dataclass(frozen=True)
class Growth:
    """One figure, at a tenth of the size and at the full size."""

    small: float
    full: float

    @property
    def ratio(self) -> float:
        return self.full / self.small

    def keeps_up_with(self, baseline: "Growth") -> bool:
        return self.ratio <= max(_ALLOWED_GROWTH, baseline.ratio)

    def columns(self, decimals: int) -> str:
        return f"{self.small:8.{decimals}f}{self.full:8.{decimals}f}{self.ratio:7.1f}x"


@dataclass(frozen=True)
class Cost:
    seconds: Growth
    mebibytes: Growth

    def columns(self) -> str:
        return f"{self.seconds.columns(2)}  {self.mebibytes.columns(0)}"


def main() -> int:
    options = _parse_options()
    options.work.mkdir(parents=True, exist_ok=True)
    print(f"{'':{_NAME_WIDTH + 9}}{'CPU seconds':>24}  {'peak MiB':>24}")
    print(f"{'shape':{_NAME_WIDTH}}  {'tool':7}{_COLUMNS}  {_COLUMNS}")

    shapes = [shape for shape in SHAPES if not options.shapes or shape.name in options.shapes]
    missed = [shape.name for shape in shapes if not _meets_target(shape, options)]
    print(f"\n{len(shapes) - len(missed)} of {len(shapes)} shapes meet the target")
    if missed:
        print(f"missed: {' '.join(missed)}")
    return 1 if missed else 0


def _meets_target(shape: Shape, options: argparse.Namespace) -> bool:
    """Measures a shape and prints its rows."""
    jlm_opt = [options.jlm_opt, "--strict", *options.level.split()]
    limits = Limits(options.timeout, options.memory << 20)
    try:
        small = _module(shape, shape.full_size // _SIZE_RATIO, options.work)
        full = _module(shape, shape.full_size, options.work)
        baseline = _cost(_BASELINE, small, full, limits)
        print(f"{shape.name:{_NAME_WIDTH}}  {'opt':7}{baseline.columns()}", flush=True)
        cost = _cost(jlm_opt, small, full, limits)
        miscompiled = options.check and _is_miscompiled(jlm_opt, small, limits)
    except CommandFailed as error:
        print(f"{shape.name:{_NAME_WIDTH}}  FAILED: {error}", flush=True)
        return False

    problems = {
        "TIME GROWS TOO FAST": not cost.seconds.keeps_up_with(baseline.seconds),
        "MEMORY GROWS TOO FAST": not cost.mebibytes.keeps_up_with(baseline.mebibytes),
        "WRONG OUTPUT": miscompiled,
    }
    verdict = ", ".join(problem for problem, found in problems.items() if found) or "ok"
    print(f"{'':{_NAME_WIDTH}}  {'jlm-opt':7}{cost.columns()}  {verdict}", flush=True)
    return not any(problems.values())


def _module(shape: Shape, size: int, work: Path) -> Path:
    """The bitcode of a shape, which is compiled again only if its source has changed."""
    source = work / f"{shape.name}-{size}{shape.suffix}"
    module, stamp = source.with_suffix(".bc"), source.with_suffix(".sha256")
    shape.write_source(size, source)
    with source.open("rb") as text:
        digest = hashlib.file_digest(text, "sha256").hexdigest()
    if module.exists() and stamp.exists() and stamp.read_text() == digest:
        return module

    stamp.unlink(missing_ok=True)
    toolchain.emit_bitcode(source, module, ["-w", *shape.flags])
    if shape.ssa:
        toolchain.run_middle([toolchain.OPT, "-passes=mem2reg"], module, module)
    stamp.write_text(digest)
    return module


def _cost(middle: Command, small: Path, full: Path, limits: Limits) -> Cost:
    best = [_best_run(middle, module, limits) for module in (small, full)]
    return Cost(
        seconds=Growth(*(outcome.cpu_seconds for outcome in best)),
        mebibytes=Growth(*(outcome.peak_bytes / (1 << 20) for outcome in best)),
    )


def _best_run(middle: Command, module: Path, limits: Limits) -> toolchain.Outcome:
    outcomes = []
    for _ in range(_MAX_ROUNDS):
        outcomes.append(toolchain.run_middle(middle, module, _output_for(module), limits))
        if outcomes[-1].cpu_seconds >= _LONG_ENOUGH_SECONDS:
            break
    return min(outcomes, key=lambda outcome: outcome.cpu_seconds)


def _is_miscompiled(middle: Command, module: Path, limits: Limits) -> bool:
    toolchain.run_middle(middle, module, _output_for(module), limits)
    # Coroutines must be lowered, and some functions of libstdc++ exist only inline.
    plain = module.with_stem(f"{module.stem}-plain")
    toolchain.run_middle([toolchain.OPT, "-O0"], module, plain, limits)
    return _printed_by(_output_for(module), limits) != _printed_by(plain, limits)


def _printed_by(module: Path, limits: Limits) -> str:
    object_file, program = module.with_suffix(".o"), module.with_suffix("")
    toolchain.emit_object(module, object_file, "-O0")
    toolchain.link([object_file], program)
    return toolchain.run_checked([program], limits).stdout


def _output_for(module: Path) -> Path:
    return module.with_stem(f"{module.stem}-output")


def _parse_options() -> argparse.Namespace:
    names = [shape.name for shape in SHAPES]
    parser = argparse.ArgumentParser(prog="python3 -m tests.benchmark.scale", description=__doc__)
    add = parser.add_argument
    add("shapes", nargs="*", metavar="SHAPE", help=f"default: all of {', '.join(names)}")
    add("--jlm-opt", type=Path, default="build/bin/jlm-opt", help="default: %(default)s")
    add("--level", default="-O1", help="flags for jlm-opt, as in --level=-O2 (default: -O1)")
    add("--check", action="store_true", help="also run the smaller program and compare its output")
    add("--work", type=Path, default="build/scale", help="for the inputs (default: %(default)s)")
    add("--timeout", type=float, default=120, help="seconds for one run (default: %(default)s)")
    add("--memory", type=int, default=8192, help="MiB for one run (default: %(default)s)")
    options = parser.parse_args()
    if unknown := [name for name in options.shapes if name not in names]:
        parser.error(f"no shape is called {unknown[0]}; choose from {', '.join(names)}")
    return options


if __name__ == "__main__":
    sys.exit(main())
