"""Shrinks a failing module with llvm-reduce.

Run as a program, this is the test with which llvm-reduce tries each candidate.
"""

import pickle
import re
import shutil
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from tests.differential.configurations import Configuration
from tests.differential.oracle import Failure, Fault, NoReference, Oracle
from tests.support import toolchain

# The steps that remove the most go first, since time may run out. The steps left out mostly trade
# a miscompile for undefined behaviour, by making poison or by changing how functions are called.
# A program must still link, so unused functions and globals go by LLVM's own passes.
_STEPS_FOR_PROGRAMS = (
    "--delta-passes=strip-debug-info,simplify-conditionals-false,unreachable-basic-blocks,"
    "ir-passes,simplify-conditionals-true,unreachable-basic-blocks,basic-blocks,instructions,"
    "ir-passes,simplify-cfg,operands-skip,operands-one,simplify-instructions,metadata,attributes",
    "--ir-passes=function(dce),globaldce",
)


@dataclass(frozen=True)
class _Goal:
    """The failure that a smaller module must still show."""

    oracle: Oracle
    configuration: Configuration
    signature: tuple[Fault, str]

    def is_met_by(self, module: Path) -> bool:
        try:
            reference = self.oracle.reference(module)
            failure = self.oracle.check(module, self.configuration, reference)
            if failure is None or _signature(failure) != self.signature:
                return False
            # If LLVM's own optimizer changes the behaviour too, it has become undefined.
            return reference == self.oracle.reference(module, reoptimize=True)
        except (NoReference, toolchain.CommandFailed):
            return False


def reduce(
    oracle: Oracle, module: Path, configuration: Configuration, failure: Failure, seconds: float
) -> Path | None:
    """The smallest module with the same failure that can be found in the time."""
    # If the failure is a hang, nearly all the time would go into waiting for it.
    oracle = replace(oracle, program_limits=oracle.reference_limits)
    goal, reduced = oracle.directory / "goal.pickle", oracle.directory / "reduced.ll"
    goal.write_bytes(pickle.dumps((oracle, configuration, _signature(failure))))

    text = oracle.directory / "unreduced.ll"
    toolchain.run_middle([toolchain.OPT, "-S"], module, text)
    test_arguments = [f"--test-arg={word}" for word in ("-m", __name__, goal, reduced)]
    steps = _STEPS_FOR_PROGRAMS if oracle.runtime else ()
    command = ["llvm-reduce-22", f"--test={sys.executable}", *test_arguments, *steps]
    # Unlike a plain kill, `timeout` also ends the test that is running at that moment.
    toolchain.run(
        ["timeout", str(seconds), *command, text, "-o", oracle.directory / "last-step.ll"],
        toolchain.Limits(seconds=seconds + 10, memory_bytes=oracle.jlm_opt_limits.memory_bytes),
    )
    return reduced if reduced.exists() else None


def _signature(failure: Failure) -> tuple[Fault, str]:
    """Keeps a reduction from drifting to another fault, but ignores the names and the numbers."""
    evidence = failure.evidence
    message = evidence.stderr.partition("\n")[0]
    return failure.fault, evidence.ending() + re.sub(r"\S*[\d/%@'.]\S*|\s", "", message)


def _test_candidate(goal: Path, best: Path, candidate: Path) -> int:
    if not _Goal(*pickle.loads(goal.read_bytes())).is_met_by(candidate):
        return 1
    # llvm-reduce saves its progress only after a whole step, and time may run out before that.
    shutil.copyfile(candidate, best.with_suffix(".new")).replace(best)
    return 0


if __name__ == "__main__":
    sys.exit(_test_candidate(*map(Path, sys.argv[1:])))
