"""What jlm-opt calls to load a plugin in Python."""

from __future__ import annotations

import os
import sys
from types import TracebackType


def load(path: str) -> None:
    """Runs the file as a module, which may import those beside it."""
    import runpy

    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    runpy.run_path(path, run_name=os.path.splitext(os.path.basename(path))[0])


def describe(error: BaseException, trace: TracebackType | None) -> str:
    """The exception with the user's part of its traceback."""
    import traceback

    ours = (os.path.dirname(__file__) + os.sep, "<frozen ")
    frames = [frame for frame in traceback.extract_tb(trace) if not frame.filename.startswith(ours)]
    if isinstance(error, OSError) and not frames:
        return f"cannot read it: {error.strerror}"
    *place, cause = traceback.format_exception_only(type(error), error)
    return "".join([cause, *traceback.format_list(frames), *place]).rstrip()
