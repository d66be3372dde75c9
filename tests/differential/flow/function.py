"""Fills a control-flow graph with code, calls and exception handlers.

Every function ends. Each cycle burns fuel; with none left, a branch on a cycle takes the shortest
way out, a loop without a way out throws, and a handler returns instead of jumping back.
"""

from collections.abc import Sequence
from random import Random

from tests.differential.flow.data import Data
from tests.differential.flow.graph import ENTRY, Block, Graph
from tests.differential.flow.writer import Writer

_EXCEPTION = "{ ptr, i32 }"
_GOLDEN_RATIO = 0x9E3779B97F4A7C15 - (1 << 64)  # The multiplier of Fibonacci hashing.
_DICE_SIDES = 256


class FunctionBody:
    """The body of a function of type `i64 (i64 %input, ptr %shared)`."""

    def __init__(
        self, random: Random, graph: Graph, callees: Sequence[str], *, fuel: int, outermost: bool
    ) -> None:
        """Only an `outermost` function outlives every use of a pointer that the runtime keeps."""
        self._random = random
        self._graph = graph
        self._callees = callees
        self._outermost = outermost
        self._ways_out = graph.ways_out()
        self._invoke_share = random.choice([0, 0, 0.5, 1])
        self._landing_pads: list[str] = []

        self._writer = Writer()
        self._data = Data(self._writer, random)
        self._fuel = self._writer.alloca("fuel", "i64")
        self._writer.emit(f"store i64 {fuel}, ptr {self._fuel}")
        self._writer.emit(f"br label {_label(ENTRY)}")
        for block in range(len(graph.successors)):
            self._write_block(block)
        for landing_pad in self._landing_pads:
            self._write_landing_pad(landing_pad)

    def text(self) -> str:
        return self._writer.text()

    def has_landing_pads(self) -> bool:
        return bool(self._landing_pads)

    def _write_block(self, block: Block) -> None:
        self._writer.begin(_label(block))
        for _ in range(self._random.choice([0, 1, 1, 2, 3])):
            if self._random.random() < 0.15:
                self._write_call()
            else:
                self._data.statement()

        successors = self._graph.successors[block]
        if not successors:
            self._write_exit()
            return
        if block not in self._ways_out:
            self._writer.emit(f"call void @flow_require(i1 zeroext {self._burn_fuel()})")
        if len(successors) == 1:
            self._writer.emit(f"br label {_label(successors[0])}")
        elif len(successors) == 2 and self._random.random() < 0.9:
            self._write_branch(block)
        else:
            self._write_switch(block)

    def _write_exit(self) -> None:
        callee = self._random.choices([None, "@flow_throw", "@flow_stop"], [6, 1, 1])[0]
        if callee is None:
            self._write_return()
        else:
            self._call(callee, f"i64 {self._data.summary()}")
            self._writer.emit("unreachable")

    def _write_return(self) -> None:
        result = self._data.summary()
        self._data.end_lifetimes()
        self._writer.emit(f"ret i64 {result}")

    def _write_branch(self, block: Block) -> None:
        first, second = self._graph.successors[block]
        is_small = len(self._graph.successors) < 40
        plain = self._random.random() < (0.4 if is_small else 0.02)
        take_first = self._data.condition() if plain else self._likely()
        take_first = self._steer(block, "i1", take_first)
        if self._random.random() < 0.5:
            self._writer.branch(take_first, _label(first), _label(second))
        else:
            take_second = self._writer.value(f"icmp eq i1 {take_first}, false")
            self._writer.branch(take_second, _label(second), _label(first))

    def _write_switch(self, block: Block) -> None:
        labels = [_label(successor) for successor in self._graph.successors[block]]
        index = self._writer.value(f"urem i64 {self._roll()}, {len(labels)}")
        if self._random.random() < 0.9:
            index = self._writer.value(f"select i1 {self._likely()}, i64 0, i64 {index}")
        index = self._steer(block, "i64", index)

        stride, base = self._random.choice([(1, 0), (1, 0), (1, -2), (1000, 7)])
        scaled = self._writer.value(f"mul i64 {index}, {stride}")
        selector = self._writer.value(f"add i64 {scaled}, {base}")
        cases = [f"i64 {base + stride * i}, label {label}" for i, label in enumerate(labels)]
        self._random.shuffle(cases)

        if self._random.random() < 0.25:
            impossible = self._writer.fresh("impossible")
            self._writer.emit(f"switch i64 {selector}, label {impossible} [{' '.join(cases)}]")
            self._writer.begin(impossible)
            self._writer.emit("unreachable")
        else:
            _, default = cases.pop().split(", ")
            self._writer.emit(f"switch i64 {selector}, {default} [{' '.join(cases)}]")

    def _steer(self, block: Block, choice_type: str, choice: str) -> str:
        """Overrides a choice of successor, as a condition or an index, once the fuel is gone."""
        way_out = self._ways_out.get(block)
        if way_out is None or not self._graph.is_on_cycle(block):
            return choice
        index = self._graph.successors[block].index(way_out)
        forced = int(index == 0) if choice_type == "i1" else index
        operands = f"{choice_type} {choice}, {choice_type} {forced}"
        return self._writer.value(f"select i1 {self._burn_fuel()}, {operands}")

    def _burn_fuel(self) -> str:
        """Returns whether any is left."""
        before = self._writer.value(f"load i64, ptr {self._fuel}")
        after = self._writer.value(f"sub nsw i64 {before}, 1")
        self._writer.emit(f"store i64 {after}, ptr {self._fuel}")
        return self._writer.value(f"icmp sgt i64 {after}, 0")

    def _roll(self) -> str:
        """A number below `_DICE_SIDES` that keeps changing even if the variables have settled."""
        fuel = self._writer.value(f"load i64, ptr {self._fuel}")
        mixed = str(self._random.getrandbits(32))
        for ingredient in (self._data.variable(), fuel, "%input"):
            mixed = self._writer.value(f"xor i64 {mixed}, {ingredient}")
        hashed = self._writer.value(f"mul i64 {mixed}, {_GOLDEN_RATIO}")
        return self._writer.value(f"lshr i64 {hashed}, {65 - _DICE_SIDES.bit_length()}")

    def _likely(self) -> str:
        """A condition that holds more often in a larger graph, or no run would get far into it."""
        misses = min(_DICE_SIDES // 2, 4 * _DICE_SIDES // len(self._graph.successors) + 1)
        return self._writer.value(f"icmp uge i64 {self._roll()}, {misses}")

    def _write_call(self) -> None:
        match self._random.randrange(8):
            case 0:
                self._call("@flow_require", f"i1 zeroext {self._likely()}")
            case 1:
                self._divide_after_check()
            case 2:
                escape = "@flow_keep" if self._outermost else "@flow_scramble"
                self._call(escape, f"ptr {self._data.buffer()}")
            case 3:
                self._call("@flow_scramble_kept", "")
            case _ if self._callees:
                arguments = f"i64 {self._data.expression(1)}, ptr {self._data.buffer()}"
                result = self._writer.fresh("result")
                self._call(self._random.choice(self._callees), arguments, result)
                self._data.assign(result)

    def _divide_after_check(self) -> None:
        """Only the call, which may not return, keeps this division from trapping."""
        divisor = self._data.masked(self._roll(), 15)
        nonzero = self._writer.value(f"icmp ne i64 {divisor}, 0")
        self._call("@flow_require", f"i1 zeroext {nonzero}")
        self._data.divide_by(divisor)

    def _call(self, callee: str, arguments: str, result: str | None = None) -> None:
        """Calls or invokes a function, which returns an i64 if its `result` is named."""
        assignment, result_type = (f"{result} = ", "i64") if result else ("", "void")
        call = f"{result_type} {callee}({arguments})"
        if self._random.random() >= self._invoke_share:
            self._writer.emit(f"{assignment}call {call}")
            return
        if not self._landing_pads or self._random.random() < 0.4:
            self._landing_pads.append(self._writer.fresh("pad"))
        normal, unwind = self._writer.fresh("normal"), self._random.choice(self._landing_pads)
        self._writer.emit(f"{assignment}invoke {call} to label {normal} unwind label {unwind}")
        self._writer.begin(normal)

    def _write_landing_pad(self, label: str) -> None:
        catch_int, catch_all = "catch ptr @_ZTIi", "catch ptr null"
        clauses = self._random.choice(["cleanup", catch_int, f"cleanup {catch_int}", catch_all])
        self._writer.begin(label)
        exception = self._writer.value(f"landingpad {_EXCEPTION} {clauses}")

        # Without the clause, whether an exception that is not caught stops here is unspecified.
        if "cleanup" in clauses:
            for _ in range(self._random.randint(1, 3)):
                self._data.statement()
        if clauses == catch_all:
            self._write_handler(exception)
            return
        if catch_int in clauses:
            selector = self._writer.value(f"extractvalue {_EXCEPTION} {exception}, 1")
            int_selector = self._writer.value("call i32 @llvm.eh.typeid.for.p0(ptr @_ZTIi)")
            is_int = self._writer.value(f"icmp eq i32 {selector}, {int_selector}")
            with self._writer.when(is_int, rejoins=False):
                self._write_handler(exception)
        self._writer.emit(f"resume {_EXCEPTION} {exception}")

    def _write_handler(self, exception: str) -> None:
        """Catches the exception and goes on anywhere in the function."""
        header = self._writer.value(f"extractvalue {_EXCEPTION} {exception}, 0")
        payload = self._writer.value(f"call ptr @__cxa_begin_catch(ptr {header})")
        thrown = self._writer.value(f"load i32, ptr {payload}")
        self._data.assign(self._writer.value(f"zext i32 {thrown} to i64"))
        self._writer.emit("call void @__cxa_end_catch()")

        target = self._random.randrange(len(self._graph.successors))
        give_up = self._writer.fresh("give_up")
        self._writer.branch(self._burn_fuel(), _label(target), give_up)
        self._writer.begin(give_up)
        self._write_return()


def _label(block: Block) -> str:
    return f"%block{block}"
