"""A program's sources: unpacked and prepared once, and shared by all compilers."""

import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from tests.benchmark.corpus import debian, inputs, shell
from tests.benchmark.corpus.recipe import Recipe
from tests.programs.cache import cached
from tests.support.toolchain import CLANG, CLANGXX, Outcome, run_checked

HERE = Path(__file__).resolve().parent


class Tree:
    def __init__(self, recipe: Recipe, work: Path) -> None:
        self.recipe = recipe
        self.folder = work / recipe.name
        self.root = self.folder / "source"
        self.places = {
            "source": self.root,
            "drivers": HERE / "drivers",
            "workloads": HERE / "workloads",
            "inputs": work / "inputs",
        }
        self._descriptions = {name: debian.download(name, work) for name in recipe.packages.split()}
        # What the tree is made from, which stands for its headers in the keys of object files.
        self.origin: list[str | Path] = [*self._descriptions.values(), *recipe.preparation]

        cached(self.root, self.origin, self._prepare)

    def provide_inputs(self, lines: Sequence[str]) -> None:
        for name in set(re.findall(r"\$inputs/([\w./]+)", " ".join(lines))):
            inputs.provide(self.places["inputs"] / name)

    def sources(self, main: str) -> list[Path]:
        """The recipe's sources, and then the files that the globs in `main` match."""
        unwanted = self._matches(self.recipe.without)
        wanted = [file for file in self._matches(self.recipe.sources) if file not in unwanted]
        return wanted + self._matches(main)

    def _matches(self, globs: str) -> list[Path]:
        found = []
        for glob in shlex.split(shell.expand(globs, self.places)):
            pattern = self.root / glob
            matches = sorted(Path(pattern.anchor).glob(str(pattern.relative_to(pattern.anchor))))
            if not matches:
                sys.exit(f"{self.recipe.name}: no file matches {pattern}")
            found += matches
        return found

    def _prepare(self) -> Outcome:
        shutil.rmtree(self.root, ignore_errors=True)
        for index, (name, description) in enumerate(self._descriptions.items()):
            debian.unpack(description, self.root / name if index else self.root)
        lines = "\n".join([f"export CC={CLANG} CXX={CLANGXX}", *self.recipe.preparation])
        return run_checked(shell.script(self.root, shell.expand(lines, self.places)))
