"""Checks that whole programs behave the same through jlm-opt as when clang builds them.

A check is named after the level, the input (raw, or optimized by clang), `g` for debug info and
`shuffle`. Those ending in `same-code` compare the output with and without debug info instead,
and those ending in `text` the output with that through the graph's text.
The files of each are kept as DIR/PROGRAM/CHECK, with the extensions .bc and .o.
"""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from fnmatch import fnmatchcase
from itertools import zip_longest
from pathlib import Path

from tests.programs.build import Build
from tests.programs.catalog import CASES, WORKLOADS, Program
from tests.programs.checks import Check, JlmOpt
from tests.programs.failure import Mismatch, describe
from tests.programs.matrix import checks_for
from tests.programs.options import make_parser, positive_number
from tests.support.toolchain import CommandFailed

Job = tuple[Program, Check]


def main() -> int:
    options = parse_options()
    jobs = select_jobs(options.programs, options.only, full=options.full)
    if not jobs:
        sys.exit(f"no selected check matches '{options.only}'; --full selects all")
    jlm_opt = JlmOpt(options.jlm_opt, options.limits, options.seed)
    failed = run_jobs(jobs, jlm_opt, options.work, options.threads)
    print(f"{len(jobs) - failed} passed, {failed} failed")
    return 1 if failed else 0


def parse_options() -> argparse.Namespace:
    parser = make_parser(__doc__, [*WORKLOADS, *CASES], work="build/programs")
    parser.add_argument("--full", action="store_true", help="give every program every check")
    parser.add_argument(
        "--only", metavar="GLOB", default="*", help="run only checks named like this: 'O1-raw*'"
    )
    parser.add_argument("--seed", type=int, default=1, help="for --shuffle (default: %(default)s)")
    parser.add_argument(
        "-j",
        dest="threads",
        metavar="N",
        type=positive_number,
        default=len(os.sched_getaffinity(0)),
        help="checks to run at once (default: %(default)s)",
    )
    return parser.parse_args()


def select_jobs(programs: list[Program], pattern: str, *, full: bool) -> list[Job]:
    jobs_by_program = [
        [
            (program, check)
            for check in checks_for(program, full=full)
            if fnmatchcase(check.name, pattern)
        ]
        for program in dict.fromkeys(programs)
    ]
    # The programs take turns, so that threads seldom wait for the same input to be compiled.
    return [job for turn in zip_longest(*jobs_by_program) for job in turn if job]


def run_jobs(jobs: list[Job], jlm_opt: JlmOpt, work: Path, threads: int) -> int:
    """Prints each failure as it happens, and returns how many there were."""
    failed = 0
    pool = ThreadPoolExecutor(threads)
    try:
        for future in as_completed([pool.submit(run_job, *job, jlm_opt, work) for job in jobs]):
            if report := future.result():
                failed += 1
                print(report, flush=True)
    finally:
        # Otherwise an interrupt would wait for all the remaining jobs.
        pool.shutdown(cancel_futures=True)
    return failed


def run_job(program: Program, check: Check, jlm_opt: JlmOpt, work: Path) -> str | None:
    """Returns a report if the check fails."""
    build = Build(program, work)
    try:
        check.run(build, jlm_opt)
    except (CommandFailed, Mismatch) as failure:
        return f"FAIL {program.name} {check.name}\n{describe(failure, build.commands)}"
    return None


if __name__ == "__main__":
    sys.exit(main())
