"""What there is to say about one program of the corpus.

Files are named by globs with spaces between them, from the root of the first package. A command is
a line of the shell. Both may use these names:

    $source     the root of the first package; further packages are in it, under their names
    $drivers    our own main functions, for libraries that have no suitable one
    $workloads  our own scripts, for the interpreters
    $inputs     what inputs.py generates
    $program    the executable, in a workload or a self-test
"""

from dataclasses import dataclass
from enum import Enum


class Part(Enum):
    TUNED = "tuned"
    ASIDE = "aside"  # Never profiled or studied, so that it shows what a change does to new code.


# With FMA, compilers differ in what they fuse, and these programs' results show the rounding.
EXACT_FLOATS = "-ffp-contract=off"


@dataclass(frozen=True)
class SelfTest:
    """A package's own test, which passes if the command succeeds."""

    command: str
    main: str = ""  # Takes the place of the recipe's `main`, if the test has its own.


@dataclass(frozen=True)
class Recipe:
    name: str
    part: Part
    packages: str  # Debian's source packages.
    sources: str
    # Simple commands, run in an empty folder. All that they print, or leave there, is compared.
    workload: tuple[str, ...]
    main: str = ""  # Further sources, which a self-test may replace.
    without: str = ""  # What `sources` matches, but should not.
    flags: str = ""
    preparation: tuple[str, ...] = ()  # Run once in $source, for all compilers.
    varying: str = ""  # A regular expression for what may differ between runs, such as times.
    success: int = 0  # The workload's exit status. SAT solvers give their answer in it.
    self_test: SelfTest | None = None
    # A profile is trained by the workload with these texts replaced, and with `$inputs` of another
    # seed. So it is never trained on the input that is timed.
    in_training: tuple[tuple[str, str], ...] = ()

    @property
    def is_rust(self) -> bool:
        return self.main.endswith(".rs")

    @property
    def training(self) -> list[str]:
        lines = list(self.workload)
        for old, new in (*self.in_training, ("$inputs", "$inputs/training")):
            lines = [line.replace(old, new) for line in lines]
        return lines
