"""Turns the lines of a recipe into commands."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from string import Template

from tests.support.toolchain import Command, Limits


def expand(line: str, places: Mapping[str, Path]) -> str:
    """Fills in `$source` and the like, and leaves any other `$` to the shell."""
    quoted = {name: shlex.quote(str(place)) for name, place in places.items()}
    return Template(line).safe_substitute(quoted)


def simple_command(folder: Path, line: str) -> Command:
    """The program takes the shell's place, so that the signal that ends it is reported."""
    return ["env", "-C", folder, "LC_ALL=C", "sh", "-c", f"exec {line}"]


def script(folder: Path, lines: str) -> Command:
    """A time-out ends only the shell, so what it starts gets a limit of its own."""
    limit = ["prlimit", f"--cpu={Limits().seconds:.0f}"]
    return [*limit, "env", "-C", folder, "LC_ALL=C", "sh", "-ec", lines]
