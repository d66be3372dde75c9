"""The processors that generated programs run on: this one, and others under qemu-user."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.support import toolchain
from tests.support.toolchain import Command, Limits, Outcome

_SLOWDOWN = 10
# qemu reserves the whole address space of a 32-bit program, and room for the translated code.
_EMULATOR_BYTES = 6 << 30


@dataclass(frozen=True)
class Machine:
    name: str
    flags: tuple[str, ...] = ()  # For clang.
    emulator: str | None = None

    @property
    def link_flags(self) -> Sequence[str]:
        """A static program needs no path to the other machine's libraries.

        Debian has only GCC's OpenMP runtime for those.
        """
        return [*self.flags, "-static", "-lgomp"] if self.emulator else [*toolchain.OPENMP]

    def command(self, program: str | Path) -> Command:
        # Threads that spin starve each other on a busy machine, and qemu-i386 hangs on a new one.
        if self.emulator:
            return ["env", "OMP_NUM_THREADS=1", self.emulator, program]
        return ["env", "OMP_NUM_THREADS=2", "OMP_WAIT_POLICY=passive", program]

    def run(self, program: Path, limits: Limits) -> Outcome:
        if self.emulator:
            limits = Limits(limits.seconds * _SLOWDOWN, _EMULATOR_BYTES)
        return toolchain.run(self.command(program), limits)


def _emulated(name: str, emulator: str, triple: str, *features: str) -> Machine:
    # Whether a product and a sum are fused is up to the code generator.
    return Machine(name, (f"--target={triple}", *features, "-ffp-contract=off"), emulator)


HOST = Machine("host")
MACHINES = {
    each.name: each
    for each in (
        HOST,
        _emulated("aarch64", "qemu-aarch64", "aarch64-linux-gnu"),
        _emulated("armhf", "qemu-arm", "armv7-linux-gnueabihf", "-mfpu=neon"),
        _emulated("i686", "qemu-i386", "i686-linux-gnu", "-msse2", "-mfpmath=sse"),
    )
}
