"""Investigates a failure and tells how to see it again."""

import textwrap
from dataclasses import replace
from pathlib import Path

from tests.differential.bisection import find_guilty_change
from tests.differential.configurations import Configuration
from tests.differential.oracle import Failure, Fault, NoReference, Oracle
from tests.differential.reduction import reduce
from tests.support import toolchain


def investigate(
    oracle: Oracle,
    module: Path,
    configuration: Configuration,
    failure: Failure,
    reduce_seconds: float,
) -> list[str]:
    """The lines of a report on the failure, for the module and for a reduced one."""
    # The files of the failure itself stay as they are.
    oracle = replace(oracle, directory=oracle.directory / "investigation")
    oracle.directory.mkdir()
    if failure.fault is not Fault.WRONG_BEHAVIOUR:
        oracle, failure = _without_running(oracle, module, configuration, failure)

    lines = _describe(oracle, module, configuration)
    if reduce_seconds > 0:
        reduced = reduce(oracle, module, configuration, failure, reduce_seconds)
        if reduced is None:
            return [*lines, "could not be reduced"]
        lines.append(f"reduced to {len(reduced.read_text().splitlines())} lines:")
        lines += [textwrap.indent(line, "  ") for line in _describe(oracle, reduced, configuration)]
    return lines


def _without_running(
    oracle: Oracle, module: Path, configuration: Configuration, failure: Failure
) -> tuple[Oracle, Failure]:
    """A much faster oracle, if the failure shows without building a program."""
    fast_oracle = replace(oracle, runtime=None)
    fast_failure = fast_oracle.check(module, configuration, reference=None)
    return (fast_oracle, fast_failure) if fast_failure else (oracle, failure)


def _describe(oracle: Oracle, module: Path, configuration: Configuration) -> list[str]:
    try:
        culprit = find_guilty_change(oracle, module, configuration)
    except NoReference as reason:
        culprit = f"impossible, since the reference {reason} this time"
    return [f"bisection: {culprit}", f"reproduce: {_reproduction(oracle, module, configuration)}"]


def _reproduction(oracle: Oracle, module: Path, configuration: Configuration) -> str:
    """Shell commands that show the failure."""
    if configuration.interpret:
        return toolchain.shell_line([oracle.jlm_opt, *configuration.flags, "--run", module])
    optimize: toolchain.Command = [oracle.jlm_opt, *configuration.flags, module, "-o", "output.ll"]
    lines = [toolchain.shell_line(optimize)]
    if configuration.reoptimize and oracle.runtime:
        lines.append(f"{toolchain.OPT} -O2 -S output.ll -o output.ll")
    if oracle.runtime:
        compiler = [toolchain.CLANGXX, "-w", "-fuse-ld=lld", *oracle.machine.link_flags]
        runs = []
        for name, program in ((module, "./expected"), ("output.ll", "./actual")):
            build: toolchain.Command = [*compiler, str(name), oracle.runtime, "-o", program]
            lines.append(toolchain.shell_line(build))
            runs.append(f"<({toolchain.shell_line(oracle.machine.command(program))})")
        lines.append(f"diff {' '.join(runs)}")
    return "\n           ".join(lines)
