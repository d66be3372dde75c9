import jlm
import pytest
from jlm import analysis, facts

from tests.python.support import compiled, nodes_named, only

TIDY = "simplify,invert-loops,simplify"


def test_facts_of_an_integer_follow_its_definition_and_its_guards():
    function = compiled(
        "void g(int); void f(unsigned x) { unsigned y = x & 0xf0; if (y > 99) g(y); }"
    )
    masked = only(function, "and").output
    assert analysis.integer_facts(masked) == facts.IntegerFacts(0, 240, 0, 240, 0xFFFFFF0F, 0)
    assert analysis.integer_facts(masked, only(function, "call").region).unsigned_min >= 100


def test_facts_of_pointers_and_floats():
    function = compiled("void g(long *); double f(unsigned x) { long y; g(&y); return x; }")
    assert analysis.pointer_facts(only(function, "alloca").output) == facts.PointerFacts(True, 8)
    number = analysis.float_facts(only(function, "uitofp").output)
    assert not number.may_be_nan and not number.may_be_below_zero and number.may_be_above_zero


def test_a_loop_has_a_count_a_counter_a_recurrence_and_a_reduction():
    function = compiled(
        "int f(int *a) { int s = 0; for (long i = 3; i < 23; i += 2) s += a[i]; return s; }", TIDY
    )
    loop, load = only(function, "theta"), only(function, "load")
    assert analysis.trip_count(loop) == facts.TripCount(10, 10, True, True, None)
    (counter,) = filter(None, map(analysis.loop_counter, loop.body.arguments))
    assert (counter.start.constant, counter.step) == (3, 2)
    cursor = analysis.recurrence(load.address, loop)
    assert (cursor.base, cursor.step) == (function.parameters[0], 8)
    assert analysis.recurrence(load.value, loop) is None
    sums = [found for found in map(analysis.reduction, loop.body.arguments) if found]
    assert [(found.operation, len(found.steps)) for found in sums] == [("add", 1)]


def test_aliases_come_with_their_reasons():
    function = compiled(
        "int f(int *p, int *q, float *r) { p[1] = 1; *q = 2; *r = 3; *p = 4; return *p; }"
    )
    load, stores = only(function, "load"), nodes_named(function, "store")
    assert [analysis.alias(load, store) for store in stores] == [
        facts.Alias("no", "offsets"),
        facts.Alias("may", None),
        facts.Alias("no", "types"),
        facts.Alias("must", None),
    ]
    assert analysis.last_access(load) == stores[3]
    assert analysis.may_write(stores[1], load) and not analysis.may_write(stores[0], load)
    assert analysis.may_read(load, stores[1]) and not analysis.may_read(stores[1], load)
    assert analysis.is_unchanged_between(stores[3], load)
    assert not analysis.is_unchanged_between(stores[0], load)


def test_a_nest_has_direction_vectors():
    function = compiled(
        "int a[99][99]; void f(void) {"
        "for (long i = 1; i < 90; ++i) for (long j = 0; j < 90; ++j) a[i][j] = a[i - 1][j + 1]; }",
        TIDY,
    )
    found = analysis.dependences(nodes_named(function, "theta")[0])
    assert found.all == [facts.Dependence(only(function, "store"), only(function, "load"), "<>")]
    opaque = compiled("void g(void); void f(int n) { do g(); while (--n); }", TIDY)
    found = analysis.dependences(only(opaque, "theta"))
    assert found.all is None and found.why_not


def test_the_points_to_analysis_names_objects():
    function = compiled(
        "static int a, b; int get(void) { return a + b; } void f(int k) { *(k ? &a : &b) = k; }"
    )
    assert analysis.points_to(only(function, "store")) is None
    function.program.run("points-to")
    found = analysis.points_to(only(function, "store"))
    assert sorted(found.written) == ["@a", "@b"] and not found.touches_exposed


def test_dead_stores_and_invariant_loads():
    function = compiled(
        "void f(int *p, float *q, long n) { do { *q = 0; *q = *p + q[n]; } while (--n); }"
    )
    loop = only(function, "theta")
    loads = nodes_named(function, "load")
    assert [analysis.is_unchanged_in_loop(load, loop) for load in loads] == [True, False]
    stores = nodes_named(compiled("void f(int *p) { *p = 1; *p = 2; }"), "store")
    assert list(map(analysis.is_never_read, stores)) == [True, False]


def test_footprints_escapes_and_provenance():
    function = compiled(
        "void keep(void *);"
        "int f(int **p, int *q) { int v = p[1][2]; __builtin_memcpy(q, p, 16); keep(q); return v; }"
    )
    copy, keep = nodes_named(function, "call")
    accesses = analysis.footprint(copy).accesses
    assert {(each.pointer.source, each.size, each.writes) for each in accesses} == {
        (function.parameters[1], 16, True),
        (function.parameters[0], 16, False),
    }
    assert analysis.footprint(keep).writes_escaped
    assert analysis.address_flow(function.parameters[1]).captures == [keep]
    assert not analysis.address_flow(function.parameters[0]).captures
    found = analysis.provenance(nodes_named(function, "load")[1].value)
    assert (found.kind, found.argument, found.path) == ("argument", 0, [8, 8])


def test_the_provenance_of_bytes_at_a_call():
    function = compiled("void g(int *); void f(int *p, int x) { p[0] = 7; p[1] = x; g(p); }")
    call, pointer = only(function, "call"), function.parameters[0]
    assert analysis.provenance_at(call, pointer, 4).kind == "constant"
    stored = analysis.provenance_at(call, pointer, 4, offset=4)
    assert (stored.kind, stored.argument, stored.path) == ("argument", 1, [])
    kept = analysis.provenance_at(call, pointer, 4, offset=8)
    assert (kept.kind, kept.argument, kept.path) == ("argument", 0, [8])
    with pytest.raises(jlm.Error, match="at least one byte"):
        analysis.provenance_at(call, pointer, 0)
    with pytest.raises(jlm.Error, match="expected a pointer"):
        analysis.provenance_at(call, function.parameters[1], 4)


def test_a_parameter_is_readable_until_it_may_be_freed():
    function = compiled("void g(void); void f(int p[static 1], int *q) { g(); g(); }")
    first, second = nodes_named(function, "call")
    promised, plain = function.parameters
    assert analysis.is_readable_at(first, promised, jlm.i32)
    assert not analysis.is_readable_at(first, promised, jlm.i64)
    assert not analysis.is_readable_at(first, plain, jlm.i32)
    assert not analysis.is_readable_at(second, promised, jlm.i32)
    with pytest.raises(jlm.Error, match="takes a memory state"):
        analysis.is_readable_at(first.operands[0].node, promised, jlm.i32)


def test_frequencies_and_costs():
    function = compiled(
        "int f(int k, int n, int *p) { if (k) do *p /= n; while (--n); return n + 1; }", "simplify"
    )
    loop = only(function, "theta")
    frequencies = analysis.frequencies(function)
    assert frequencies[function.body].per_entry == 1 and frequencies[loop.body].relative > 8
    division, addition = only(function, "sdiv"), nodes_named(function, "add")[-1]
    assert analysis.cost(division).latency > analysis.cost(addition).latency
    assert analysis.expected_work(function.body) > analysis.code_size(function.body)
    sizes = [analysis.size_if_known(function.body, [(function.parameters[0], k)]) for k in (0, 1)]
    assert sizes[0] < sizes[1] <= analysis.code_size(function.body)


def test_the_call_graph_has_callees_first():
    program = jlm.compile_source(
        "static int odd(int); static int even(int n) { return n ? odd(n - 1) : 1; }"
        "static int odd(int n) { return n ? even(n - 1) : 0; }"
        "int f(int (*g)(void)) { return even(g()); }"
    )
    calls = analysis.call_graph(program)
    even, odd, top = (calls[program[name]] for name in ("even", "odd", "f"))
    assert list(calls)[-1] == program["f"] and even.component == odd.component < top.component
    assert top.callees == [program["even"]] and len(top.indirect_calls) == 1
    assert {site.function.name for site in even.call_sites} == {"f", "odd"}
    assert top.may_have_unknown_callers and not odd.may_have_unknown_callers


def test_a_question_that_makes_no_sense_is_refused():
    function = compiled("int f(volatile int *p, int n) { do n += *p; while (n); return n; }")
    pointer, loop, load = (
        function.parameters[0],
        only(function, "theta"),
        only(function, "load volatile"),
    )
    for ask in [
        lambda: analysis.integer_facts(pointer),
        lambda: analysis.pointer_facts(load.address, function.body),
        lambda: analysis.recurrence(pointer, loop),
        lambda: analysis.reduction(pointer),
        lambda: analysis.last_access(load),
        lambda: analysis.footprint(loop),
    ]:
        with pytest.raises(jlm.Error, match="expected"):
            ask()
    with pytest.raises(TypeError):
        analysis.trip_count(load)
