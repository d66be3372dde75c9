"""Gives a module a profile that is well-formed, and has nothing to do with how it runs."""

import hashlib
import re
from pathlib import Path
from random import Random

from tests.support import toolchain

_HOT, _COLD = 100, 1
_COUNTS = (0, 0, 1, 3, 50, 1000, 1000, 100_000, (1 << 32) - 1)
_SIZES = (0, 1, 2, 3, 4, 8, 9, 16, 64)
# Far above the numbers that the module's own metadata has.
_FIRST_NUMBER = 10_000_000

_DEFINITION = re.compile(r"^(define .*?@([\w.]+)\(.*) \{$", re.MULTILINE)
_BRANCH = re.compile(r"^  (br i1 .*|switch [^]]*\].*)$", re.MULTILINE)
_INDIRECT_CALL = re.compile(r"^  .*\bcall [^@]*%[\w.]+\(.*$", re.MULTILINE)
_BLOCK_CALL = re.compile(r"^  .*\bcall .*@(llvm\.mem(cpy|move|set)\.p|memcmp\().*$", re.MULTILINE)
_DIVISION = re.compile(r"^  .* = [su](div|rem) .*$", re.MULTILINE)


def with_random_profile(module: Path, random: Random) -> Path:
    text = toolchain.run_checked([toolchain.OPT, "-S", module]).stdout
    profiled = module.with_name("profiled.ll")
    profiled.write_text(_Profiler(random).annotate(text))
    return profiled


class _Profiler:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._nodes: list[str] = []

    def annotate(self, text: str) -> str:
        callees = [_hash(name) for _, name in _DEFINITION.findall(text)]
        text = _DEFINITION.sub(lambda match: f"{match[1]} !prof {self._entries()} {{", text)
        text = _BRANCH.sub(lambda match: self._attach(match[0], self._weights(match[0])), text)
        text = _INDIRECT_CALL.sub(lambda m: self._attach(m[0], self._values(0, callees)), text)
        text = _BLOCK_CALL.sub(lambda m: self._attach(m[0], self._values(1, [*_SIZES])), text)
        text = _DIVISION.sub(lambda m: f"{m[0]}, !jlm.divisors {self._values(1, [*_SIZES])}", text)
        text += f"!llvm.module.flags = !{{{self._summary()}}}\n"
        return text + "".join(self._nodes)

    def _node(self, *operands: str) -> str:
        name = f"!{_FIRST_NUMBER + len(self._nodes)}"
        self._nodes.append(f"{name} = !{{{', '.join(operands)}}}\n")
        return name

    def _attach(self, instruction: str, node: str) -> str:
        is_left_out = "!prof" in instruction or self._random.random() < 0.1
        return instruction if is_left_out else f"{instruction}, !prof {node}"

    def _count(self) -> int:
        return self._random.choice(_COUNTS)

    def _entries(self) -> str:
        return self._node('!"function_entry_count"', f"i64 {self._count()}")

    def _weights(self, branch: str) -> str:
        weights = (f"i32 {self._count()}" for _ in range(branch.count("label %")))
        return self._node('!"branch_weights"', *weights)

    def _values(self, kind: int, choices: list[int]) -> str:
        values = self._random.sample(choices, min(len(choices), 4))
        counts = sorted((self._count() for _ in values), reverse=True)
        pairs = (f"i64 {value}, i64 {count}" for value, count in zip(values, counts))
        return self._node('!"VP"', f"i32 {kind}", f"i64 {sum(counts)}", *pairs)

    def _summary(self) -> str:
        totals = "TotalCount MaxCount MaxInternalCount MaxFunctionCount NumCounts NumFunctions"
        cutoffs = (
            self._node(f"i32 {millionths}", f"i64 {count}", "i32 1")
            for millionths, count in ((990_000, _HOT), (999_999, _COLD))
        )
        summary = self._node(
            self._node('!"ProfileFormat"', '!"InstrProf"'),
            *(self._node(f'!"{name}"', "i64 1000") for name in totals.split()),
            self._node('!"DetailedSummary"', self._node(*cutoffs)),
        )
        return self._node("i32 1", '!"ProfileSummary"', summary)


def _hash(name: str) -> int:
    return int.from_bytes(hashlib.md5(name.encode()).digest()[:8], "little", signed=True)
