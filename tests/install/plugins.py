"""A plugin's rules, passes and analyses get all that the built-in ones have."""

import re
from pathlib import Path

from tests.install.examples import (
    EXAMPLES,
    ROOT,
    TRACED_OUTPUT,
    expect,
    expect_refusal,
    output_of,
    output_of_module,
    traced_module,
)
from tests.support.toolchain import CLANG, emit_bitcode, run_checked


def check_plugin(prefix: Path, plugin: Path, work: Path) -> None:
    result = work / "plugged.ll"
    loaded = [prefix / "bin/jlm-opt", f"--load-plugin={plugin}"]
    optimize = [*loaded, traced_module(work), "-O2", "--passes=drop-traces", "--verify-each"]

    def report(*flags: str) -> str:
        return re.sub(" +", " ", output_of([*optimize, *flags, "-o", result]))

    expect(output_of([*loaded, "--list-passes"]), "remove the calls of trace", "trace-calls")
    expect(output_of([*loaded, "--list-rules"]), "or-minus-xor")
    expect(output_of([*loaded, "--check-rules", "--only-rules=or-minus-xor"]), "proved at")
    expect(report("--stats"), " 1 or-minus-xor\n", " 2 drop-traces\n", " 3 trace-calls\n")
    expect(output_of_module(result), "common bits 8\n", lacks="trace")

    expect(report("--stats", "--disable=or-minus-xor"), " 0 or-minus-xor\n", " 2 drop-traces\n")
    for name in ("drop-traces", "trace-calls"):
        expect(report("--stats", f"--disable={name}"), " 0 drop-traces\n", " 0 trace-calls\n")
        expect(output_of_module(result), TRACED_OUTPUT)
    expect(report("--stats", "--bisect-limit=0"), " 0 or-minus-xor\n", " 0 drop-traces\n")

    expect(report("--time-passes"), " s drop-traces\n", " s trace-calls\n")
    expect(report("--remarks"), "2 calls of trace [trace-calls]", "dropped a trace [drop-traces]")
    expect(report("--trace-rules"), "or-minus-xor")
    expect(report("--print-after=drop-traces"), "drop-traces", "lambda")

    placed = [*loaded, "-O2", "--insert-before=inline:drop-traces", "--print-pipeline"]
    expect(output_of(placed), ",drop-traces,inline,")

    source = EXAMPLES / "plugin/traced.c"
    flags = [f"-fjlm-load-plugin={plugin}", "-fjlm-passes=drop-traces"]
    run_checked([prefix / "bin/jlc", "-O2", *flags, source, "-o", work / "quiet"])
    expect(output_of([work / "quiet"]), "common bits 8\n", lacks="trace")

    expect_refusal([*loaded, f"--load-plugin={plugin}", "--list-rules"], "already a pass or rule")


def _optimize_example(prefix: Path, plugin: Path, source: str, work: Path) -> tuple[str, str]:
    """The remarks, and the IR. The interpreter must find no fault in that, as natively."""
    plain, result = work / "example.bc", work / "example.ll"
    emit_bitcode(EXAMPLES / source, plain, [])
    optimize = [prefix / "bin/jlm-opt", f"--load-plugin={plugin}", "-O2", "--verify-each", plain]
    remarks = output_of([*optimize, "--remarks", "-o", result])
    expect(output_of([*optimize, "--run"]), output_of_module(plain))
    expect(output_of_module(result), output_of_module(plain))
    return remarks, result.read_text()


def check_prefetch(prefix: Path, plugin: Path, work: Path) -> None:
    _, code = _optimize_example(prefix, plugin, "prefetch/gather.c", work)
    expect(code, "call void @llvm.prefetch.p0")


def check_heap_to_stack(prefix: Path, plugin: Path, work: Path) -> None:
    remarks, code = _optimize_example(prefix, plugin, "heap-to-stack/digits.c", work)
    expect(remarks, "in reversed: moved a block", "in keep: left a block that other functions")
    expect(code, "alloca [255 x i8]", "@malloc", lacks="call void @free")


def check_own_operation(prefix: Path, plugin: Path, work: Path) -> None:
    """An operation of a plugin's shows in the dumps, and leaves a whole program as it was."""
    source = ROOT / "tests/programs/workloads/compressor.c"
    emit_bitcode(source, work / "plain.bc", ["-g"])
    loaded = [prefix / "bin/jlm-opt", f"--load-plugin={plugin}"]
    expect(output_of([*loaded, "--check-rules", "--only-rules=cancel-differ"]), "tested on")
    command = [*loaded, work / "plain.bc"]
    for dump in ("rvsdg", "dot", "json"):
        expect(output_of([*command, "-O1", f"--emit={dump}"]), "differ")
    run_checked([*command, "-O2", "--verify-each", "-o", work / "wrapped.bc"])
    for name in ("plain", "wrapped"):
        run_checked([CLANG, work / f"{name}.bc", "-o", work / name])
    expect(output_of([work / "wrapped", "1"]), output_of([work / "plain", "1"]))


def check_own_host(host: Path, plugin: Path, work: Path) -> None:
    run_checked([host, plugin, traced_module(work), work / "hosted.bc"])
    expect(output_of_module(work / "hosted.bc"), "common bits 8\n", lacks="trace")


def check_bad_plugins(prefix: Path, work: Path) -> None:
    def refusal(plugin: Path, cause: str) -> None:
        command = [prefix / "bin/jlm-opt", f"--load-plugin={plugin}", "--list-rules"]
        expect_refusal(command, f"{plugin}: ", cause)

    def library(name: str, code: str) -> Path:
        (work / f"{name}.c").write_text(code)
        run_checked([CLANG, "-shared", "-fPIC", work / f"{name}.c", "-o", work / f"{name}.so"])
        return work / f"{name}.so"

    version = output_of([prefix / "bin/jlm-opt", "--version"]).split()[1]
    refusal(work / "missing.so", "No such file")
    refusal(library("other", "int other;"), "JLM_PLUGIN")
    refusal(library("old", 'const char *JlmPlugin[3] = {"0.0.1"};'), "is for jlm 0.0.1")
    refusal(library("hidden", f'const char *JlmPlugin[3] = {{"{version}"}};'), "-fvisibility")
