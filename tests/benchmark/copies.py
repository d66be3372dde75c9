"""Makes a real program larger: copies of its LLVM IR that can be linked together."""

import re
from pathlib import Path

from tests.support import toolchain

COPIES = 10


def _renamed(assembly: str, symbols: set[str], number: int) -> str:
    """Also renames their comdats, which have a dollar sign for the at sign."""

    def rename(match: re.Match[str]) -> str:
        return f"{match[0]}.copy{number}" if f"@{match[0][1:]}" in symbols else match[0]

    return re.sub(r"[@$][\w.$]+", rename, assembly)


def write_copies(bitcode: Path) -> list[Path]:
    assembly = toolchain.run_checked(["llvm-dis-22", bitcode, "-o", "-"]).stdout
    defined = set(re.findall(r"^define .*?(@[\w.$]+)\(", assembly, re.MULTILINE))
    defined |= set(re.findall(r"^(@[\w.$]+) = (?!external|appending)", assembly, re.MULTILINE))
    copies = [bitcode.with_suffix(f".copy{number}.ll") for number in range(COPIES)]
    for number, copy in enumerate(copies):
        copy.write_text(_renamed(assembly, defined, number))
    return copies
