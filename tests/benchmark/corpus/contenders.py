"""The compilers that are compared."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.support.toolchain import CLANG, CLANGXX, run_checked


@dataclass(frozen=True)
class Contender:
    name: str
    c_compiler: str
    cxx_compiler: str
    flags: tuple[str, ...]
    identity: str  # Changes when the compiler does. That of jlc has a hash of the plugin.
    reads_bitcode: bool

    def compiler_for(self, source: Path) -> str:
        return self.cxx_compiler if source.suffix in (".cc", ".cpp") else self.c_compiler


def clang(flags: Sequence[str]) -> Contender:
    return Contender("clang", CLANG, CLANGXX, _common(flags), _version(CLANG), reads_bitcode=True)


def jlc(path: str, flags: Sequence[str]) -> Contender:
    return Contender("jlc", path, f"{path}++", tuple(flags), _version(path), reads_bitcode=True)


def gcc(flags: Sequence[str]) -> Contender:
    return Contender("gcc", "gcc", "g++", _common(flags), _version("gcc"), reads_bitcode=False)


def _common(flags: Sequence[str]) -> tuple[str, ...]:
    return tuple(flag for flag in flags if not flag.startswith("-fjlm-"))


def _version(compiler: str) -> str:
    return run_checked([compiler, "--version"]).stdout
