"""Builds one program with one compiler. An object file is kept until its inputs change."""

import re
import shlex
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from tests.benchmark.corpus import rust, shell
from tests.benchmark.corpus.contenders import Contender
from tests.benchmark.corpus.tree import Tree
from tests.programs.cache import cached
from tests.support import toolchain
from tests.support.toolchain import Limits, Outcome

# SQLite is one file, which takes over a minute on an idle machine.
COMPILE_LIMITS = Limits(seconds=1800, memory_bytes=12 << 30)


@dataclass(frozen=True)
class Costs:
    compile_seconds: float
    largest_frame: int | None  # Link-time optimization reports none.
    remarks: str


class Build:
    def __init__(
        self, tree: Tree, contender: Contender, jobs: int, profile: Path | None = None
    ) -> None:
        self.tree = tree
        self.contender = contender
        self.jobs = jobs
        self.profiles = [profile] if profile else []
        title = " ".join([contender.name, *contender.flags, *["with profile"] * bool(profile)])
        self.folder = tree.folder / re.sub(r"\W+", "-", title)
        self.program = self.folder / tree.recipe.name

    def make(self, executable: Path, main: str) -> Costs:
        """Links the recipe's sources with those that the globs in `main` match."""
        if self.tree.recipe.is_rust:
            sources = rust.emit_bitcode(self.tree, self.contender.flags, self.folder)
            libraries = [rust.standard_library(self.tree.folder)]
        else:
            sources = self.tree.sources(main)
            libraries = []

        with ThreadPoolExecutor(self.jobs) as pool:
            outcomes = list(pool.map(self._compile, sources))
        objects = [self._object_file(source) for source in sources]
        seconds = sum(each.cpu_seconds for each in outcomes)
        seconds += self._link([*objects, *libraries], executable)
        return Costs(seconds, _largest_frame(objects), "".join(each.stderr for each in outcomes))

    def _link(self, files: Sequence[Path], executable: Path) -> float:
        """Gives the time that counts as compiling, as that of link-time optimization does."""
        flags = self.contender.flags
        if not any(flag.startswith(("-flto", "-fprofile-generate")) for flag in flags):
            toolchain.link(files, executable)
            return 0
        linker = ["-fuse-ld=lld"] if self.contender.reads_bitcode else []
        command: list[str | Path] = [self.contender.cxx_compiler, *flags, *linker, *files]
        command += ["-Wl,--as-needed", "-pthread", "-lm", "-o", str(executable)]
        inputs = [*command, self.contender.identity]
        outcome = cached(executable, inputs, lambda: toolchain.run_checked(command, COMPILE_LIMITS))
        return outcome.cpu_seconds

    def _compile(self, source: Path) -> Outcome:
        output = self._object_file(source)
        flags = shlex.split(shell.expand(self.tree.recipe.flags, self.tree.places))
        command = [
            *("env", "-C", str(self.tree.root), self.contender.compiler_for(source)),
            *self.contender.flags,
            *flags,
            *(f"-fprofile-use={profile}" for profile in self.profiles),
            *("-DNDEBUG", "-fstack-usage", "-c", str(source), "-o", str(output)),
        ]
        inputs = [*command, source, self.contender.identity, *self.tree.origin, *self.profiles]
        if source.parent == self.tree.places["drivers"]:
            inputs += sorted(source.parent.glob("*.h"))
        return cached(output, inputs, lambda: toolchain.run_checked(command, COMPILE_LIMITS))

    def _object_file(self, source: Path) -> Path:
        in_tree = source.is_relative_to(self.tree.root)
        name = source.relative_to(self.tree.root) if in_tree else source.name
        return self.folder / "objects" / f"{name}.o"


def _largest_frame(objects: Sequence[Path]) -> int | None:
    """In bytes, from the files of -fstack-usage. An object without functions has none."""
    reports = [each.with_suffix(".su") for each in objects]
    lines = [line for each in reports if each.exists() for line in each.read_text().splitlines()]
    return max((int(line.split("\t")[-2]) for line in lines), default=None)
