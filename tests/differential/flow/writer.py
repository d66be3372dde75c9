"""Writes the body of one function as LLVM text."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager


class Writer:
    """Appends instructions to the current block, and names values and labels."""

    def __init__(self) -> None:
        self._allocas: list[str] = []
        self._lines: list[str] = []
        self._numbers = itertools.count()

    def text(self) -> str:
        return "\n".join(["entry:", *self._allocas, *self._lines])

    def fresh(self, stem: str) -> str:
        return f"%{stem}.{next(self._numbers)}"

    def begin(self, label: str) -> None:
        self._lines.append(f"{label.removeprefix('%')}:")

    def emit(self, instruction: str) -> None:
        self._lines.append(f"  {instruction}")

    def value(self, instruction: str) -> str:
        """Emits an instruction and returns the name of its result."""
        name = self.fresh("v")
        self.emit(f"{name} = {instruction}")
        return name

    def alloca(self, stem: str, allocated_type: str) -> str:
        """Allocates in the entry block, whichever block is current."""
        name = self.fresh(stem)
        self._allocas.append(f"  {name} = alloca {allocated_type}, align 8")
        return name

    def branch(self, condition: str, if_true: str, if_false: str) -> None:
        self.emit(f"br i1 {condition}, label {if_true}, label {if_false}")

    @contextmanager
    def when(self, condition: str, *, rejoins: bool = True) -> Iterator[None]:
        """Guards the code written inside. Unless it `rejoins`, that code must end its block."""
        then, after = self.fresh("then"), self.fresh("after")
        self.branch(condition, then, after)
        self.begin(then)
        yield
        if rejoins:
            self.emit(f"br label {after}")
        self.begin(after)
