"""The sources of test modules. Each writes the same module whenever it is given the same seed."""

import platform
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

from tests.differential.configurations import (
    Draw,
    draw_configurations,
    draw_for_heap,
    draw_for_loops,
    draw_for_nests,
    draw_with_interpreter,
)
from tests.differential.flow import program as flow
from tests.differential.heap import program as heap
from tests.differential.loops import program as loops
from tests.differential.machines import Machine
from tests.differential.oracle import REFERENCE_LIMITS
from tests.support import toolchain

# With its defaults, csmith takes longer to write a program than all the other steps to test it.
_CSMITH_SIZES = {
    "--max-funcs": (3, 7),
    "--max-block-depth": (3, 4),
    "--max-expr-complexity": (4, 8),
    "--max-array-dim": (1, 2),
    "--max-array-len-per-dim": (3, 6),
}
# A quarter of its programs do next to nothing, and are not worth building.
_CSMITH_MIN_BYTES = 4000
_CSMITH_INCLUDE = "-I/usr/include/csmith"
# Each of its programs makes several hundred calls.
_LOOPS_LIMITS = replace(REFERENCE_LIMITS, seconds=1.5)


@dataclass(frozen=True)
class Generator:
    # From a seed and a directory to the module in it.
    write: Callable[[int, Path, Machine], Path]
    # What its modules are linked with. Without, they only serve to find crashes and invalid output.
    runtime: Path | None
    draw: Draw = draw_configurations
    limits: toolchain.Limits = REFERENCE_LIMITS
    # Otherwise it writes modules only for the host.
    is_portable: bool = True


def _csmith(seed: int, directory: Path, machine: Machine) -> Path:
    random = Random(seed)
    source, module = directory / "input.c", directory / "input.bc"
    _run_csmith(random, source)
    while source.stat().st_size < _CSMITH_MIN_BYTES:
        _run_csmith(random, source)

    debug_info = ["-g"] if random.random() < 0.2 else []
    raw = random.random() < 0.8
    flags = ["-w", *machine.flags, _CSMITH_INCLUDE, *debug_info]
    toolchain.emit_bitcode(source, module, flags, raw=raw)
    return module


def _run_csmith(random: Random, source: Path) -> None:
    options = ["--seed", str(random.getrandbits(32)), "--concise", "--no-argc"]
    for option, bounds in _CSMITH_SIZES.items():
        options += [option, str(random.randint(*bounds))]
    # csmith leaves a file in the directory that it runs in.
    toolchain.run_checked(["env", "--chdir", source.parent, "csmith", *options, "-o", source.name])


def _stress(seed: int, directory: Path, _: Machine) -> Path:
    random = Random(seed)
    module = directory / "input.ll"
    options = [f"--seed={seed}", f"--size={random.choice([20, 100, 300, 1000])}"]
    if random.random() < 0.2:
        options.append("--enable-scalable-vectors")
    toolchain.run_checked(["llvm-stress-22", *options, "-o", module])
    return module


def _flow(seed: int, directory: Path, _: Machine) -> Path:
    random = Random(seed)
    source, module = directory / "generated.ll", directory / "input.bc"
    source.write_text(flow.random_program(random))
    passes = random.choices(["verify", "mem2reg", "sroa,simplifycfg", "default<O2>"], [4, 3, 2, 1])
    target = f"-mtriple={platform.machine()}-linux-gnu"  # Gives the module its data layout.
    toolchain.run_middle([toolchain.OPT, f"-passes={passes[0]}", target], source, module)
    return module


def _heap(seed: int, directory: Path, machine: Machine) -> Path:
    random = Random(seed)
    source, module = directory / "input.c", directory / "input.bc"
    source.write_text(heap.random_program(random))
    # Without types to tell accesses apart, more rests on the points-to analysis.
    odds = {"-fno-strict-aliasing": 0.5, "-fno-builtin": 0.1, "-g": 0.1}
    options = [flag for flag, chance in odds.items() if random.random() < chance]
    flags = ["-w", *machine.flags, *options]
    toolchain.emit_bitcode(source, module, flags, raw=random.random() < 0.85)
    return module


def _kernels(write: Callable[[Random], str], seed: int, directory: Path, machine: Machine) -> Path:
    random = Random(seed)
    source, module = directory / "input.c", directory / "input.bc"
    source.write_text(write(random))
    # Whether a product and a sum are fused is up to the code generator.
    native = ("-march=native", "-ffp-contract=off") if random.random() < 0.4 else ()
    target = machine.flags or native
    # Before C11, a loop may run forever.
    unusual = ("-g", "-fwrapv", "-fno-strict-aliasing", "-std=gnu99")
    options = [flag for flag in unusual if random.random() < 0.1]
    toolchain.emit_bitcode(source, module, ["-w", *target, *options], raw=random.random() < 0.95)
    return module


GENERATORS = {
    "csmith": Generator(_csmith, flow.RUNTIME_SOURCE, draw_with_interpreter),
    "stress": Generator(_stress, None, is_portable=False),
    "flow": Generator(_flow, flow.RUNTIME_SOURCE, is_portable=False),
    "heap": Generator(_heap, flow.RUNTIME_SOURCE, draw_for_heap),
    "loops": Generator(
        partial(_kernels, loops.random_program), loops.RUNTIME_SOURCE, draw_for_loops, _LOOPS_LIMITS
    ),
    "nests": Generator(
        partial(_kernels, loops.random_nests), loops.RUNTIME_SOURCE, draw_for_nests, _LOOPS_LIMITS
    ),
}
