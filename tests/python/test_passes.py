import jlm
import numpy
import pytest
from jlm import analysis, steps

from tests.python.support import call, compiled, nodes_named, only

SUMS = "int f(int a, int b) { return (a + b) + 1; } int g(int a) { return a + 2; }"
LOOP = "int f(int *a, long n) { int s = 0; for (long i = 0; i < n; ++i) s += a[i]; return s; }"
TIDY = "simplify,invert-loops,simplify"


@pytest.fixture
def negate():
    @jlm.function_pass
    def add_to_sub(function, context):
        """turn each sum into a difference"""
        for node in nodes_named(function, "add"):
            if context.try_change():
                context.remark(node, "negated")
                node.output.replace_with(jlm.Builder(node).sub(*node.operands))
                node.remove()

    with add_to_sub:
        yield add_to_sub


def test_a_pass_has_statistics_remarks_and_dumps(negate):
    program = jlm.compile_source(SUMS)
    report = program.run(negate, remarks=True, print_after=negate, verify_each=True)
    assert report.changes["add-to-sub"] == 3 and report.times["add-to-sub"] > 0
    assert [remark.function for remark in report.remarks] == ["f", "f", "g"]
    assert "After add-to-sub on g" in report.dumps and " = sub " in report.dumps
    assert jlm.list_passes()["add-to-sub"] == "turn each sum into a difference"
    assert call(program["f"], 10, 3) == 6


def test_a_pass_can_be_bisected_and_disabled(negate):
    program = jlm.compile_source(SUMS)
    assert program.run(negate, disable=negate).num_changes == 0
    assert program.run(negate, bisect_limit=1).last_change == ("add-to-sub", "f")
    assert call(program["f"], 10, 3) == 8


def test_options_come_from_the_parameters():
    seen = []

    def look(program, context, max_depth=3, rate=0.5, is_deep=False, label="x"):
        seen.append((max_depth, rate, is_deep, label))

    with jlm.module_pass(look):
        jlm.Program().run("look,look<max-depth=9;rate=2;is-deep;label=y>")
        with pytest.raises(jlm.Error, match="max-depth"):
            jlm.Program().run("look<max-depth=deep>")
    assert seen == [(3, 0.5, False, "x"), (9, 2.0, True, "y")]
    assert [type(value) for value in seen[1]] == [int, float, bool, str]
    with pytest.raises(TypeError, match="'limit' needs a default"):
        jlm.module_pass(lambda program, context, limit: None)


def test_a_pass_joins_the_levels_and_can_be_defined_again():
    seen = []
    first = jlm.function_pass("mine", after="inline")(lambda *_: seen.append("first"))
    with jlm.function_pass("mine", before="inline")(lambda *_: seen.append("second")):
        first.remove()
        order = jlm.pipeline("O2")
        assert order.count("mine") == 1 and order[order.index("mine") + 1] == "inline"
        jlm.compile_source(SUMS).run("O2")
    assert seen == ["second", "second"] and "mine" not in jlm.pipeline("O2")
    with pytest.raises(jlm.Error, match="already a pass or rule 'inline'"):
        jlm.function_pass("inline")(lambda *_: None)


def test_an_exception_comes_out_as_itself(kernels):
    class Mine(BaseException):
        pass

    raised = Mine("from the pass")

    def fail(function, context):
        raise raised

    with jlm.function_pass(fail), pytest.raises(Mine) as caught:
        kernels.run("inline,fail,simplify")
    assert caught.value is raised and caught.traceback[-1].name == "fail"
    assert kernels.run("O2", verify_each=True).num_changes > 0


@pytest.mark.parametrize(
    "misdeed, complaint",
    [
        (lambda f, context: jlm.Builder(f.walk()[0]).constant(jlm.i8, 0), "try a change before"),
        (
            lambda f, context: context.try_change() and f.program["g"].walk()[0].remove(),
            "only its own",
        ),
        (lambda f, context: f.program.run("O1"), "while a pass runs"),
        (lambda f, context: f.program.close(), "while a pass runs"),
    ],
)
def test_a_pass_keeps_to_the_rules(misdeed, complaint):
    program = jlm.compile_source(SUMS)
    with jlm.function_pass("bad")(misdeed), pytest.raises(jlm.Error, match=complaint):
        program.run("bad")
    assert call(program["f"], 1, 2) == 4


def test_a_context_ends_with_its_pass():
    kept = []
    program = jlm.compile_source(SUMS)
    with jlm.function_pass("keep")(lambda function, context: kept.append((function, context))):
        program.run("keep")
    function, context = kept[0]
    assert function == program["f"]
    with pytest.raises(jlm.StaleError, match="has ended"):
        context.try_change()


def test_inserted_calls_survive_the_claim_that_a_function_has_no_effects(capfd):
    program = jlm.compile_source(
        "__attribute__((noinline)) int g(int x) { return x + 1; } int f(int x) { g(x); return 0; }"
    )
    program.run("infer-effects")

    def trace(program, context):
        node = only(program["g"], "add")
        putchar = program.declare("putchar", jlm.FunctionType(jlm.i32, [jlm.i32]))
        context.try_change()
        steps.insert_calls([(node, putchar, [node.operands[0]])])

    with jlm.module_pass(trace):
        program.run(["trace", "O2"])
    program.jit().call("f", ord("!"))
    assert capfd.readouterr().out == "!"


@pytest.mark.parametrize("replaces_all", [False, True])
def test_a_moved_address_takes_back_what_points_to_has_found(replaces_all):
    program = jlm.compile_source(
        "int G, H; void g(int x) { H = x; } int f(int x) { G = 1; g(x); return G; }"
    )
    program.run("points-to")
    store = only(program["g"], "store")
    (target,) = (symbol for symbol in program.symbols if symbol.name == "G")
    address = jlm.Builder(before=store).address_of(target)
    if replaces_all:
        store.address.replace_with(address)
    else:
        store.inputs[0].origin = address
    program.run("simplify")
    assert call(program["f"], 5) == 5


def test_another_argument_takes_back_what_points_to_has_found_of_the_callee():
    program = jlm.compile_source(
        "static int G, H; static int g(int *p) { G = 1; *p = 5; return G; }"
        "int f(void) { return g(&H); } int both(void) { return G + H; }"
    )
    program.run("points-to")
    (target,) = (symbol for symbol in program.symbols if symbol.name == "G")
    site = next(node for node in program["f"].walk() if isinstance(node, jlm.Call))
    site.inputs[1].origin = jlm.Builder(before=site).address_of(target)
    program.run("simplify")
    assert call(program["f"]) == 5


def test_a_pass_does_not_keep_the_files_of_its_script_from_being_flushed(run_script, tmp_path):
    run_script(
        f"""
        log = open({str(tmp_path / "log")!r}, "w")
        jlm.module_pass("note")(lambda program, context: log.write("ran"))
        jlm.Program().run("note")
    """
    )
    assert (tmp_path / "log").read_text() == "ran"


def test_a_call_is_inlined_or_says_why_not():
    function = compiled(
        "int h(int); int g(int x) { return h(x) * 2; } int f(int x) { return g(x); }"
    )
    (inner,) = steps.inline_call(only(function, "call"))
    assert inner.callee.name == "h" and nodes_named(function, "mul")
    assert steps.why_not_inlinable(inner) == "its body is not known"
    with pytest.raises(jlm.Error, match="its body is not known"):
        steps.inline_call(inner)


def test_loops_are_unrolled_and_versioned():
    function = compiled(LOOP, TIDY)
    loop = only(function, "theta")
    is_long = jlm.Builder(loop).sgt(function.parameters[1], 5)
    long, short = steps.version_loop(loop, is_long)
    steps.unroll_loop(long, 4)
    assert loop.is_removed and not short.is_removed and len(nodes_named(function, "load")) >= 5
    numbers = numpy.arange(11, dtype=numpy.int32)
    assert [call(function, numbers, n) for n in (0, 3, 11)] == [0, 3, 55]


def test_counts_and_recurrences_become_nodes():
    function = compiled(LOOP, TIDY)
    loop, load = only(function, "theta"), only(function, "load")
    assert analysis.trip_count(loop).is_known_on_entry
    last = jlm.Builder(loop).sub(steps.make_trip_count(loop, jlm.i64), 1)
    load.inputs[0].origin = steps.make_value_at(only(function, "getelementptr").output, loop, last)
    assert call(function, numpy.array([1, 2, 7], dtype=numpy.int32), 3) == 21


def test_a_stack_object_can_stand_in_for_a_parameter():
    function = compiled("int f(long *p) { *p = 5; return *p; }")
    function.parameters[0].replace_with(steps.add_stack_object(function, jlm.i64))
    assert call(function, None) == 5
    empty = compiled("void f(void) {}", "simplify")
    assert not empty.walk() and steps.add_stack_object(empty, jlm.i8).type == jlm.ptr
