"""Decides whether the optimizer handled a module correctly."""

import enum
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

from tests.differential.configurations import Configuration
from tests.differential.machines import HOST, Machine
from tests.support import toolchain
from tests.support.toolchain import Command, CommandFailed, Limits, Outcome

# A generated program ends within milliseconds, or most likely never.
REFERENCE_LIMITS = Limits(seconds=0.3, memory_bytes=1 << 30)
# Enough for the slowest program that the reference lets through.
INTERPRETER_SECONDS = 120


class Fault(enum.Enum):
    OPTIMIZER_FAILED = "the optimizer failed"
    INVALID_OUTPUT = "LLVM rejects the output"
    WRONG_BEHAVIOUR = "the program behaves differently"


@dataclass(frozen=True)
class Failure:
    fault: Fault
    evidence: Outcome  # Of the command that went wrong.
    detail: str


class NoReference(Exception):
    """The module does not run to a clean end even without the optimizer."""


@dataclass(frozen=True)
class Oracle:
    jlm_opt: Path
    jlm_opt_limits: Limits
    runtime: Path | None  # An object file to link with; None for modules that cannot be run.
    directory: Path  # For intermediate files.
    reference_limits: Limits = REFERENCE_LIMITS
    # Far more than the reference has, so that a busy machine does not look like a miscompile.
    program_limits: Limits = replace(REFERENCE_LIMITS, seconds=20)
    machine: Machine = HOST

    def reference(self, module: Path, *, reoptimize: bool = False) -> str | None:
        """What the module prints as LLVM alone builds it, or None if it is not a program."""
        if self.runtime is None:
            return None
        program = self._build(module, "reference", reoptimize)
        outcome = self.machine.run(program, self.reference_limits)
        if outcome.status != 0:
            raise NoReference(outcome.ending())
        return outcome.stdout

    def optimize(self, module: Path, configuration: Configuration) -> Outcome:
        command: Command = [self.jlm_opt, *configuration.flags, module, "-o", self._output]
        return toolchain.run(command, self.jlm_opt_limits)

    def check(
        self, module: Path, configuration: Configuration, reference: str | None
    ) -> Failure | None:
        if configuration.interpret:
            command: Command = [self.jlm_opt, *configuration.flags, "--run", module]
            limits = replace(self.jlm_opt_limits, seconds=INTERPRETER_SECONDS)
            return _judge(toolchain.run(command, limits), reference)

        optimized = self.optimize(module, configuration)
        if optimized.status != 0:
            return _command_failure(Fault.OPTIMIZER_FAILED, optimized)

        try:
            if reference is None:
                verify: Command = [toolchain.OPT, "-passes=verify", "-disable-output", self._output]
                _require_valid_debug_info(toolchain.run_checked(verify))
                return None
            program = self._build(self._output, "output", configuration.reoptimize)
        except CommandFailed as error:
            return _command_failure(Fault.INVALID_OUTPUT, error.outcome)

        return _judge(self.machine.run(program, self.program_limits), reference)

    @property
    def _output(self) -> Path:
        return self.directory / "output.bc"

    def _build(self, module: Path, name: str, reoptimize: bool) -> Path:
        assert self.runtime is not None
        program = self.directory / name
        if reoptimize:
            reoptimized = program.with_suffix(".O2.bc")
            _require_valid_debug_info(
                toolchain.run_middle([toolchain.OPT, "-O2"], module, reoptimized)
            )
            module = reoptimized
        object_file = program.with_suffix(".o")
        _require_valid_debug_info(toolchain.emit_object(module, object_file, "-O0"))
        toolchain.link([object_file, self.runtime], program, self.machine.link_flags)
        return program


def _judge(outcome: Outcome, reference: str | None) -> Failure | None:
    assert reference is not None
    if outcome.status != 0:
        return _command_failure(Fault.WRONG_BEHAVIOUR, outcome)
    if outcome.stdout != reference:
        return Failure(Fault.WRONG_BEHAVIOUR, outcome, _difference(reference, outcome.stdout))
    return None


def _require_valid_debug_info(outcome: Outcome) -> None:
    """LLVM's tools drop broken debug info with a mere warning."""
    if "invalid debug info" in outcome.stderr:
        raise CommandFailed(outcome)


def _command_failure(fault: Fault, outcome: Outcome) -> Failure:
    summary = f"{Path(outcome.command[0]).name} {outcome.ending()}"
    return Failure(fault, outcome, "\n".join([summary, *outcome.stderr.splitlines()[:6]]))


def _difference(expected: str, actual: str) -> str:
    pairs = zip_longest(expected.splitlines(keepends=True), actual.splitlines(keepends=True))
    return next(f"expected {old!r}\n but got {new!r}" for old, new in pairs if old != new)
