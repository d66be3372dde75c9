"""Turns Rust into unoptimized bitcode, which clang and jlc then compile like any other source."""

from collections.abc import Sequence
from pathlib import Path

from tests.benchmark.corpus.tree import Tree
from tests.programs.cache import cached
from tests.support.toolchain import CLANG, Outcome, run_checked


def emit_bitcode(tree: Tree, flags: Sequence[str], folder: Path) -> list[Path]:
    """The recipe's one source is the root of a crate, which its driver knows as `library`."""
    library, driver = tree.sources(tree.recipe.main)
    rustc = ["rustc", "--edition=2018", "--cap-lints=allow", f"--out-dir={folder}"]
    rustc += ["-Cno-prepopulate-passes", "-Ccodegen-units=1", *_code_options(flags)]

    def emit() -> Outcome:
        as_library = ["--crate-name=library", "--crate-type=lib", "--emit=llvm-bc,link"]
        run_checked([*rustc, *as_library, library])
        as_driver = ["--crate-name=driver", f"--extern=library={folder}/liblibrary.rlib"]
        return run_checked([*rustc, *as_driver, "--emit=llvm-bc", driver])

    cached(folder / "driver.bc", [*rustc, _version(), library, driver, *tree.origin], emit)
    return [folder / "library.bc", folder / "driver.bc"]


def standard_library(folder: Path) -> Path:
    """Rust's library as a shared one, so that it does not count as the program's code."""
    archive, shared = folder / "libstd.a", folder / "libstd.so"

    def make() -> Outcome:
        run_checked(["rustc", "--crate-type=staticlib", "-O", "-", "-o", archive])
        whole = ["-Wl,--whole-archive", archive, "-Wl,--no-whole-archive"]
        return run_checked([CLANG, "-fuse-ld=lld", "-shared", *whole, "-o", shared])

    cached(shared, [_version()], make)
    return shared


def _code_options(flags: Sequence[str]) -> list[str]:
    """The level and the processor are attributes of each function, so rustc must know them."""
    options = {"opt-level": "0"}
    for flag in flags:
        if flag.startswith("-O"):
            options["opt-level"] = flag.removeprefix("-O")
        elif flag.startswith("-march="):
            options["target-cpu"] = flag.removeprefix("-march=")
    return [f"-C{name}={value}" for name, value in options.items()]


def _version() -> str:
    return run_checked(["rustc", "--version"]).stdout
