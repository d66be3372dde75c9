"""The locals of a generated function, and random code that computes with them.

Nothing here has undefined behaviour: memory is written before it is read, accesses stay in bounds,
shift amounts are masked, and whatever may trap is guarded. Values are i64 between instructions.
"""

import math
from dataclasses import dataclass
from random import Random

from tests.differential.flow.writer import Writer

BUFFER_BYTES = 16  # As in runtime.cpp. Small, so that accesses often overlap.
BUFFER_TYPE = f"[{BUFFER_BYTES} x i8]"
GLOBAL_BUFFERS = ("@visible", "@hidden")
_WIDTHS = (8, 16, 32, 64)
_COMPARISONS = ("eq", "ne", "ult", "ule", "ugt", "slt", "sge")


@dataclass(frozen=True)
class Place:
    """An integer in memory."""

    address: str
    bits: int
    alignment: int = 8
    volatile: bool = False


class Data:
    """Needs the parameters `i64 %input` and `ptr %shared`, the address of a buffer."""

    def __init__(self, writer: Writer, random: Random) -> None:
        self._writer = writer
        self._random = random
        self._variables = [
            self._new_variable(random.choice(_WIDTHS)) for _ in range(random.randint(2, 8))
        ]
        self._local_buffers = [self._new_buffer() for _ in range(random.randint(1, 3))]
        self._cursor = writer.alloca("cursor", "ptr")
        writer.emit(f"store ptr %shared, ptr {self._cursor}")

    def statement(self) -> None:
        weights = {
            self._assign: 10,
            self._assign_constant: 3,
            self._store_to_buffer: 6,
            self._copy_bytes: 1,
            self._move_cursor: 1,
            self._divide_if_nonzero: 1,
            self._load_if_nonnull: 1,
            self._use_temporary: 1,
            self._restart_lifetime: 0.5,
            self._never_reach: 0.5,
            self._trace: 4,
        }
        self._random.choices(list(weights), list(weights.values()))[0]()

    def expression(self, depth: int = 2) -> str:
        if depth == 0 or self._random.random() < 0.3:
            return self._operand()
        left, right = self.expression(depth - 1), self.expression(depth - 1)
        match self._random.randrange(8):
            case 0:
                shift = self._random.choice(["shl", "lshr", "ashr"])
                return self._writer.value(f"{shift} i64 {left}, {self.masked(right, 63)}")
            case 1:
                condition = self._compare(left, right)
                return self._writer.value(f"select i1 {condition}, i64 {left}, i64 {right}")
            case 2:
                operands = f"{self.masked(left, 0xFFFF)}, {self.masked(right, 0xFFFF)}"
                opcode = self._random.choice(["add nuw nsw", "sub nsw", "mul nuw nsw"])
                return self._writer.value(f"{opcode} i64 {operands}")
            case _:
                opcode = self._random.choice(["add", "add", "sub", "mul", "xor", "and", "or"])
                return self._writer.value(f"{opcode} i64 {left}, {right}")

    def condition(self) -> str:
        """Compares a variable with a constant, which an earlier assignment may have decided."""
        return self._compare(self.variable(), self._small_constant())

    def variable(self) -> str:
        return self._load(self._random.choice(self._variables))

    def masked(self, value: str, mask: int) -> str:
        return self._writer.value(f"and i64 {value}, {mask}")

    def buffer(self) -> str:
        if self._random.random() < 0.2:
            return self._writer.value(f"load ptr, ptr {self._cursor}")
        return self._random.choice([*self._local_buffers, *GLOBAL_BUFFERS, "%shared"])

    def assign(self, value: str) -> None:
        self._store(value, self._random.choice(self._variables))

    def divide_by(self, divisor: str) -> None:
        """The divisor must be positive."""
        opcode = self._random.choice(["udiv", "sdiv", "urem", "srem"])
        self.assign(self._writer.value(f"{opcode} i64 {self._operand()}, {divisor}"))

    def summary(self) -> str:
        """A value that depends on most variables. The others are dead at this point."""
        total = self._load(self._place_in(self.buffer()))
        for variable in self._variables:
            if self._random.random() < 0.8:
                scaled = self._writer.value(f"mul i64 {total}, 31")
                total = self._writer.value(f"add i64 {scaled}, {self._load(variable)}")
        return total

    def end_lifetimes(self) -> None:
        for buffer in self._local_buffers:
            self._end_lifetime(buffer)

    def _assign(self) -> None:
        self.assign(self.expression())

    def _assign_constant(self) -> None:
        self.assign(self._small_constant())

    def _store_to_buffer(self) -> None:
        buffer = self.buffer()
        for _ in range(self._random.randint(1, 3)):
            self._store(self.expression(1), self._place_in(buffer))

    def _copy_bytes(self) -> None:
        size = self._random.randint(1, BUFFER_BYTES)
        offsets = [self._random.randint(0, BUFFER_BYTES - size) for _ in range(2)]
        target, source = (self._offset(self.buffer(), offset) for offset in offsets)
        arguments = f"ptr {target}, ptr {source}, i64 {size}, i1 false"
        self._writer.emit(f"call void @llvm.memmove.p0.p0.i64({arguments})")

    def _move_cursor(self) -> None:
        self._writer.emit(f"store ptr {self.buffer()}, ptr {self._cursor}")

    def _divide_if_nonzero(self) -> None:
        divisor = self.masked(self.variable(), 3)
        with self._writer.when(self._writer.value(f"icmp ne i64 {divisor}, 0")):
            self.divide_by(divisor)

    def _load_if_nonnull(self) -> None:
        pointer = self._writer.value(f"select i1 {self.condition()}, ptr {self.buffer()}, ptr null")
        with self._writer.when(self._writer.value(f"icmp ne ptr {pointer}, null")):
            self.assign(self._load(self._place_in(pointer)))

    def _use_temporary(self) -> None:
        temporary = self._new_buffer()
        self._store(self._operand(), self._place_in(temporary))
        if self._random.random() < 0.5:
            self._writer.emit(f"call void @flow_scramble(ptr {temporary})")
        self.assign(self._load(self._place_in(temporary)))
        self._end_lifetime(temporary)

    def _restart_lifetime(self) -> None:
        buffer = self._random.choice(self._local_buffers)
        self._end_lifetime(buffer)
        self._start_lifetime(buffer)

    def _never_reach(self) -> None:
        with self._writer.when(self._writer.value("call i1 @flow_false()"), rejoins=False):
            self._writer.emit("unreachable")

    def _trace(self) -> None:
        self._writer.emit(f"call void @flow_trace(i64 {self.expression(1)})")

    def _new_variable(self, bits: int) -> Place:
        variable = Place(self._writer.alloca("variable", f"i{bits}"), bits)
        scaled = self._writer.value(f"mul i64 %input, {self._random.getrandbits(32)}")
        self._store(self._random.choice([scaled, scaled, "0"]), variable)
        return variable

    def _new_buffer(self) -> str:
        buffer = self._writer.alloca("buffer", BUFFER_TYPE)
        self._start_lifetime(buffer)
        return buffer

    def _start_lifetime(self, buffer: str) -> None:
        arguments = f"ptr {buffer}, i8 {self._random.randrange(128)}, i64 {BUFFER_BYTES}, i1 false"
        self._writer.emit(f"call void @llvm.lifetime.start.p0(ptr {buffer})")
        self._writer.emit(f"call void @llvm.memset.p0.i64({arguments})")

    def _end_lifetime(self, buffer: str) -> None:
        self._writer.emit(f"call void @llvm.lifetime.end.p0(ptr {buffer})")

    def _operand(self) -> str:
        match self._random.randrange(10):
            case 0:
                return self._small_constant()
            case 1:
                return str(self._random.getrandbits(64) - (1 << 63))
            case 2:
                return "%input"
            case 3 | 4:
                return self._load(self._place_in(self.buffer()))
            case _:
                return self.variable()

    def _small_constant(self) -> str:
        return str(self._random.randint(-1, 3))

    def _compare(self, left: str, right: str) -> str:
        return self._writer.value(f"icmp {self._random.choice(_COMPARISONS)} i64 {left}, {right}")

    def _place_in(self, buffer: str) -> Place:
        bits = self._random.choice(_WIDTHS)
        volatile = self._random.random() < 0.03
        if self._random.random() < 0.15:
            index = self.masked(self.variable(), BUFFER_BYTES // 2 - 1)
            return Place(self._offset(buffer, index), bits, 1, volatile)
        step = self._random.choice([1, bits // 8, 8])
        offset = self._random.randrange(0, BUFFER_BYTES - bits // 8 + 1, step)
        return Place(self._offset(buffer, offset), bits, math.gcd(offset, 8), volatile)

    def _offset(self, buffer: str, offset: int | str) -> str:
        if offset == 0:
            return buffer
        return self._writer.value(f"getelementptr inbounds i8, ptr {buffer}, i64 {offset}")

    def _load(self, place: Place) -> str:
        opcode = "load volatile" if place.volatile else "load"
        value = self._writer.value(
            f"{opcode} i{place.bits}, ptr {place.address}, align {place.alignment}"
        )
        if place.bits == 64:
            return value
        extension = self._random.choice(["zext", "sext"])
        return self._writer.value(f"{extension} i{place.bits} {value} to i64")

    def _store(self, value: str, place: Place) -> None:
        if place.bits < 64 and value.startswith("%"):
            value = self._writer.value(f"trunc i64 {value} to i{place.bits}")
        elif place.bits < 64:
            value = str(int(value) % (1 << place.bits))
        opcode = "store volatile" if place.volatile else "store"
        self._writer.emit(
            f"{opcode} i{place.bits} {value}, ptr {place.address}, align {place.alignment}"
        )
