import jlm
import numpy
import pytest
from jlm import f64, i1, i32, i64, ptr

from tests.python.support import call

UNARY = jlm.FunctionType(i32, [i32])


def test_structured_code_with_a_loop_and_memory():
    program = jlm.Program()
    with jlm.FunctionBuilder(program, "total", jlm.FunctionType(f64, [ptr, i64])) as b:
        numbers, n = b.parameters
        i, total = b.variable(i64, 0, "i"), b.variable(f64, 0)

        def body():
            address = b.gep(f64, numbers, [i])
            number = b.load(f64, address)
            b.if_(b.fogt(number, 0), lambda: b.assign(total, b.fadd(total, number)))
            b.store(address, total)
            b.assign(i, b.add(i, 1, ["nsw"]))

        b.while_(lambda: b.slt(i, n), body)
        b.ret(total)
    program.run("O3", verify_each=True)
    array = numpy.array([1.5, -4, 2])
    assert program.jit().call("total", array, 3) == 3.5 and list(array) == [1.5, 1.5, 3.5]


def test_recursion_a_switch_and_a_call_to_the_c_library(capfd):
    program = jlm.Program()
    printf = program.declare("printf", jlm.FunctionType(i32, [ptr], is_variadic=True))
    with jlm.FunctionBuilder(program, "fib", UNARY) as b:
        (n,) = b.parameters
        result = b.variable(i32, n)

        def recurse():
            b.assign(result, b.add(*(b.call(b.function, [b.sub(n, k)]) for k in (1, 2))))

        b.switch(n, {0: lambda: None, 1: lambda: b.call(printf, [b.string("%d"), n])}, recurse)
        function = b.ret(result)
    assert call(function, 5) == 5 and capfd.readouterr().out == "11111"


def test_aggregates_casts_and_the_stack():
    pair = jlm.StructType([i32, i64])
    with jlm.FunctionBuilder(jlm.Program(), "f", UNARY) as b:
        slot = b.alloca(pair)
        b.store(slot, b.aggregate(pair, [7, b.sext(b.parameters[0], i64)]))
        second = b.trunc(b.load(i64, b.gep(pair, slot, [0, 1])), i32)
        function = b.ret(b.select(b.slt(second, 0), b.element(b.load(pair, slot), 0), second))
    assert [call(function, n) for n in (-1, 3)] == [7, 3]


def test_blocks_may_jump_into_a_loop():
    with jlm.ControlFlowGraph(jlm.Program(), "f", jlm.FunctionType(i32, [i32, i1])) as flow:
        n, skips = flow.parameters
        double, step, done = flow.block(), flow.block(), flow.block()
        flow.entry.branch(skips, step, double)
        double.assign(n, double.mul(n, 2))
        double.jump(step)
        step.assign(n, step.add(n, 1))
        step.branch(step.slt(n, 20), double, done)
        done.ret(n)
        function = flow.finish()
    assert [call(function, 3, skips) for skips in (False, True)] == [31, 39]


def test_misuse_is_explained():
    with jlm.FunctionBuilder(jlm.Program(), "f", UNARY) as b:
        (n,) = b.parameters
        inner = []
        b.if_(b.eq(n, 0), lambda: inner.append(b.add(n, 1)))
        for misuse, kind, complaint in [
            (lambda: b.add(inner[0], 1), jlm.Error, "made in an arm"),
            (lambda: b.fadd(n, n), jlm.Error, "not defined"),
            (lambda: b.add(1, 2), jlm.Error, "nothing tells the type"),
            (lambda: b.add(n, 1 << 32), OverflowError, "does not fit in 32 bits"),
            (lambda: b.ret(), jlm.Error, r"expected it to return \(i32\)"),
            (lambda: b.function.program.run("O1"), jlm.Error, "@f is still being built"),
        ]:
            with pytest.raises(kind, match=complaint):
                misuse()
        b.ret(n)
    with pytest.raises(jlm.StaleError, match="finished"):
        b.add(n, n)


def test_an_unfinished_function_is_discarded_and_can_be_built_again():
    program = jlm.Program()
    with pytest.raises(ZeroDivisionError), jlm.FunctionBuilder(program, "f", UNARY) as b:
        (lost,) = b.parameters
        b.do_while(lambda: 1 / 0)
    with pytest.raises(jlm.Error, match="not finished"), jlm.ControlFlowGraph(program, "f", UNARY):
        pass
    jlm.FunctionBuilder(program, "f", UNARY)
    assert not program.functions
    with pytest.raises(jlm.StaleError, match="that body of @f was removed"):
        lost.users
    assert call(jlm.FunctionBuilder(program, "f", UNARY).ret(9), 0) == 9
    with pytest.raises(jlm.Error, match="already has a meaning"):
        jlm.FunctionBuilder(program, "f", UNARY)
