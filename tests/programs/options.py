"""The command-line options that the whole-program tests and the benchmark share."""

import argparse
import shutil
from collections.abc import Sequence
from pathlib import Path

from tests.programs.catalog import Program
from tests.support.toolchain import Limits


def make_parser(
    description: str | None, programs: Sequence[Program], work: str
) -> argparse.ArgumentParser:
    by_name = {program.name: program for program in programs}

    def program(name: str) -> Program:
        if name not in by_name:
            raise argparse.ArgumentTypeError(f"no program '{name}' among {', '.join(by_name)}")
        return by_name[name]

    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "programs", metavar="NAME", nargs="*", type=program, default=programs, help="default: all"
    )
    parser.add_argument(
        "--jlm-opt",
        metavar="PATH",
        type=_executable,
        default="build/bin/jlm-opt",
        help="default: %(default)s",
    )
    parser.add_argument(
        "--work",
        metavar="DIR",
        type=lambda path: Path(path).resolve(),
        default=work,
        help="where builds are kept and reused (default: %(default)s)",
    )
    parser.add_argument(
        "--no-memory-cap",
        dest="limits",
        action="store_const",
        const=Limits(memory_bytes=None),
        default=Limits(),
        help="for a jlm-opt built with AddressSanitizer",
    )
    return parser


def add_rounds(parser: argparse.ArgumentParser, default: int) -> None:
    parser.add_argument(
        "--rounds",
        metavar="N",
        type=positive_number,
        default=default,
        help="take the best of this many (default: %(default)s)",
    )


def positive_number(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive number")
    return int(text)


def _executable(path: str) -> str:
    if not shutil.which(path):
        raise argparse.ArgumentTypeError(f"'{path}' is not an executable")
    return path
