"""Makes pages of the viewer from source files."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.support import toolchain

EXAMPLES = Path("examples")
INPUTS = Path(__file__).parent / "inputs"
WITH_NAMES = ("-w", "-fno-discard-value-names")
# AddressSanitizer, which jlm-opt may be built with, cannot run under a memory cap.
LIMITS = toolchain.Limits(memory_bytes=None)


@dataclass(frozen=True)
class PageMaker:
    jlm_opt: Path
    work: Path

    def __post_init__(self) -> None:
        self.work.mkdir(parents=True, exist_ok=True)

    def make(
        self, source: Path, flags: Sequence[str], compiler_flags: Sequence[str] = ("-g",)
    ) -> Path:
        """`source` is C, C++ or LLVM IR, and `flags` are those of jlm-opt."""
        return self._page(self.module_of(source, tuple(compiler_flags)), tuple(flags))

    def run(self, module: Path, flags: Sequence[str], output: Path) -> toolchain.Outcome:
        return toolchain.run_middle([self.jlm_opt, "--strict", *flags], module, output, LIMITS)

    @functools.cache
    def module_of(self, source: Path, compiler_flags: tuple[str, ...] = ("-g",)) -> Path:
        if source.suffix == ".ll":
            return source
        module = self.work / f"{source.stem}{'-g' if '-g' in compiler_flags else ''}.bc"
        toolchain.emit_bitcode(source, module, [*WITH_NAMES, *compiler_flags])
        return module

    @functools.cache
    def _page(self, module: Path, flags: tuple[str, ...]) -> Path:
        page = self.work / f"{module.stem}{''.join(flags)}.html"
        self.run(module, ["--emit=html", *flags], page)
        return page
