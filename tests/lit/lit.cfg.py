"""Text tests: small inputs go through jlm-opt, and FileCheck reads what comes out.

    lit tests/lit --param jlm_opt=build/bin/jlm-opt --param work=build/lit

The tests in `builds/` also need `--param jlc=build/bin/jlc`.

RUN lines are bash. They name LLVM 22's tools without a version, and may use `SUBSTITUTIONS`.
"""

import os
import platform
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any

import lit.formats

# lit defines these before it runs this file.
config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

LLVM_TOOLS = "/usr/lib/llvm-22/bin"
OPTIONAL_TOOLS = ("clang-14", "dot", "flang-22", "gdb", "rustc")

RAW_IR = "-w -O2 -Xclang -disable-llvm-passes -fno-discard-value-names -S -emit-llvm -o -"
SUBSTITUTIONS = {
    # jlm-opt at its most suspicious.
    "%jlm": "jlm-opt --strict --verify-each",
    # Prints the statistics instead of the module.
    "%counts": """sh -c 'jlm-opt --strict --verify-each --stats -o /dev/null "$@" 2>&1' sh""",
    "%example": shlex.quote(str(Path(__file__).parent / "driver/Inputs/sample.ll")),
    # Prints a part of the page on standard input.
    "%show": "python3 -B " + shlex.quote(str(Path(__file__).parent / "dumps/Inputs/show_page.py")),
    # Print a source file as IR that no pass has touched.
    "%cc": f"clang {RAW_IR}",
    "%cxx": f"clang++ -std=c++20 {RAW_IR}",
    # Makes a program of the IR on standard input, without optimizing it further.
    "%link": "clang++ -w -fuse-ld=lld -Xclang -disable-llvm-passes -x ir -",
    # Runs a program under a time limit and a memory cap.
    "%run": f"timeout 20 prlimit --core=0 --as={4 << 30}",
    # Goes to an empty folder of the test's own.
    "%fresh": "rm -rf %t.folder && mkdir -p %t.folder && cd %t.folder",
    # Succeeds if the command after it exits with status 1, which rules out a crash.
    "%refused": """sh -c '"$@" 2>&1; test $? = 1' sh""",
}


def path_parameter(name: str) -> Path:
    if name not in lit_config.params:
        lit_config.fatal(f"missing --param {name}=PATH")
    return Path(lit_config.params[name]).absolute()


def expose(program: Path, folder: Path) -> None:
    """Puts a program of the same name into the folder that cannot hang the suite."""
    if not os.access(program, os.X_OK):
        lit_config.fatal(f"cannot run {program}")
    folder.mkdir(parents=True, exist_ok=True)
    launcher = folder / program.name
    launcher.write_text(f'#!/bin/sh\nexec timeout 60 {shlex.quote(str(program))} "$@"\n')
    launcher.chmod(0o755)


work = path_parameter("work")
expose(path_parameter("jlm_opt"), work / "bin")

config.name = "jlm"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".f90", ".ll", ".rvsdg", ".rs", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(Path(__file__).parent)
config.test_exec_root = str(work)
config.substitutions.extend(SUBSTITUTIONS.items())
for plugin in ("wrong-rules", "own-operation"):
    library = path_parameter("jlm_opt").parents[1] / f"lib/{plugin}.so"
    config.substitutions.append((f"%{plugin}", shlex.quote(str(library))))
# For a debugger, which cannot look through the launcher.
config.substitutions.append(("%binary", shlex.quote(str(path_parameter("jlm_opt")))))
config.available_features.add(platform.machine())
config.available_features.update(filter(shutil.which, OPTIONAL_TOOLS))
if subprocess.run(["unshare", "--map-root-user", "--mount", "true"], check=False).returncode == 0:
    config.available_features.add("namespaces")
config.environment["PATH"] = os.pathsep.join([str(work / "bin"), LLVM_TOOLS, os.environ["PATH"]])
if "sanitized" in lit_config.params:
    config.available_features.add("sanitized")
# rustc finds its toolchain through these.
config.environment.update(
    {name: os.environ[name] for name in ("HOME", "RUSTUP_HOME") if name in os.environ}
)

if "jlc" in lit_config.params:
    jlc = path_parameter("jlc")
    expose(jlc, work / "bin")
    expose(jlc.with_name("jlc++"), work / "bin")
    config.available_features.add("jlc")
    plugin = jlc.parents[1] / "lib/jlm-pass-plugin.so"
    config.substitutions.append(("%plugin", shlex.quote(str(plugin))))
    # The folder with bin/jlc and lib/, for tests that need no launcher in between.
    config.substitutions.append(("%installation", shlex.quote(str(jlc.parents[1]))))
