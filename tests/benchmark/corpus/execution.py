"""Runs a build's workload, and its package's own test."""

import hashlib
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tests.benchmark.corpus import shell
from tests.benchmark.corpus.build import Build
from tests.benchmark.corpus.recipe import SelfTest
from tests.support import toolchain
from tests.support.toolchain import Command, CommandFailed


class Run(NamedTuple):
    output: str  # What was printed, and a hash of each file that was written.
    cpu_seconds: float


def workload_commands(build: Build, lines: Sequence[str] = ()) -> list[Command]:
    """By default, for the lines of the workload that is timed."""
    lines = lines or build.tree.recipe.workload
    build.tree.provide_inputs(lines)
    places = build.tree.places | {"program": build.program}
    folder = build.folder / "run"
    return [shell.simple_command(folder, shell.expand(line, places)) for line in lines]


def run_workload(build: Build, lines: Sequence[str] = ()) -> Run:
    recipe = build.tree.recipe
    folder = _emptied(build.folder / "run")
    output, seconds = "", 0.0
    for command in workload_commands(build, lines):
        outcome = toolchain.run(command)
        if outcome.status != recipe.success:
            raise CommandFailed(outcome)
        output += re.sub(recipe.varying, "", outcome.stdout + outcome.stderr)
        seconds += outcome.cpu_seconds
    for file in sorted(folder.iterdir()):
        output += f"\n{file.name}: {hashlib.sha256(file.read_bytes()).hexdigest()}"
    return Run(output, seconds)


def run_self_test(build: Build, test: SelfTest) -> None:
    program = build.folder / "self-test"
    build.make(program, test.main or build.tree.recipe.main)
    lines = shell.expand(test.command, build.tree.places | {"program": program})
    toolchain.run_checked(shell.script(_emptied(build.folder / "test"), lines))


def _emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder
