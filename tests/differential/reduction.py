"""Shrinks a failing module with llvm-reduce.

Run as a program, with a saved goal and a candidate, this is llvm-reduce's interestingness test.
"""

import pickle
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.differential.configurations import Configuration
from tests.differential.oracle import Failure, Fault, NoReference, Oracle
from tests.support import toolchain

# The steps that remove the most go first, since time may run out. The steps left out mostly trade
# a miscompile for undefined behaviour, by making poison or by changing how functions are called.
_STEPS_FOR_PROGRAMS = (
    "strip-debug-info,function-bodies,functions,simplify-conditionals-true,"
    "simplify-conditionals-false,unreachable-basic-blocks,basic-blocks,simplify-cfg,instructions,"
    "operands-skip,operands-one,simplify-instructions,global-variables,metadata,attributes"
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
    goal, reduced = oracle.directory / "goal.pickle", oracle.directory / "reduced.ll"
    goal.write_bytes(pickle.dumps((oracle, configuration, _signature(failure))))

    text = oracle.directory / "unreduced.ll"
    toolchain.run_middle([toolchain.OPT, "-S"], module, text)
    test_arguments = [f"--test-arg={word}" for word in ("-m", __name__, goal)]
    steps = [f"--delta-passes={_STEPS_FOR_PROGRAMS}"] if oracle.runtime else []
    command = ["llvm-reduce-22", f"--test={sys.executable}", *test_arguments, *steps]
    # Unlike a plain kill, `timeout` also ends the test that is running at that moment.
    toolchain.run(
        ["timeout", str(seconds), *command, text, "-o", reduced],
        toolchain.Limits(seconds=seconds + 10, memory_bytes=oracle.jlm_opt_limits.memory_bytes),
    )
    return reduced if reduced.exists() else None


def _signature(failure: Failure) -> tuple[Fault, str]:
    """Keeps a reduction from drifting to another fault, but ignores the names and the numbers."""
    evidence = failure.evidence
    message = evidence.stderr.partition("\n")[0]
    return failure.fault, evidence.ending() + re.sub(r"\S*[\d/%@'.]\S*|\s", "", message)


if __name__ == "__main__":
    goal_file, candidate = map(Path, sys.argv[1:])
    sys.exit(0 if _Goal(*pickle.loads(goal_file.read_bytes())).is_met_by(candidate) else 1)
