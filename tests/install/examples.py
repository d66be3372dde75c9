"""What each example must do, however it was built."""

from pathlib import Path

from tests.support.toolchain import CLANG, Command, Limits, emit_bitcode, run, run_checked

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"
LIMITS = Limits(seconds=60)


class Mismatch(Exception):
    """Something ran, but gave the wrong result."""


def output_of(command: Command) -> str:
    outcome = run_checked(command, LIMITS)
    return outcome.stdout + outcome.stderr


def expect(text: str, *fragments: str, lacks: str | None = None) -> None:
    for fragment in fragments:
        if fragment not in text:
            raise Mismatch(f"no {fragment!r} in:\n{text}")
    if lacks is not None and lacks in text:
        raise Mismatch(f"{lacks!r} should not be in:\n{text}")


def expect_refusal(command: Command, *fragments: str) -> None:
    outcome = run(command, LIMITS)
    expect(outcome.ending() + "\n" + outcome.stderr, "exited with status 1\n", *fragments)


def output_of_module(module: Path, *sources: Path) -> str:
    program = module.with_suffix(".exe")
    run_checked([CLANG, "-w", module, *sources, "-o", program])
    return output_of([program])


def traced_module(work: Path) -> Path:
    emit_bitcode(EXAMPLES / "plugin/traced.c", work / "traced.bc")
    return work / "traced.bc"


TRACED_OUTPUT = "trace 12\ntrace 10\ncommon bits 8\n"


def check_python(prefix: Path, dependencies: str) -> None:
    """Debian's Python would find the package below /usr or /usr/local. Nothing depends on it."""
    python = "/usr/bin/python3"
    (package,) = prefix.glob("lib/*/dist-packages/jlm")
    searched = output_of([python, "-c", "import site; print(site.getsitepackages())"])
    folder = package.parent.relative_to(prefix)
    expect(searched, f"'/usr/{folder}'", f"'/usr/local/{folder}'")
    script = prefix / "share/doc/jlm/examples/python/pass_order.py"
    expect(output_of(["env", f"PYTHONPATH={package.parent}", python, script]), "steps after inline")
    expect(dependencies, lacks="python")


def check_tools(prefix: Path, work: Path) -> None:
    run_checked([prefix / "bin/jlm-opt", "-O2", traced_module(work), "-o", work / "tool.bc"])
    expect(output_of_module(work / "tool.bc"), TRACED_OUTPUT)
    for compiler in ("jlc", "jlc++"):
        source = ["-x", "c", EXAMPLES / "plugin/traced.c"]
        command = [prefix / "bin" / compiler, "-O2", "-fjlm-stats", *source, "-o", work / compiler]
        expect(output_of(command), " promote-locals\n")
        expect(output_of([work / compiler]), TRACED_OUTPUT)


def check_run_time_filter(folder: Path) -> None:
    command = [folder / "run-time-filter", folder / "filter.bc", "0.25", "0.5", "-0.0", "0.25"]
    expect(output_of(command), "same results")


def check_optimize(program: Path, work: Path) -> None:
    source = work / "twice.c"
    source.write_text(
        "int printf(const char *, ...);\n"
        "static int twice(int n) { return 2 * n; }\n"
        'int main(int n, char **) { printf("%d\\n", twice(n) + twice(n + 19)); }\n'
    )
    emit_bitcode(source, work / "twice.bc")
    text = output_of([program, work / "twice.bc", work / "optimized.bc"])
    expect(text, "@main: ptr = lambda", "2 calls were inlined", lacks="@twice")
    expect(output_of_module(work / "optimized.bc"), "42\n")
    expect_refusal([program, source, work / "never.bc"], "twice.c: this is source code")


def check_by_hand(program: Path) -> None:
    expect(output_of([program]), "theta", "1 store was dead", "sum(100) = 5050")


def check_own_operation(program: Path, work: Path) -> None:
    text = output_of([program, work / "complex.ll"])
    expect(text, "cancel-conjugates holds", ": complex = conjugate", "imaginary(3, 4) = -4")
    if text.count("= conjugate") != 1:
        raise Mismatch(f"expected one conjugation to be left:\n{text}")
    caller = work / "caller.c"
    caller.write_text(
        "#include <stdio.h>\nlong imaginary(long, long);\n"
        'int main(void) { printf("%ld\\n", imaginary(5, 6)); }\n'
    )
    expect(output_of_module(work / "complex.ll", caller), "-6\n")


def check_tiny_language(program: Path, work: Path) -> None:
    run_checked([program, EXAMPLES / "tiny-language/collatz.tiny", work / "collatz.ll"], LIMITS)
    # From 27 it takes 111 steps, and the 77th reaches the peak.
    expect(output_of_module(work / "collatz.ll"), "111\n9232\n")
    (work / "lost.tiny").write_text("goto nowhere\n")
    expect_refusal([program, work / "lost.tiny", work / "never.ll"], "'nowhere' has no ending")


def check_graph_only(program: Path) -> None:
    before, _, after = output_of([program]).partition("after 1 cancel-nots")
    expect(before, "gamma", "= not ")
    expect(after, "lambda", "read back:\n@f: function = lambda", lacks="gamma")
    expect(output_of(["ldd", program]), "libstdc++", lacks="LLVM")
