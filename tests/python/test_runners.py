import jlm
import numpy
import pytest

SOURCE = r"""
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int count;
int next(void) { return ++count; }
signed char narrow(signed char x, unsigned char y) { return x - (y > 200); }
_Bool is_odd(unsigned long x) { return x & 1; }
float mix(float x, double y) { return x * exp(y); }
void shift(int *to, const int *from, int n) { for (int i = 0; i < n; ++i) to[i] = from[i]; }
int at(int *p, long i) { return p[i]; }
char *find(char *text, int c) { return strchr(text, c); }
int *box(int x) { int *p = malloc(sizeof x); *p = x; return p; }
void leave(int status) { exit(status); }
void give_up(void) { abort(); }
void release(void *p) { free(p); }
void spin(volatile int *p) { while (!*p) {} }
long double wide(void) { return 1; }
"""


@pytest.fixture(scope="module")
def program():
    return jlm.compile_source(SOURCE)


@pytest.fixture(params=["interpreter", "jit"])
def runner(request, program):
    with getattr(program, request.param)() as runner:
        yield runner


def test_numbers_go_in_and_come_out(runner):
    assert runner.call("narrow", -5, 255) == -6
    assert runner.call("is_odd", (1 << 64) - 1) is True
    assert runner.call("mix", numpy.float32(1.5), 1) == pytest.approx(1.5 * numpy.e)
    assert runner.seconds > 0


def test_arrays_are_pointers_and_may_overlap(runner):
    numbers = numpy.arange(5, dtype=numpy.int32)
    runner.call("shift", numbers[1:], numbers, 3)
    assert list(numbers) == [0, 0, 0, 0, 4]
    large = numpy.arange(1 << 20, dtype=numpy.int32).reshape(1024, 1024)
    copy = numpy.zeros_like(large)
    runner.call("shift", copy, large, large.size)
    assert (copy == large).all()


def test_pointers_come_back(runner):
    text = numpy.frombuffer(b"hello\0", dtype=numpy.uint8)
    assert runner.call("find", text, ord("l")) == text.ctypes.data + 2
    assert runner.call("find", b"hello\0", ord("z")) is None
    assert runner.call("at", runner.call("box", 42), 0) == 42


def test_globals_last_until_the_process_ends(runner):
    assert [runner.call("next") for _ in range(3)] == [1, 2, 3]
    with pytest.raises(jlm.ExecutionError) as caught:
        runner.call("leave", 3)
    assert (caught.value.reason, caught.value.status) == ("exited", 3)
    assert runner.call("next") == 1


def test_a_fault_of_the_program_is_an_exception(runner):
    numbers = numpy.zeros(4, dtype=numpy.int32)
    for function, arguments, reasons in [
        ("at", (None, 0), ("undefined behaviour", "crashed")),
        ("at", (1 << 40, 0), ("crashed",)),
        ("at", (numbers, 100), ("undefined behaviour", "crashed")),
        ("release", (numbers,), ("undefined behaviour", "crashed", "aborted")),
        ("shift", (b"\0" * 4, numbers + 1, 1), ("undefined behaviour",)),
        ("give_up", (), ("aborted",)),
    ]:
        with pytest.raises(jlm.ExecutionError) as caught:
            runner.call(function, *arguments)
        assert caught.value.reason in reasons, function
    assert runner.call("at", numbers, 3) == 0


def test_wrong_arguments_are_refused(runner):
    for function, arguments, kind, complaint in [
        ("at", (None,), TypeError, "takes 2 arguments, but got 1"),
        ("at", ([1], 0), TypeError, "argument 0 of @at has the type ptr, but got a list"),
        ("at", (None, 0.5), TypeError, "has the type i64, but got a float"),
        ("at", (numpy.zeros(4)[::2], 0), ValueError, "contiguous"),
        ("at", (numpy.array([None]), 0), TypeError, "Python objects"),
        ("narrow", (256, 0), OverflowError, "256 does not fit in 8 bits"),
        ("wide", (), jlm.Error, "cannot call @wide"),
        ("missing", (), jlm.Error, "defines no function @missing"),
    ]:
        with pytest.raises(kind, match=complaint):
            runner.call(function, *arguments)


def test_the_interpreter_checks_each_byte_and_counts_steps(program):
    interpreter = program.interpreter(max_steps=1000)
    with pytest.raises(jlm.ExecutionError, match="out of bounds: a read of 4 bytes at offset 16"):
        interpreter.call("at", numpy.zeros(4, dtype=numpy.int32), 4)
    with pytest.raises(jlm.ExecutionError) as caught:
        interpreter.call("spin", bytearray(4))
    assert caught.value.reason == "budget spent"
    interpreter.call("shift", bytearray(40), bytes(40), 10)
    assert 30 < interpreter.steps < 200


def test_a_forked_process_gets_a_runner_of_its_own(run_script):
    code = """
        import multiprocessing
        runner = jlm.compile_source("int n; int next(void) { return ++n; }").jit()
        def count(_):
            return runner.call("next")
        count(0)
        with multiprocessing.Pool(1) as pool:
            print(pool.map(count, range(3)), count(0))
    """
    assert run_script(code) == "[1, 2, 3] 2\n"


def test_a_runner_outlives_its_program():
    with jlm.compile_source("int f(void) { return 1; }") as program:
        runner = program.jit()
    assert runner.call("f") == 1
    runner.close()
    with pytest.raises(jlm.StaleError, match="the runner is closed"):
        runner.call("f")


def test_the_jit_runs_cxx_with_its_constructors_and_exceptions():
    program = jlm.compile_source(
        """
        #include <stdexcept>
        #include <vector>
        static std::vector<int> primes{2, 3, 5};
        extern "C" int get(int i) { return primes.at(i); }
        extern "C" int safely(int i) {
          try { return get(i); } catch (std::exception &) { return -1; }
        }
        """,
        language="c++",
    )
    program.run("O2")
    jit = program.jit()
    assert [jit.call("safely", i) for i in (2, 3)] == [5, -1]
    with pytest.raises(jlm.ExecutionError, match="uncaught exception"):
        jit.call("get", 3)


def test_a_missing_function_is_named():
    program = jlm.compile_source("int nowhere(void); int f(void) { return nowhere(); }")
    for runner in (program.interpreter(), program.jit()):
        with pytest.raises(jlm.ExecutionError, match="nowhere"):
            runner.call("f")
