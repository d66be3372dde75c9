"""Skips a step whose inputs are the same as when it last ran."""

import dataclasses
import fcntl
import hashlib
import json
from collections.abc import Callable, Iterable
from pathlib import Path

from tests.support import toolchain
from tests.support.toolchain import Outcome


def cached(output: Path, inputs: Iterable[str | Path], step: Callable[[], Outcome]) -> Outcome:
    """Runs the step that makes `output`, or returns its recorded outcome if no input changed.

    A path among the inputs stands for the contents of the file. LLVM and the system's headers are
    taken as fixed: delete the work folder after upgrading them.
    """
    fingerprint = _fingerprint(inputs)
    output.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{output}.json", "a+", encoding="utf-8") as record_file:
        # Checks that run at the same time share their inputs, and only one may make them.
        fcntl.flock(record_file, fcntl.LOCK_EX)
        record_file.seek(0)
        record = json.loads(record_file.read() or "{}")
        if output.exists() and record.get("fingerprint") == fingerprint:
            return Outcome(**record["outcome"])

        # A step that fails must not leave the old record to vouch for a half-written output.
        record_file.truncate(0)
        outcome = step()
        record = {"fingerprint": fingerprint, "outcome": dataclasses.asdict(outcome)}
        record_file.write(json.dumps(record, default=str))
        return outcome


def _fingerprint(inputs: Iterable[str | Path]) -> str:
    digest = hashlib.sha256()
    # The toolchain module spells out the commands, so it is an input of every step.
    for item in [Path(toolchain.__file__), *inputs]:
        digest.update(item.read_bytes() if isinstance(item, Path) else item.encode())
        digest.update(b"\0")
    return digest.hexdigest()
