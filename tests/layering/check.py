"""Checks that every include follows the arrows between the folders, and that these form no cycle.

    tools ──▶ llvm-frontend, transforms, llvm-backend ──▶ jlm ──▶ rvsdg

The graph knows nothing of LLVM, and the middle only what needs no LLVMContext.
"""

import re
import sys
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parents[2]

ALL_OF_LLVM = ("llvm/", "llvm-c/")
LLVM_VALUE_TYPES = ("llvm/ADT/", "llvm/Support/", "llvm/IR/ConstantRange.h")
LLVM_ALLOWED = {
    "rvsdg": (),
    "jlm": LLVM_VALUE_TYPES,
    "transforms": LLVM_VALUE_TYPES,
    "llvm-frontend": ALL_OF_LLVM,
    "llvm-backend": ALL_OF_LLVM,
    "tools": ALL_OF_LLVM,
}
OWN_FOLDERS = (*(f"{folder}/" for folder in LLVM_ALLOWED), "tests/")

Arrows = Mapping[str, list[str]]


def within(parent: str, arrows: dict[str, str]) -> Arrows:
    """Spells out the names below `parent`. One that starts with a slash is from the root."""

    def full(name: str) -> str:
        return str(PurePosixPath(parent, name)).lstrip("/")

    return {full(folder): [*map(full, targets.split())] for folder, targets in arrows.items()}


# A folder may include those that it points to, and whatever these may include.
ARROWS: Arrows = {
    **within("rvsdg", {".": "", "flow": ".", "rewrite": ".", "dump": "rewrite", "text": "."}),
    **within(
        "jlm/llvm",
        {
            "ir": "/rvsdg/flow /rvsdg/dump",
            "analysis/calls": "ir",
            "analysis/values": "ir",
            "analysis/loops": "analysis/values",
            "analysis/memory": "analysis/values analysis/calls",
            "analysis/points-to": "analysis/memory",
            "analysis/frequencies": "analysis/values analysis/calls",
            "analysis/cost": "analysis/frequencies",
            "blas": "analysis/memory",
            "rules": "blas analysis/frequencies",
            "interpreter": "ir",
            "builder": "interpreter",
        },
    ),
    "llvm-frontend": ["jlm/llvm/ir"],
    "llvm-backend": ["jlm/llvm/ir"],
    **within(
        "transforms",
        {
            ".": "/jlm/llvm/rules /jlm/llvm/builder /jlm/llvm/analysis/cost"
            " /jlm/llvm/analysis/loops /jlm/llvm/analysis/points-to",
            "support": ".",
            "cleanup": ".",
            "provenance": ".",
            "control": "support",
            "evaluation": "support",
            "inlining": "support",
            "nests": "support",
            "values": "support",
            "calls": "support cleanup",
            "memory": "calls",
            "loops": "nests cleanup",
            "reorder": "nests cleanup",
            "vectorize": "nests values",
            "blas": "loops memory",
            "specialize": "inlining provenance cleanup",
            "profile": "specialize",
            "threads": "inlining /jlm/llvm/builder",
            "manager": "blas calls control evaluation profile reorder threads vectorize"
            " /rvsdg/text",
        },
    ),
    **within(
        "tools",
        {
            "driver": "driver/text /transforms/manager",
            "driver/text": "/llvm-frontend /llvm-backend /jlm/llvm/builder /rvsdg/text",
            "check": "check/solver /transforms/cleanup",
            "check/solver": "/jlm/llvm/ir",
            "driver/inspect": "driver",
            "driver/jit": "driver",
            "driver/processes": "driver/jit",
            "driver/session": "driver/inspect",
            "python/bindings": "driver/processes driver/session check",
            "python/hosts": "python/bindings",
            "jlm-opt": "driver/inspect check",
            "pass-plugin": "jlm-opt",
            "jlc": "pass-plugin",
            "thin-backend": "",
        },
    ),
}

# Folders, and files without their suffix, that count as part of another folder.
PART_OF = {
    # These only divide a large folder.
    "jlm/llvm/ir/operators": "jlm/llvm/ir",
    "jlm/llvm/ir/table": "jlm/llvm/ir",
    "jlm/llvm/interpreter/library": "jlm/llvm/interpreter",
    "jlm/llvm/interpreter/translate": "jlm/llvm/interpreter",
    "jlm/llvm/rules/pattern": "jlm/llvm/rules",
    "llvm-backend/tidy": "llvm-backend",
    "transforms/vectorize/slp": "transforms/vectorize",
    # The graph's text is checked as LLVM IR is.
    "tools/driver/Nesting": "tools/driver/text",
    "tools/driver/UserError": "tools/driver/text",
    "tools/driver/VerifierReport": "tools/driver/text",
    # These have public headers, whose paths are promised.
    "rvsdg/Builder": "rvsdg/flow",
    "rvsdg/TextDump": "rvsdg/dump",
    "jlm/llvm/interpreter/Value": "jlm/llvm/ir",
    "transforms/Plugin": "transforms/manager",
    "transforms/Registry": "transforms/manager",
    "transforms/RunOptions": "transforms/manager",
    "transforms/check": "tools/check",
}

INCLUDE = re.compile(r'\s*#\s*include\s*(?P<opening>["<])(?P<header>[^">]+)')


def folder_of(file: str) -> str:
    path = PurePosixPath(file)
    parent = str(path.parent)
    return PART_OF.get(f"{parent}/{path.stem}", PART_OF.get(parent, parent))


def reachable_folders(arrows: Arrows) -> dict[str, set[str]]:
    """For each folder, itself and all that it may include. Raises CycleError."""
    reachable: dict[str, set[str]] = {}
    for folder in TopologicalSorter(arrows).static_order():
        reachable[folder] = {folder}.union(*(reachable[target] for target in arrows[folder]))
    return reachable


def faults_in(file: str, text: str, reachable: dict[str, set[str]]) -> Iterator[str]:
    folder = folder_of(file)
    if folder not in reachable:
        yield f"{file}: {folder}/ has no arrows; add them to tests/layering/check.py"
        return
    for number, line in enumerate(text.splitlines(), start=1):
        include = INCLUDE.match(line)
        if not include:
            continue
        header = include["header"]
        is_own, is_llvm = header.startswith(OWN_FOLDERS), header.startswith(ALL_OF_LLVM)
        if ".." in header or (include["opening"] == '"' and not is_own and not is_llvm):
            yield f"{file}:{number}: {header} must be written from the root"
        elif (is_own and folder_of(header) not in reachable[folder]) or (
            is_llvm and not header.startswith(LLVM_ALLOWED[file.split("/")[0]])
        ):
            yield f"{file}:{number}: {folder}/ must not include {header}"


def all_faults() -> Iterator[str]:
    try:
        reachable = reachable_folders(ARROWS)
    except CycleError as cycle:
        yield "the arrows form a cycle: " + " -> ".join(reversed(cycle.args[1]))
        return
    for folder in LLVM_ALLOWED:
        sources = sorted((ROOT / folder).rglob("*.[ch]pp"))
        if not sources:
            yield f"{folder}/ has no sources"
        for source in sources:
            text = source.read_text(encoding="utf-8")
            yield from faults_in(source.relative_to(ROOT).as_posix(), text, reachable)


def main() -> int:
    faults = list(all_faults())
    print("\n".join(faults) or "All includes follow the arrows.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
