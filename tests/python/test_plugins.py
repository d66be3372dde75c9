import pytest

PLUGIN = """
import atexit, numpy, jlm
from jlm.terms import x, y
from beside import NAME

jlm.rule(NAME, (x | y) - (x ^ y), x & y)
seen = []
atexit.register(lambda: print("saw", numpy.array(seen).size, "functions"))

@jlm.function_pass(before="inline")
def keep_functions(function, context):
    seen.append(function)

@jlm.module_pass
def use_old(program, context):
    seen[0].name
"""


@pytest.fixture
def jlm_opt(build, run, kernels, tmp_path):
    kernels.write(tmp_path / "in.bc")

    def jlm_opt(plugin, *flags, status=0):
        command = build / "bin/jlm-opt", f"--load-plugin={plugin}", *flags, "in.bc"
        return run(*command, status=status, cwd=tmp_path, env={})

    return jlm_opt


@pytest.fixture
def plugin(tmp_path):
    (tmp_path / "beside.py").write_text("NAME = 'or-minus-xor'")
    (tmp_path / "mine.py").write_text(PLUGIN, encoding="utf-8-sig", newline="\r\n")
    return "mine.py"


def test_a_plugin_adds_rules_and_passes(jlm_opt, plugin):
    outcome = jlm_opt(plugin, "-O2", "--stats", "-j4", "-o", "out.bc")
    assert "       1 or-minus-xor\n" in outcome.stderr
    assert outcome.stdout == "saw 9 functions\n"


def test_its_files_are_flushed(jlm_opt, tmp_path):
    (tmp_path / "notes.py").write_text(
        "import jlm\n"
        "log = open('log', 'w')\n"
        "jlm.module_pass('note')(lambda program, context: log.write('ran'))"
    )
    jlm_opt("notes.py", "--passes=note", "-o", "out.bc")
    assert (tmp_path / "log").read_text() == "ran"


def test_its_rules_are_checked(build, run, plugin, tmp_path):
    flags = f"--load-plugin={tmp_path / plugin}", "--check-rules", "--only-rules=or-minus-xor"
    assert "proved at 1-8, 16, 32, 64 bits" in run(build / "bin/jlm-opt", *flags).stdout


def test_its_pass_has_all_the_flags(jlm_opt, root):
    example = root / "examples/python/shift_and_add.py"
    flags = "--passes=shift-and-add", "--emit=rvsdg", "--function=hash"
    outcome = jlm_opt(example, *flags, "--remarks", "--print-after=shift-and-add")
    assert " = shl " in outcome.stdout and "replaced a product with 33" in outcome.stderr
    assert "After shift-and-add on hash" in outcome.stderr
    assert " = shl " not in jlm_opt(example, *flags, "--bisect-limit=0").stdout
    assert (
        " = shl " not in jlm_opt(example, "--passes=shift-and-add<max-shift=4>", *flags[1:]).stdout
    )


def test_a_failing_pass_shows_its_traceback_and_harms_no_output(jlm_opt, plugin, tmp_path):
    (tmp_path / "out.bc").write_text("old")
    error = jlm_opt(plugin, "--passes=keep-functions,use-old", "-o", "out.bc", status=1).stderr
    assert "in the pass use-old: jlm.StaleError: the pass that was given this has ended" in error
    assert 'mine.py", line 16, in use_old' in error and "internal" not in error
    assert (tmp_path / "out.bc").read_text() == "old"


@pytest.mark.parametrize(
    "text, complaint",
    [
        (None, "cannot read it: No such file"),
        ("def f(:", "SyntaxError"),
        ("import jlm\n1 / 0", "ZeroDivisionError"),
        ("import jlm", "not a plugin for jlm; it defines no pass and no rule"),
    ],
)
def test_a_bad_plugin_is_named(jlm_opt, tmp_path, text, complaint):
    if text:
        (tmp_path / "bad.py").write_text(text)
    assert f"error: bad.py: {complaint}" in jlm_opt("bad.py", "-S", status=1).stderr


def test_jlc_loads_it_too(build, run, root):
    examples = root / "examples/python"
    flags = f"-fjlm-load-plugin={examples / 'shift_and_add.py'}", "-fjlm-passes=shift-and-add"
    command = (
        build / "bin/jlc",
        "-O1",
        *flags,
        "-S",
        "-emit-llvm",
        "-o",
        "-",
        examples / "kernels.c",
    )
    code = run(*command).stdout
    assert " = shl i32 " in code and ", 33\n" not in code


def test_nothing_else_needs_python(build, run):
    for file in ("bin/jlm-opt", "bin/jlc", "lib/jlm-pass-plugin.so"):
        assert "libpython" not in run("ldd", build / file).stdout


def test_python_loads_a_plugin_in_cxx(run, run_script, root, tmp_path):
    llvm = run("llvm-config-22", "--includedir").stdout.strip()
    source, library = root / "examples/plugin", tmp_path / "plugin.so"
    flags = "-std=c++20", "-shared", "-fPIC", f"-I{root}", f"-I{llvm}"
    run("clang++-22", *flags, source / "Plugin.cpp", "-o", library)
    assert (
        run_script(
            f"""
        jlm.load_plugin({str(library)!r})
        report = jlm.compile({str(source / "traced.c")!r}).run("drop-traces,normalize")
        print(report.changes["drop-traces"], report.changes["or-minus-xor"])
    """
        )
        == "2 1\n"
    )
