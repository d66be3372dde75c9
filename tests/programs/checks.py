"""The properties of jlm-opt that are checked on a whole program."""

import hashlib
import re
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from tests.programs.build import Build
from tests.programs.failure import require_equal
from tests.support.toolchain import Limits

# The second round starts from the state that the first one leaves.
TEST_ROUNDS = 2


class Level(Enum):
    O0 = "O0"
    DEFAULT = "default"
    O1 = "O1"
    O2 = "O2"
    O3 = "O3"

    @property
    def flags(self) -> list[str]:
        return [] if self is Level.DEFAULT else [f"-{self.value}"]


class Input(Enum):
    RAW = "raw"
    OPTIMIZED = "optimized"


@dataclass(frozen=True)
class JlmOpt:
    """The optimizer under test."""

    path: str
    limits: Limits
    seed: int

    def run(self, build: Build, flags: list[str], bitcode: Path, name: str) -> Path:
        command = [self.path, "--strict", "--verify-each", *flags]
        output, _ = build.middle(command, bitcode, name, self.limits)
        return output


@dataclass(frozen=True)
class SameBehaviour:
    """The program succeeds, as it does when clang builds it, and prints the same."""

    level: Level
    input: Input
    debug: bool = False
    shuffle: bool = False
    codegen: str = "-O2"
    split_states: bool = False

    @property
    def name(self) -> str:
        name = f"{self.level.value}-{self.input.value}" + ("-split" if self.split_states else "")
        return name + ("-g" if self.debug else "") + ("-shuffle" if self.shuffle else "")

    def run(self, build: Build, jlm_opt: JlmOpt) -> None:
        rounds = TEST_ROUNDS if build.program.benchmark_rounds else None
        expected = build.reference_output(rounds)
        flags = self.level.flags + ([f"--shuffle={jlm_opt.seed}"] if self.shuffle else [])
        flags += ["--passes=split-states,simplify"] if self.split_states else []
        output = jlm_opt.run(build, flags, _bitcode(build, self.input, self.debug), self.name)
        executable = build.executable(build.object_file(output, self.codegen))
        require_equal(expected, build.run(executable, rounds).stdout, "clang", "jlm-opt")


@dataclass(frozen=True)
class SameCodeWithDebugInfo:
    """Debug info changes nothing else in the output."""

    level: Level
    input: Input

    @property
    def name(self) -> str:
        return f"{self.level.value}-{self.input.value}-same-code"

    def run(self, build: Build, jlm_opt: JlmOpt) -> None:
        plain = self._code(build, jlm_opt, self.name, debug=False)
        stripped = self._code(build, jlm_opt, f"{self.name}-g", debug=True)
        require_equal(plain, stripped, "without -g", "with -g")

    def _code(self, build: Build, jlm_opt: JlmOpt, name: str, *, debug: bool) -> str:
        output = jlm_opt.run(build, self.level.flags, _bitcode(build, self.input, debug), name)
        assembly = build.opt(["-strip-debug", "-S"], output, name, suffix=".ll")
        return _without_incidentals(assembly.read_text())


@dataclass(frozen=True)
class SameOutputOnThreads:
    """The number of threads changes no byte of the output."""

    level: Level
    debug: bool

    @property
    def name(self) -> str:
        return f"{self.level.value}{'-g' if self.debug else ''}-threads"

    def run(self, build: Build, jlm_opt: JlmOpt) -> None:
        bitcode = _bitcode(build, Input.RAW, self.debug)
        one, many = (
            jlm_opt.run(build, [*self.level.flags, f"-j{count}"], bitcode, f"{self.name}-{count}")
            for count in (1, 5)
        )
        require_equal(_digest(one), _digest(many), "one thread", "five threads")


@dataclass(frozen=True)
class SameThroughText:
    """The graph's text prints again as it is, and gives the same object file as the direct way."""

    level: Level
    debug: bool
    codegen: str = "-O2"

    @property
    def name(self) -> str:
        return f"{self.level.value}{'-g' if self.debug else ''}-text"

    def run(self, build: Build, jlm_opt: JlmOpt) -> None:
        bitcode = _bitcode(build, Input.RAW, self.debug)
        as_text = ["--emit=rvsdg"]
        text = jlm_opt.run(build, [*self.level.flags, *as_text], bitcode, f"{self.name}-written")
        again = jlm_opt.run(build, ["-O0", *as_text], text, f"{self.name}-again")
        require_equal(text.read_text(), again.read_text(), "written", "read and written again")
        direct = jlm_opt.run(build, self.level.flags, bitcode, f"{self.name}-direct")
        lowered = jlm_opt.run(build, ["-O0"], text, f"{self.name}-lowered")
        digests = [_digest(build.object_file(each, self.codegen)) for each in (direct, lowered)]
        require_equal(digests[0], digests[1], "the direct way", "through text")


Check = SameBehaviour | SameCodeWithDebugInfo | SameOutputOnThreads | SameThroughText


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _bitcode(build: Build, kind: Input, debug: bool) -> Path:
    # Clang's own code varies with -g. Stripping gives two inputs that differ in nothing else.
    name = f"input-{kind.value}"
    with_debug_info = build.bitcode(f"{name}-g", raw=kind is Input.RAW, debug=True)
    return with_debug_info if debug else build.opt(["-strip-debug"], with_debug_info, name)


def _without_incidentals(assembly: str) -> str:
    """Drops the file name, the order of use lists, and which metadata nodes are shared.

    Loop metadata holds source locations, so copies of a loop share it only without debug info.
    """
    assembly = re.sub(r"^(; ModuleID|!\d+ =).*\n|; preds = .*", "", assembly, flags=re.MULTILINE)
    return re.sub(r"!\d+", "!_", assembly)
