import jlm
import pandas
import pytest
from jlm import ops

from tests.python.support import call, compiled, nodes_named, only


def test_edges_agree_from_both_ends(kernels):
    for function in kernels:
        for node in function.walk():
            assert node.function == function and node in node.region.nodes
            assert node.operands == [port.origin for port in node.inputs]
            assert all(port in port.origin.users and port.node == node for port in node.inputs)
            assert all(region.owner == node for region in node.regions)


def test_nodes_come_in_the_order_of_the_text(kernels):
    function = kernels["sum_of_squares"]
    lines = [line.strip() for line in str(function).splitlines()]
    places = [
        next(i for i, line in enumerate(lines) if line.startswith(str(node).split(" = ")[0]))
        for node in function.walk()
    ]
    assert places == sorted(places) and len(places) > 10
    assert function.body.owner is None and len(function.body) == len(list(function.body))


def test_a_node_prints_as_its_line():
    function = jlm.parse("define i8 @f(i8 %x) {\n %y = add nsw i8 %x, %x\n ret i8 %y\n}")["f"]
    node = only(function, "add")
    assert repr(node) == str(node) == "%y.3: i8 = add nsw %x.0, %x.0"
    assert f"  {node}\n" in str(function)
    assert (node.flags, node.output.name, node.place) == (["nsw"], "y", None)


def test_operations_are_values_that_can_be_matched():
    function = compiled(
        "struct s { char c; short h; }; extern int g;"
        "int f(volatile struct s *p, float x) { p->h = -3; return (x < 2.5f) + g; }"
    )
    operations = {node.operation for node in function.walk()}
    assert operations >= {
        ops.Binary("add", jlm.i32),
        ops.Compare("fcmp", "olt", jlm.f32),
        ops.Cast("zext", jlm.i1, jlm.i32),
        ops.Constant("constant", -3, jlm.i16),
        ops.Constant("constant", 2.5, jlm.f32),
        ops.Address("address", "g"),
        ops.Load("load", jlm.i32, 4, False),
        ops.Store("store volatile", jlm.i16, 2, True),
    }
    match only(function, "getelementptr").operation:
        case ops.GetElementPtr(element_type=jlm.StructType(fields=fields, name=name)):
            assert (fields, name) == ([jlm.i8, jlm.i16], "struct.s")
        case other:
            pytest.fail(repr(other))


def test_every_operation_of_real_code_has_a_name(root):
    for source in (root / "tests/python/programs").iterdir():
        program = jlm.compile(source)
        program.run("O3")
        names = {node.operation.name for function in program for node in function.walk()}
        assert "unknown" not in names and {"gamma", "theta", "call"} <= names


def test_gammas_and_thetas_show_their_routing():
    function = compiled(
        "void g(int); void f(int n, int k) { do { switch (n) { case 4: g(k); } } while (--n); }"
    )
    loop, site = only(function, "theta"), only(function, "call")
    choice = site.region.owner
    assert isinstance(loop, jlm.Theta) and isinstance(choice, jlm.Gamma)
    assert choice.region == loop.body and site.region in choice.arms
    assert dict(choice.operation.cases) == {4: site.region.index}
    (argument,) = site.arguments
    assert argument.entry.argument == argument and argument.source == function.parameters[1]
    counter = next(value for value in loop.loop_values if value.pre == choice.predicate)
    assert not counter.is_invariant and counter.post.origin.node.operation.name == "add"
    assert site.callee == function.program["g"] and site.value is None
    assert not site.callee.is_defined


def test_rows_make_a_table(kernels):
    function = kernels["scale"]
    table = pandas.DataFrame(function.rows())
    assert list(table.id) == [node.id for node in function.walk()]
    (row,) = table[table.operation == "fmul"].itertuples()
    assert (row.type, row.loop_depth, row.num_operands, row.num_users) == ("float", 1, 2, 1)
    assert row.place.endswith("kernels.c:27:20") and row.text == str(only(function, "fmul"))


def test_types_are_made_and_compared():
    assert jlm.IntegerType(32) == jlm.i32 != jlm.i64
    array = jlm.ArrayType(jlm.VectorType(jlm.f32, 4), 3)
    assert repr(array) == "[3 x <4 x float>]" and array.element.element.bits == 32
    assert jlm.FunctionType(None, [jlm.ptr]) == compiled("void f(int *p) {}").type
    for make in (lambda: jlm.IntegerType(0), lambda: jlm.VectorType(array, 2)):
        with pytest.raises(jlm.Error, match="LLVM has no type"):
            make()


def test_a_value_is_routed_to_where_it_replaces_another():
    function = compiled("int f(int n, int k) { int s = 0; while (n--) s += 3 * n; return s; }")
    product = only(function, "mul")
    product.output.replace_with(function.parameters[1])
    product.remove()
    assert call(function, 4, 10) == 40


def test_flags_can_be_set():
    function = compiled("int f(int x) { return x + 1; }")
    only(function, "add").flags = ["nuw"]
    assert "add nuw i32" in function.program.lower()
    with pytest.raises(jlm.Error, match="there is no flag 'quick'"):
        only(function, "add").flags = ["quick"]


def test_removing_a_store_bypasses_its_state():
    function = compiled("int f(int *p) { *p = 7; return *p; }")
    with pytest.raises(jlm.Error, match="still has users"):
        only(function, "load").remove()
    only(function, "store").remove()
    assert call(function, bytearray([1, 0, 0, 0])) == 1


def test_edits_that_would_break_the_graph_are_refused():
    function = compiled(
        "struct s { int a, b; }; int g(int);"
        "int f(struct s *p, int x, long y) { int z = p->b * x; return z ? g(z + 1) : 0; }"
    )
    before = str(function)
    product, inner = only(function, "mul"), only(function, "add")
    field = only(function, "getelementptr").inputs[2]
    for port, value, complaint in [
        (product.inputs[1], product.output, "cycle"),
        (inner.inputs[0], only(function, "gamma").outputs[-1], "type"),
        (product.inputs[1], function.parameters[2], "type i32, but got one of type i64"),
        (product.inputs[1], inner.output, "cannot be seen from there"),
        (field, function.parameters[1], "constant i32 to choose a field"),
        (field, compiled("int f(int x) { return x; }").parameters[0], "one function"),
    ]:
        with pytest.raises(jlm.Error, match=complaint):
            port.origin = value
    assert str(function) == before


def test_an_intrinsic_keeps_its_constant_arguments():
    function = compiled("int f(int x, _Bool b) { return b ? __builtin_clz(x) : 0; }")
    (site,) = nodes_named(function, "call")
    with pytest.raises(jlm.Error, match="argument 1 of llvm.ctlz.i32 must be a constant"):
        site.inputs[2].origin = function.parameters[1]


def test_pandas_takes_records_that_hold_parts_of_the_graph():
    store = only(compiled("void f(int *p) { *p = 1; }"), "store")
    assert pandas.DataFrame(jlm.analysis.footprint(store).accesses).pointer[0] == store.address
    assert pandas.DataFrame([store.operation]).type[0] == jlm.i32
