"""Checks that every include follows the arrows between the folders.

    tools ──▶ llvm-frontend, transforms, llvm-backend ──▶ jlm ──▶ rvsdg

The graph knows nothing of LLVM, and the middle only its containers and numbers.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

ALL_OF_LLVM = ("llvm/", "llvm-c/")
LLVM_UTILITIES = ("llvm/ADT/", "llvm/Support/")
DIALECT = ("jlm/", "rvsdg/")

# What each folder may include besides itself and third-party libraries other than LLVM.
ALLOWED = {
    "rvsdg": (),
    "jlm": ("rvsdg/", *LLVM_UTILITIES),
    "transforms": (*DIALECT, *LLVM_UTILITIES),
    "llvm-frontend": (*DIALECT, *ALL_OF_LLVM),
    "llvm-backend": (*DIALECT, *ALL_OF_LLVM),
    "tools": ("llvm-frontend/", "transforms/", "llvm-backend/", *DIALECT, *ALL_OF_LLVM),
}
RESTRICTED = (*(f"{folder}/" for folder in ALLOWED), "tests/", *ALL_OF_LLVM)

INCLUDE = re.compile(r'\s*#\s*include\s*(?P<opening>["<])(?P<header>[^">]+)')


def faults_in(source: Path, folder: str) -> Iterator[str]:
    for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), start=1):
        include = INCLUDE.match(line)
        if not include:
            continue
        header = include["header"]
        place = f"{source.relative_to(ROOT)}:{number}"
        is_restricted = header.startswith(RESTRICTED)
        if ".." in header or (include["opening"] == '"' and not is_restricted):
            yield f"{place}: {header} must be written from the root"
        elif is_restricted and not header.startswith((f"{folder}/", *ALLOWED[folder])):
            yield f"{place}: {folder}/ must not include {header}"


def main() -> int:
    faults = []
    for folder in ALLOWED:
        sources = sorted((ROOT / folder).rglob("*.[ch]pp"))
        if not sources:
            faults.append(f"{folder}/ has no sources")
        for source in sources:
            faults += faults_in(source, folder)
    print("\n".join(faults) or "All includes follow the arrows.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
