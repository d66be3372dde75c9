"""Measures the Python module: its import, a visit of each node, -O3 against jlm-opt, and a call.

Run it with the Python that the module is built for, and with the package on PYTHONPATH.
"""

import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

import jlm

from tests.programs.build import Build
from tests.programs.catalog import BENCHMARKS
from tests.programs.options import add_rounds, make_parser
from tests.support.toolchain import run_checked

IMPORT = "import time; start = time.perf_counter(); import jlm; print(time.perf_counter() - start)"
FILE_TO_FILE = """
import jlm, sys
program = jlm.read(sys.argv[1])
program.run("O3", threads=1)
program.write("/dev/null")
"""
NUM_CALLS = 1000


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def visit(program: jlm.Program) -> int:
    """Makes three accesses for each node: to itself, its operation and its operands."""
    count = 0
    for function in program:
        for node in function.walk():
            node.operation
            node.operands
            count += 1
    return count


def first_visit(bitcode: Path) -> float:
    program = jlm.read(bitcode)
    return seconds_of(lambda: visit(program))


def passes_in_python(bitcode: Path) -> float:
    program = jlm.read(bitcode)
    return seconds_of(lambda: program.run("O3", threads=1))


def passes_in_jlm_opt(jlm_opt: str, bitcode: Path) -> float:
    report = run_checked([jlm_opt, "-O3", "-j1", "--time-passes", "--disable-output", bitcode])
    return float(re.findall(r"([\d.]+) s  \(all passes", report.stderr)[0])


def whole_script(bitcode: Path) -> float:
    return run_checked([sys.executable, "-c", FILE_TO_FILE, bitcode]).cpu_seconds


def call_of_nothing() -> float:
    with jlm.compile_source("void f(void) {}").jit() as jit:
        jit.call("f")
        return seconds_of(lambda: [jit.call("f") for _ in range(NUM_CALLS)]) / NUM_CALLS


def main() -> int:
    parser = make_parser(
        __doc__, [each for each in BENCHMARKS if each.name == "duktape"], work="build/benchmark"
    )
    add_rounds(parser, default=5)
    options = parser.parse_args()

    def best(*steps: Callable[[], float]) -> list[float]:
        rounds = [[step() for step in steps] for _ in range(options.rounds)]
        return [min(times) for times in zip(*rounds)]

    importing, calling = best(
        lambda: float(run_checked([sys.executable, "-c", IMPORT]).stdout), call_of_nothing
    )
    print(f"import jlm: {importing:.3f} s\na call through the JIT: {calling * 1e6:.0f} us")
    for each in options.programs:
        bitcode = Build(each, options.work).bitcode("input-O3", level="-O3")
        num_nodes = visit(jlm.read(bitcode))
        visiting, ours, theirs, script, tool = best(
            lambda: first_visit(bitcode),
            lambda: passes_in_python(bitcode),
            lambda: passes_in_jlm_opt(options.jlm_opt, bitcode),
            lambda: whole_script(bitcode),
            lambda: run_checked(
                [options.jlm_opt, "-O3", "-j1", bitcode, "-o", "/dev/null"]
            ).cpu_seconds,
        )
        access = visiting / num_nodes / 3
        print(
            f"{each.name}: {num_nodes} nodes, {access * 1e6:.2f} us for each access\n"
            f"  the passes of -O3: {ours:.2f} s, and {theirs:.2f} s in jlm-opt\n"
            f"  from file to file: {script:.2f} s, and {tool:.2f} s in jlm-opt"
        )
    return 0


if __name__ == "__main__":
    sys.exit(main())
