"""Collects the file-level definitions of a program as its snippets are used."""

import re
from collections.abc import Sequence
from itertools import count
from random import Random

_LINKAGES = ("static", "static __attribute__((noinline))", "", "__attribute__((noinline))")


def snippets(text: str) -> list[str]:
    """Splits a list of snippets at its empty lines.

    A line that begins with `^` goes to file level. `@` makes a name unique, and `$name` is a hole.
    `$fn` and `$var` are linkages, `$n` is a small constant, and `$k` is known only at run time.
    """
    return text.strip().split("\n\n")


class Unit:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.definitions: list[str] = []
        self._numbers = count()
        self._instances: dict[tuple[str, str], int] = {}
        self._exported = random.choice([0, 0, 0.1, 0.3])
        self._shared = random.choice([0, 0.5, 1])

    def name(self, prefix: str) -> str:
        return f"{prefix}{next(self._numbers)}"

    def some(self, choices: Sequence[str], most: int) -> list[str]:
        """With every feature in it, all of a program would escape, and no claim be left to test."""
        return self.random.sample(choices, self.random.randint(1, most))

    def expand(self, snippet: str, **holes: str) -> list[str]:
        """The statements of a snippet. Its helpers may be those of its last use with this `T`."""
        key = snippet, holes.get("T", "")
        is_new = key not in self._instances or self.random.random() >= self._shared
        if is_new:
            self._instances[key] = next(self._numbers)
        text = snippet.replace("@", str(self._instances[key]))
        text = re.sub(r"\$(\w+)", lambda hole: holes.get(hole[1]) or self._fill(hole[1]), text)
        lines = text.splitlines()
        if is_new:
            self.definitions += [line[1:].strip() for line in lines if line.startswith("^")]
        return [line for line in lines if not line.startswith("^")]

    def line(self, text: str, **holes: str) -> str:
        return " ".join(self.expand(text, **holes))

    def _fill(self, hole: str) -> str:
        exported = self.random.random() < self._exported
        return {
            "fn": _LINKAGES[2 * exported + (self.random.random() < 0.5)],
            "var": "" if exported else "static",
            "n": f"{self.random.randint(1, 99)}u",
            "k": f"(sum >> {self.random.randint(2, 20)})",
        }[hole]
