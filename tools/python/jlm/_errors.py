"""The exceptions that jlm raises."""

__all__ = ["Error", "ExecutionError", "InputError", "StaleError"]


class Error(Exception):
    """A misuse of jlm, or a fault in it. It is the base of the others."""

    __module__ = "jlm"


class InputError(Error):
    """A file cannot be read, compiled or written. The message names it."""

    __module__ = "jlm"


class StaleError(Error):
    """The object is gone: a node was removed, a program closed, or a pass has ended."""

    __module__ = "jlm"


class ExecutionError(Error):
    """A function that a `Runner` has called did not return."""

    __module__ = "jlm"

    def __init__(self, message: str, reason: str = "refused", status: int = 0) -> None:
        super().__init__(message)
        #: 'undefined behaviour', 'budget spent', 'refused', 'aborted', 'exited' or 'crashed'.
        self.reason = reason
        #: What was passed to `exit`.
        self.status = status
