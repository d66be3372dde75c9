"""How a program fails, and the report that lets someone repeat it."""

import difflib
from collections.abc import Iterable

from tests.support.toolchain import Command, CommandFailed, shell_line

# Enough to see what went wrong without burying the other results.
MOST_LINES_QUOTED = 30


class Mismatch(Exception):
    """Two texts that had to be equal are not."""


def require_equal(expected: str, actual: str, expected_name: str, actual_name: str) -> None:
    if expected != actual:
        lines = expected.split("\n"), actual.split("\n")
        difference = difflib.unified_diff(*lines, expected_name, actual_name, n=1, lineterm="")
        raise Mismatch("\n".join(difference))


def describe(failure: CommandFailed | Mismatch, earlier_commands: Iterable[Command]) -> str:
    """What went wrong, and every command that led to it."""
    commands = list(earlier_commands)
    if isinstance(failure, CommandFailed):
        outcome = failure.outcome
        commands.append(outcome.command)
        problem = f"{outcome.command[0]} {outcome.ending()}\n{outcome.stderr}{outcome.stdout}"
    else:
        problem = str(failure)

    lines = problem.splitlines()
    if len(lines) > MOST_LINES_QUOTED:
        lines[MOST_LINES_QUOTED:] = ["..."]
    lines.append("To reproduce:")
    lines += [f"  {line}" for line in dict.fromkeys(map(shell_line, commands))]
    return "\n".join(f"    {line}" for line in lines)
