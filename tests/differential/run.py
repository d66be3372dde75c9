"""Tests jlm-opt on generated modules against LLVM alone; bisects and reduces what fails.

A case is a generator, a seed and a machine, and these decide both the module and the flags that it
gets. Seeds count up from --seed, and each goes to every generator and machine chosen.
"""

import argparse
import enum
import itertools
import shutil
import sys
import textwrap
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from tests.differential.configurations import list_passes
from tests.differential.generators import GENERATORS
from tests.differential.machines import HOST, MACHINES, Machine
from tests.differential.oracle import NoReference, Oracle
from tests.differential.profiles import with_random_profile
from tests.differential.report import investigate
from tests.support import toolchain

_OPTIMIZER_SECONDS = 60

SHARE_WITH_PROFILE = 0.35


class Verdict(enum.Enum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Case:
    generator: str
    seed: int
    machine: Machine

    def __str__(self) -> str:
        suffix = "" if self.machine == HOST else f"-{self.machine.name}"
        return f"{self.generator}-{self.seed}{suffix}"


class Campaign:
    """Runs cases, on any number of threads, until a limit of the options is reached."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        options.work.mkdir(parents=True, exist_ok=True)
        sources = {GENERATORS[name].runtime for name in options.generator or GENERATORS}
        self._runtimes = {
            (source, machine): _compile_runtime(source, machine, options.work)
            for source in filter(None, sources)
            for machine in _machines(options)
        }
        self._limits = toolchain.Limits(_OPTIMIZER_SECONDS, options.memory << 20 or None)
        self._passes = list_passes(options.jlm_opt, self._limits)
        self._cases = _cases(options)
        self._verdicts: Counter[Verdict] = Counter()
        self._lock = threading.Lock()

    def run(self) -> Counter[Verdict]:
        with ThreadPoolExecutor(self._options.jobs) as pool:
            workers = [pool.submit(self._work) for _ in range(self._options.jobs)]
            try:
                for worker in workers:
                    worker.result()
            finally:
                self._cases = iter(())  # After an interrupt, the workers must stop too.
        return self._verdicts

    def _work(self) -> None:
        while case := self._next_case():
            directory = self._options.work / str(case)
            shutil.rmtree(directory, ignore_errors=True)
            directory.mkdir()
            verdict = self._test(case, directory)
            if verdict is not Verdict.FAILED:
                shutil.rmtree(directory)
            with self._lock:
                self._verdicts[verdict] += 1

    def _next_case(self) -> Case | None:
        with self._lock:
            if self._verdicts[Verdict.FAILED] >= self._options.max_failures:
                return None
            return next(self._cases, None)

    def _test(self, case: Case, directory: Path) -> Verdict:
        generator = GENERATORS[case.generator]
        runtime = self._runtimes[generator.runtime, case.machine] if generator.runtime else None
        oracle = Oracle(self._options.jlm_opt, self._limits, runtime, directory, generator.limits)
        oracle = replace(oracle, machine=case.machine)
        try:
            module = generator.write(case.seed, directory, case.machine)
            if (random := Random(f"profile {case}")).random() < SHARE_WITH_PROFILE:
                module = with_random_profile(module, random)
            reference = oracle.reference(module)
        except NoReference:
            return Verdict.SKIPPED
        except toolchain.CommandFailed as error:
            _announce(f"SKIP {case}: no module to test", [str(error)])
            return Verdict.SKIPPED

        for configuration in generator.draw(Random(str(case)), self._passes):
            # The interpreter calls the C library of the host.
            if configuration.interpret and case.machine != HOST:
                continue
            if failure := oracle.check(module, configuration, reference):
                # Said at once, since the investigation takes a while.
                again = f"again with: --generator {case.generator} --seed {case.seed} --count 1"
                again += "" if case.machine == HOST else f" --machine {case.machine.name}"
                _announce(f"FAIL {case}: {failure.fault.value}", [failure.detail, again])
                seconds = self._options.reduce_seconds
                findings = investigate(oracle, module, configuration, failure, seconds)
                _announce(f"  the files of {case} are in {directory}", findings)
                return Verdict.FAILED
        return Verdict.PASSED


def _machines(options: argparse.Namespace) -> list[Machine]:
    return [MACHINES[name] for name in dict.fromkeys(options.machine or [HOST.name])]


def _cases(options: argparse.Namespace) -> Iterator[Case]:
    generators = list(dict.fromkeys(options.generator or GENERATORS))
    kinds = [
        (name, machine)
        for name in generators
        for machine in _machines(options)
        if machine == HOST or GENERATORS[name].is_portable
    ]
    if not kinds:
        sys.exit("error: these generators write modules only for the host")
    seeds = itertools.count(options.seed)
    cases = (Case(name, seed, machine) for seed in seeds for name, machine in kinds)
    if options.count is not None:
        return itertools.islice(cases, options.count)
    deadline = time.monotonic() + options.seconds
    return itertools.takewhile(lambda _: time.monotonic() < deadline, cases)


def _compile_runtime(source: Path, machine: Machine, directory: Path) -> Path:
    runtime = directory / f"{source.parent.name}-runtime-{machine.name}.o"
    toolchain.run_checked([toolchain.CLANGXX, *machine.flags, "-O1", "-c", source, "-o", runtime])
    return runtime


def _announce(heading: str, lines: list[str]) -> None:
    body = textwrap.indent("\n".join(lines), "    ")
    print(f"{heading}\n{body}\n", end="", flush=True)  # One write, so threads do not interleave.


def _parse_options() -> argparse.Namespace:
    def absolute(path: str) -> Path:
        return Path(path).absolute()

    parser = argparse.ArgumentParser(prog="python3 -m tests.differential.run", description=__doc__)
    add = parser.add_argument
    add("--jlm-opt", type=absolute, default="build/bin/jlm-opt", help="default: %(default)s")
    add("--seed", type=int, default=1, help="the first seed (default: %(default)s)")
    extent = parser.add_mutually_exclusive_group(required=True)
    extent.add_argument("--seconds", type=float, help="start no case after this time")
    extent.add_argument("--count", type=int, help="run so many cases in all")
    add("--generator", choices=GENERATORS, action="append", help="may be repeated (default: all)")
    add("--machine", choices=MACHINES, action="append", help="may be repeated (default: host)")
    add("-j", "--jobs", type=int, default=1, help="cases at a time (default: %(default)s)")
    add("--work", type=absolute, default="build/differential", help="default: %(default)s")
    add("--max-failures", type=int, default=5, help="stop after so many (default: %(default)s)")
    add(
        "--reduce-seconds",
        type=float,
        default=120,
        help="time for llvm-reduce on each failure; 0 for no reduction (default: %(default)s)",
    )
    add(
        "--memory",
        type=int,
        default=4096,
        help="MiB of address space for jlm-opt; 0 for a sanitizer build (default: %(default)s)",
    )
    return parser.parse_args()


def main() -> int:
    try:
        verdicts = Campaign(_parse_options()).run()
    except toolchain.CommandFailed as error:
        sys.exit(f"error: {error}")
    print(", ".join(f"{verdicts[verdict]} {verdict.value}" for verdict in Verdict))
    # A run in which nothing was tested, say for want of a generator, proves nothing.
    return 0 if verdicts[Verdict.PASSED] and not verdicts[Verdict.FAILED] else 1


if __name__ == "__main__":
    sys.exit(main())
