import json

import jlm
import pandas
import pytest

TWICE = "define i32 @twice(i32 %x) {\n  %r = add i32 %x, %x\n  ret i32 %r\n}\n"


@pytest.mark.parametrize("suffix", [".ll", ".bc", ".rvsdg"])
def test_what_is_written_reads_back(tmp_path, suffix):
    path = tmp_path / f"a 'b' é{suffix}"
    jlm.parse(TWICE).write(path)
    assert path.read_bytes().startswith(b"BC") == (suffix == ".bc")
    assert jlm.read(path).interpreter().call("twice", 21) == 42


def test_lowering_leaves_the_graph_as_it_is(kernels):
    before, node = str(kernels), kernels["hash"].walk()[-1]
    assert "define dso_local i32 @hash" in kernels.lower()
    assert "hash" in jlm.parse(kernels.bitcode())
    assert str(kernels) == before and not node.is_removed


@pytest.mark.parametrize("level", ["O2", "-O3", "Oz"])
def test_a_level_gives_the_code_and_the_counts_of_jlm_opt(root, build, run, tmp_path, level):
    raw, expected, ours = (tmp_path / name for name in ("raw.bc", "expected.bc", "ours.bc"))
    flags = ["-O2", "-Xclang", "-disable-llvm-passes", "-emit-llvm", "-c"]
    run("clang-22", *flags, root / "examples/python/kernels.c", "-o", raw)
    counts = run(build / "bin/jlm-opt", f"-{level.lstrip('-')}", "--stats", raw, "-o", expected)
    program = jlm.read(raw)
    report = program.run(level)
    program.write(ours)

    code = [run("llc-22", file, "-o", "-").stdout for file in (expected, ours)]
    assert code[0] == code[1]
    theirs = {name: int(count) for count, name in map(str.split, counts.stderr.splitlines())}
    del report.changes["promote-locals"]
    assert report.changes.items() <= theirs.items() and report.changes["inline"] > 0


def test_a_report_has_times_and_remarks(kernels):
    report = kernels.run("O2", remarks=True)
    assert 0 < report.times["inline"] < report.seconds
    table = pandas.DataFrame(report.remarks)
    inlined = table[(table.pass_name == "inline") & (table.function == "sum_of_squares")].iloc[0]
    assert inlined.kind == "passed" and "kernels.c:21:" in inlined.place


def test_switches_reach_the_passes(kernels):
    assert kernels.copy().run("O2", disable="inline").changes["inline"] == 0
    limited = kernels.copy().run("inline,simplify", bisect_limit=1)
    assert limited.num_changes == 1 and limited.last_change[0] == "inline"
    assert "After inline" in kernels.copy().run("O2", print_after="inline").dumps
    assert "Before inline" in kernels.copy().run("O2", print_before=["inline"]).dumps
    assert "dead-node" in kernels.copy().run("O1", trace_rules=True).dumps


def test_the_result_is_the_same_on_any_number_of_threads(kernels):
    copy = kernels.copy()
    kernels.run("O3", threads=1)
    copy.run("O3", threads=4)
    assert copy.lower() == kernels.lower()


def test_a_pipeline_can_be_taken_apart():
    assert jlm.pipeline(["inline<threshold=9>,simplify"]) == ["inline<threshold=9>", "simplify"]
    assert set(jlm.pipeline("O0")) < set(jlm.pipeline("O2"))
    assert "inline" in jlm.list_passes() and "sub-of-add" in jlm.list_rules()


def test_a_wrong_name_gets_the_nearest_right_one(kernels):
    with pytest.raises(jlm.Error, match="did you mean 'inline'"):
        kernels.run("inlnie")
    with pytest.raises(KeyError, match="hash"):
        kernels["hsah"]
    assert kernels.run("inline").num_changes > 0


def test_cxx_is_compiled_and_its_names_are_demangled():
    program = jlm.compile_source(
        "namespace n { int f(int) { return N; } int f(char) { return 2; } int g() { return 3; } }",
        ["-DN=7"],
        language="c++",
    )
    assert program["n::g"].name == "_ZN1n1gEv" and program["g"].demangled == "n::g()"
    assert program.jit().call(program["f(int)"], 0) == 7
    with pytest.raises(KeyError, match="several"):
        program["f"]


def test_clang_is_heard(tmp_path, monkeypatch):
    with pytest.raises(jlm.InputError, match="(?s)<stdin>:1:18: error.*'y'"):
        jlm.compile_source("int f() { return y; }")
    with pytest.warns(UserWarning, match="does not return a value"):
        jlm.compile_source("int f() {}")
    with pytest.raises(jlm.InputError, match="missing.c: cannot read it"):
        jlm.compile("missing.c")
    monkeypatch.chdir(tmp_path)
    for name in ("-o.c", "@flags.c", "a b;$(c).c"):
        (tmp_path / name).write_text("int f() { return 1; }")
        assert "f" in jlm.compile(name)


@pytest.mark.parametrize(
    "read, name, text",
    [
        (jlm.read, "x.ll", TWICE),
        (jlm.read, "x.rvsdg", str(jlm.parse(TWICE))),
        (jlm.compile, "x.c", "int twice(int x) {\n  return x + x;\n}\n"),
    ],
)
def test_a_file_saved_on_windows_reads_the_same(tmp_path, read, name, text):
    path = tmp_path / name
    path.write_text(text)
    clean = str(read(path))
    path.write_text(f"\n{text}\n", encoding="utf-8-sig", newline="\r\n")
    assert str(read(path)) == clean


def test_a_bad_file_is_named_and_a_failed_write_harms_nothing(tmp_path):
    path = tmp_path / "bad.ll"
    path.write_text("define i32 @f(")
    with pytest.raises(jlm.InputError, match=r"bad.ll:1:\d+: not valid LLVM IR"):
        jlm.read(path)
    with pytest.raises(jlm.InputError, match="truncated or damaged"):
        jlm.parse(jlm.parse(TWICE).bitcode()[:100])
    with pytest.raises(jlm.InputError, match="bad.ll/x.bc"):
        jlm.parse(TWICE).write(path / "x.bc")
    assert path.read_text() == "define i32 @f("


def test_a_name_that_is_not_utf8_makes_the_round_trip():
    program = jlm.parse(TWICE.replace("@twice", '@"a\\FF"'))
    (function,) = program
    assert function.name == "a\udcff" and program[function.name] == function


def test_dumps_have_formats_and_facts(kernels):
    assert json.loads(kernels["hash"].dump("json"))["functions"][0]["name"] == "hash"
    assert kernels.dump("dot").startswith("digraph")
    assert "the trip count is" in kernels["accumulate"].dump(annotate=["loops"])
    with pytest.raises(ValueError, match="choose from rvsdg"):
        kernels.dump("png")
