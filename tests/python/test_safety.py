import gc
import os
import signal
import threading

import jlm
import pytest
from jlm import terms

from tests.python.support import compiled, only

SPIN = "void f(void) { for (volatile int i = 0;; i = 0) {} }"


def test_a_removed_node_says_so():
    function = compiled("int f(int x) { if (x * 0) return x + 1; return 2; }")
    node = only(function, "add")
    parts = {"node": node, "input": node.inputs[0], "output": node.output, "region": node.region}
    function.program.run("simplify")
    assert node.is_removed and repr(node) == "<the node was removed>"
    for name, part in parts.items():
        with pytest.raises(jlm.StaleError, match=f"the {name} was removed"):
            part.nodes if name == "region" else part.region


def test_a_removed_function_says_so(kernels):
    function = kernels["square"]
    node = function.walk()[0]
    kernels.run("O2")
    for look in (lambda: function.body, lambda: node.operation):
        with pytest.raises(jlm.StaleError, match="@square was removed"):
            look()


def test_a_closed_program_says_so(kernels):
    with kernels:
        node = kernels["hash"].walk()[0]
        operation, known = node.operation, {node}
    for look in (lambda: node.operands, lambda: kernels.functions, lambda: kernels.run("O1")):
        with pytest.raises(jlm.StaleError, match="the program is closed"):
            look()
    assert kernels.is_closed and operation.name == "constant" and node in known


def test_a_node_keeps_its_program_alive():
    node = only(compiled("int f(int x) { return x + 1; }"), "add")
    gc.collect()
    assert node.function.program.run("O1").seconds > 0


def test_no_instance_is_without_its_value():
    node = compiled("int f(int x) { return x + 1; }").walk()[0]
    for misuse in [
        lambda: jlm.Node(),
        lambda: jlm.Node.__new__(jlm.Node),
        lambda: object.__new__(jlm.Program),
        lambda: type("Mine", (jlm.Node,), {}),
        lambda: setattr(node, "__class__", jlm.Theta),
        lambda: jlm.Theta.body.fget(node),
        lambda: jlm.Node.remove(None),
    ]:
        with pytest.raises(TypeError):
            misuse()


def test_endless_nesting_is_refused_before_the_stack_ends():
    function = compiled("void f(_Bool b, volatile int *p) { do *p = 1; while (*p); }")
    loop = only(function, "theta")
    with pytest.raises(jlm.Error, match="nested only 128 deep"):
        while True:
            loop, _ = jlm.steps.version_loop(loop, function.parameters[0])
    function.program.run("O3")

    with jlm.module_pass("again")(lambda *_: jlm.Program().run("again")):
        with pytest.raises(RecursionError):
            jlm.Program().run("again")


def test_other_threads_go_on_during_a_run_but_may_not_touch_its_program(kernels):
    """The thread sees the program busy only if it runs while the passes do."""
    complaints = []

    def look():
        while not complaints and not kernels.is_closed:
            try:
                kernels.functions
            except jlm.Error as error:
                complaints.append(str(error))

    thread = threading.Thread(target=look)
    thread.start()
    for _ in range(100):
        if not complaints:
            kernels.run("O3")
    kernels.close()
    thread.join()
    assert "the program is busy" in complaints[0]


def interpret_for_ever():
    return lambda: jlm.compile_source(SPIN).interpreter().call("f")


def run_natively_for_ever():
    return lambda: jlm.compile_source(SPIN).jit().call("f")


def run_for_long():
    program = jlm.compile_source(" ".join(f"int f{i}(int x) {{ return x; }}" for i in range(2000)))
    return lambda: program.run(["O3"] * 20_000, threads=2)


def feed_a_rule():
    program = jlm.compile_source(f"int f(int x) {{ {'x = x * x + 1; ' * 20_000} return x; }}")

    def work():
        with jlm.rule("grow", terms.x + terms.c, terms.smax(terms.x + terms.c, terms.c)):
            program.run("grow")

    return work


def prove_for_long():
    x, y = terms.zext(terms.x), terms.sext(terms.y)
    rule = jlm.rule("hard", (terms.sdiv(x, y) * y + terms.srem(x, y)) ^ x, 0)
    rule.remove()
    return rule.prove


def compile_for_long():
    source = "constexpr int f() { for (;;) {} return 1; } static_assert(f());"
    return lambda: jlm.compile_source(source, ["-fconstexpr-steps=2000000000"], language="c++")


@pytest.mark.parametrize(
    "prepare",
    [
        interpret_for_ever,
        run_natively_for_ever,
        run_for_long,
        feed_a_rule,
        prove_for_long,
        compile_for_long,
    ],
)
def test_ctrl_c_ends_long_work(prepare):
    """The signal comes from a thread, which runs only if the work has released the lock."""
    work = prepare()
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)


def test_an_interrupted_run_leaves_a_correct_program(kernels):
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    with pytest.raises(KeyboardInterrupt):
        kernels.run(["O1"] * 50_000)
    signal.signal(signal.SIGALRM, previous)
    assert kernels.jit().call("sum_of_squares", bytes([3, 0, 0, 0]), 1) == 9


def test_python_may_exit_while_a_daemon_thread_works(run_script):
    assert (
        run_script(
            """
        import threading, time
        program = jlm.compile_source("int f(int x) { return x + 1; }")
        jlm.function_pass("mine")(lambda function, context: function.walk())
        threading.Thread(target=program.run, args=(["O1", "mine"] * 50_000,), daemon=True).start()
        time.sleep(0.3)
        print("done")
    """
        )
        == "done\n"
    )
