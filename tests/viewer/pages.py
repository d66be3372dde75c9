"""Makes pages of the viewer from source files."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.support import toolchain

EXAMPLES = Path("examples")
INPUTS = Path(__file__).parent / "inputs"
WITH_NAMES = ("-w", "-fno-discard-value-names")


@dataclass(frozen=True)
class PageMaker:
    jlm_opt: Path
    work: Path

    def make(
        self, source: Path, flags: Sequence[str], compiler_flags: Sequence[str] = ("-g",)
    ) -> Path:
        """`source` is C, C++ or LLVM IR, and `flags` are those of jlm-opt."""
        self.work.mkdir(parents=True, exist_ok=True)
        module = source
        if source.suffix != ".ll":
            module = self.work / f"{source.stem}.bc"
            toolchain.emit_bitcode(source, module, [*WITH_NAMES, *compiler_flags])
        page = self.work / f"{source.stem}{''.join(flags)}.html"
        # AddressSanitizer, which jlm-opt may be built with, cannot run under a memory cap.
        limits = toolchain.Limits(memory_bytes=None)
        command = [self.jlm_opt, "--strict", "--emit=html", *flags]
        toolchain.run_middle(command, module, page, limits)
        return page
