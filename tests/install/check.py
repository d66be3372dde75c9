"""Gets jlm in each way that a user can, outside the checkout, and uses it from there.

    install    cmake --install; each header alone; every example
    package    the Debian package, unpacked
    fetch      FetchContent from a git repository; the graph alone unless --full
    reference  Doxygen's pages, the promised names, and the code in the tutorial

The examples are built with the system's c++, which need not be the compiler that built jlm.
"""

import argparse
import os
import re
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.install import examples, plugins, promise, reference
from tests.install.examples import EXAMPLES, ROOT, Mismatch, expect, output_of
from tests.support.toolchain import CLANGXX, CommandFailed, Limits, run_checked

JOBS = os.cpu_count() or 1
BUILD_LIMITS = Limits(seconds=3600)
LINKED_EXAMPLES = (
    *("by-hand", "heap-to-stack", "host", "own-operation", "plugin", "prefetch"),
    *("run-time-filter", "tiny-language"),
)


def build_project(source: Path, build: Path, *definitions: str) -> Path:
    flags = [f"-D{definition}" for definition in definitions]
    run_checked(["cmake", "-GNinja", "-S", source, "-B", build, *flags])
    run_checked(["cmake", "--build", build, "--parallel", str(JOBS)], BUILD_LIMITS)
    return build


def check_headers_alone(include_root: Path, work: Path) -> None:
    compiler = [CLANGXX, "-std=c++20", "-Wall", "-Wextra", "-Werror", f"-I{include_root}"]
    llvm = ["-isystem", output_of(["llvm-config-22", "--includedir"]).strip()]
    # Parsing this takes most of the time. It is precompiled for the headers that include it anyway.
    common = include_root / "rvsdg/Region.hpp"
    run_checked([*compiler, common, "-fpch-instantiate-templates", "-o", work / "common.pch"])

    def compile_alone(header: Path) -> None:
        command = [*compiler, "-include", header, "-x", "c++", os.devnull]
        if header.relative_to(include_root).parts[0] != "rvsdg":
            command += llvm
        if header != common and "rvsdg/Region.hpp" in output_of([*command, "-MM"]):
            command += ["-include-pch", work / "common.pch"]
        run_checked([*command, "-fsyntax-only"])

    with ThreadPoolExecutor(JOBS) as pool:
        list(pool.map(compile_alone, sorted(include_root.rglob("*.hpp"))))


def check_install(options: argparse.Namespace, work: Path) -> None:
    run_checked(["cmake", "--install", options.build, "--prefix", work / "first"])
    prefix = (work / "first").rename(work / "moved")
    # Only at the start of a path: a checkout at /jlm is also the end of ${prefix}/include/jlm.
    checkout = re.compile(rf"(?:(?<![\w}}])|-[IL]){re.escape(str(ROOT))}(?![\w-])")
    for script in prefix.rglob("*.cmake"):
        if checkout.search(script.read_text()):
            raise Mismatch(f"{script} names the checkout, {ROOT}")
    examples.check_tools(prefix, work)
    check_headers_alone(prefix / "include/jlm", work)
    if faults := list(promise.stray_headers(prefix / "include/jlm", EXAMPLES)):
        raise Mismatch("\n".join(faults))

    # As parts of one project, they look for LLVM's dependencies only once.
    copies = shutil.copytree(prefix / "share/doc/jlm/examples", work / "examples")
    shutil.copytree(ROOT / "tests/install/host", copies / "host")
    (copies / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.25)\nproject(examples C CXX)\n"
        + "".join(f"add_subdirectory({name})\n" for name in LINKED_EXAMPLES)
    )
    search = f"CMAKE_PREFIX_PATH={prefix}"
    built = build_project(copies, work / "built", search)
    examples.check_by_hand(built / "by-hand/by-hand")
    examples.check_own_operation(built / "own-operation/own-operation", work)
    examples.check_run_time_filter(built / "run-time-filter")
    examples.check_tiny_language(built / "tiny-language/tiny-language", work)
    plugins.check_plugin(prefix, built / "plugin/libplugin.so", work)
    plugins.check_prefetch(prefix, built / "prefetch/libprefetch.so", work)
    plugins.check_heap_to_stack(prefix, built / "heap-to-stack/libheap-to-stack.so", work)
    plugins.check_own_operation(prefix, built / "host/libwrapping.so", work)
    plugins.check_own_host(built / "host/host", built / "plugin/libplugin.so", work)
    plugins.check_bad_plugins(prefix, work)

    alone = build_project(
        copies / "graph-only", work / "alone", search, "CMAKE_DISABLE_FIND_PACKAGE_LLVM=ON"
    )
    examples.check_graph_only(alone / "graph-only")


def check_package(options: argparse.Namespace, work: Path) -> None:
    run_checked(["cpack", "--config", options.build / "CPackConfig.cmake", "-B", work])
    (package,) = work.glob("jlm_*.deb")
    dependencies = output_of(["dpkg-deb", "--field", package, "Depends"])
    expect(dependencies, "libllvm22", "libstdc++6", "llvm-22-dev", "libfmt-dev", "clang-22")
    # apt finds all that it depends on, and changes nothing.
    expect(output_of(["apt-get", "install", "--simulate", "--reinstall", package]), "Inst jlm")

    run_checked(["dpkg-deb", "--extract", package, work / "root"])
    prefix = work / "root/usr"
    examples.check_tools(prefix, work)
    examples.check_python(prefix, dependencies)
    source = prefix / "share/doc/jlm/examples/optimize"
    built = build_project(source, work / "built", f"CMAKE_PREFIX_PATH={prefix}")
    examples.check_optimize(built / "optimize", work)


def check_fetch(options: argparse.Namespace, work: Path) -> None:
    # The working tree as it is now, which need not be committed, or even in git.
    repository = work / "repository"
    shutil.copytree(
        ROOT,
        repository,
        ignore=lambda folder, names: [
            name for name in names if Path(folder) == ROOT and name.startswith(("build", "."))
        ],
    )
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@invalid"]
    run_checked([*git, "init", "--initial-branch=main"])
    run_checked([*git, "add", "."])
    run_checked([*git, "commit", "--no-gpg-sign", "--message=Copy the tree"])

    definitions = [f"JLM_URL={repository.as_uri()}", "CMAKE_DISABLE_FIND_PACKAGE_GTest=ON"]
    if not options.full:
        definitions += ["JLM_WITH_LLVM=OFF", "CMAKE_DISABLE_FIND_PACKAGE_LLVM=ON"]
    source = shutil.copytree(EXAMPLES, work / "examples") / "fetch"
    built = build_project(source, work / "built", *definitions)
    expect((built / "build.ninja").read_text(), "libjlm-rvsdg.a", lacks="jlm-unit-tests")
    examples.check_graph_only(built / "graph-only/graph-only")
    if options.full:
        examples.check_optimize(built / "optimize/optimize", work)


def check_reference(options: argparse.Namespace, _work: Path) -> None:
    shutil.rmtree(options.build / "reference", ignore_errors=True)
    run_checked(["cmake", "--build", options.build, "--target", "jlm-reference"])
    pages = options.build / "reference"
    expect((pages / "html/annotated.html").read_text(), "StoreNonVolatileOperation")
    faults = [f"{name} has no description" for name in reference.undescribed(pages / "xml")]
    faults += reference.stale_excerpts(ROOT / "docs/tutorial.md", ROOT)

    present = promise.names_in_reference(pages / "xml")
    changelog = (ROOT / "CHANGELOG.md").read_text()
    faults += promise.broken_promises(promise.recorded_names(), present, changelog)
    if options.promise and not faults:
        promise.record(present)
    faults += promise.unrecorded(promise.recorded_names(), present)
    if faults:
        raise Mismatch("\n".join(faults))


CHECKS = {
    "install": check_install,
    "package": check_package,
    "fetch": check_fetch,
    "reference": check_reference,
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("way", choices=CHECKS)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a finished build")
    parser.add_argument("--full", action="store_true", help="fetch and build the whole library")
    parser.add_argument("--promise", action="store_true", help="record the reference's new names")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="jlm test ") as work:
        try:
            CHECKS[options.way](options, Path(work))
        except CommandFailed as failure:
            print(failure, failure.outcome.stdout, sep="\n", file=sys.stderr)
            return 1
        except Mismatch as mismatch:
            print(mismatch, file=sys.stderr)
            return 1
    print(f"{options.way}: passed")
    return 0


if __name__ == "__main__":
    sys.exit(main())
