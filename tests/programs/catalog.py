"""The programs that the tests and the benchmark compile.

Each is a single translation unit: a workload includes the source of its library from where Debian
installs it. Any C or C++ file in `cases/` is a program too, and needs no entry here.
"""

from dataclasses import dataclass
from pathlib import Path

CASES_FOLDER = Path(__file__).parent / "cases"
WORKLOADS_FOLDER = Path(__file__).parent / "workloads"

FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
GOOGLETEST = "/usr/src/googletest/googletest"


@dataclass(frozen=True)
class Program:
    source: Path
    flags: tuple[str, ...] = ()
    input_file: Path | None = None
    benchmark_rounds: int | None = None  # About half a second of work. None: only a test.

    @property
    def name(self) -> str:
        return self.source.stem

    @property
    def compiler_flags(self) -> tuple[str, ...]:
        standard = ("-std=c++20",) if self.source.suffix == ".cpp" else ()
        # Warnings about the libraries would bury an error.
        return ("-w", *standard, *self.flags)

    @property
    def files(self) -> list[Path]:
        """The files of ours that it is compiled from."""
        is_workload = self.source.is_relative_to(WORKLOADS_FOLDER)
        folder = WORKLOADS_FOLDER if is_workload else self.source.parent
        return [self.source, *sorted(folder.glob("*.h"))]

    def arguments(self, rounds: int | None) -> list[str | Path]:
        """Its command line, as `workload.h` reads it."""
        arguments: list[str | Path] = [str(rounds)] if rounds else []
        return [*arguments, self.input_file] if self.input_file else arguments


def _workload(
    file: str, rounds: int | None, flags: tuple[str, ...] = (), input_file: Path | None = None
) -> Program:
    return Program(WORKLOADS_FOLDER / file, flags, input_file, rounds)


WORKLOADS = [
    _workload("duktape.c", 90, ("-I/usr/share",), WORKLOADS_FOLDER / "duktape.js"),
    _workload("googletest.cpp", None, (f"-I{GOOGLETEST}", f"-I{GOOGLETEST}/include")),
    _workload("json.cpp", 200),
    _workload("stb_image.c", 65),
    _workload("stb_truetype.c", 100, input_file=FONT),
    _workload("xxhash.c", 1100),
    _workload("algorithms.cpp", 250),
    _workload("compressor.c", 80),
    _workload("containers.cpp", 180),
    _workload("interpreter.c", 180),
    _workload("numeric.c", 350),
    _workload("pointers.c", 220),
    _workload("puzzles.c", 400),
    _workload("raytracer.cpp", 260),
]

# Made to show what specialization gains, and so no part of the whole-program benchmark.
CLOSURES = [
    _workload("closures/captured_divisor.cpp", 3000),
    _workload("closures/generic_sort.c", 600),
    _workload("closures/hash_table.c", 1200),
    _workload("closures/modular_power.c", 2000),
    _workload("closures/std_function.cpp", 3000),
    _workload("closures/std_sort.cpp", 700),
    _workload("closures/tree_visitor.cpp", 10000),
]

# In the benchmark, which checks their output too, but too slow to compile for every test run.
LIBRARIES = [
    _workload("libraries/big_numbers.cpp", 200),
    _workload("libraries/formatting.cpp", 300),
    _workload("libraries/graphs.cpp", 120),
    _workload("libraries/regex.cpp", 400),
    _workload("libraries/textures.c", 120),
]

BENCHMARKS = [program for program in [*WORKLOADS, *LIBRARIES] if program.benchmark_rounds]

CASES = [Program(file) for file in sorted(CASES_FOLDER.iterdir()) if file.suffix in (".c", ".cpp")]
