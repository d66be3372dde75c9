"""Generates an executable LLVM module with random control flow, to be linked with runtime.cpp.

To see one: python3 -m tests.differential.flow.program SEED
"""

import sys
from pathlib import Path
from random import Random

from tests.differential.flow.data import BUFFER_TYPE, GLOBAL_BUFFERS
from tests.differential.flow.function import FunctionBody
from tests.differential.flow.graph import Graph, random_graph

RUNTIME_SOURCE = Path(__file__).with_name("runtime.cpp")

# Callees call each other, so the run time is exponential in their number and their fuel.
_MAX_CALLEES = 3
_CALLEE_FUEL = 4

_DECLARATIONS = f"""\
{GLOBAL_BUFFERS[0]} = global {BUFFER_TYPE} c"0123456789abcdef", align 8
{GLOBAL_BUFFERS[1]} = internal global {BUFFER_TYPE} zeroinitializer, align 8
@_ZTIi = external constant ptr

declare void @flow_exercise(ptr, ptr)
declare void @flow_trace(i64) nounwind willreturn memory(inaccessiblemem: readwrite)
declare zeroext i1 @flow_false() nounwind willreturn memory(none)
declare void @flow_scramble(ptr captures(none)) nounwind willreturn memory(argmem: readwrite)
declare void @flow_keep(ptr)
declare void @flow_scramble_kept()
declare void @flow_require(i1 zeroext)
declare void @flow_throw(i64) noreturn
declare void @flow_stop(i64) noreturn nounwind
declare i32 @__gxx_personality_v0(...)
declare ptr @__cxa_begin_catch(ptr) nounwind
declare void @__cxa_end_catch() nounwind
"""


def random_program(random: Random) -> str:
    parts = [_DECLARATIONS]

    callees: list[str] = []
    for number in range(random.randint(0, _MAX_CALLEES)):
        graph = random_graph(random, random.randint(0, 3))
        body = FunctionBody(random, graph, callees, fuel=_CALLEE_FUEL, outermost=False)
        linkage = random.choice(["internal", "dso_local"])
        attribute = random.choice(["alwaysinline", "alwaysinline", "inlinehint", "noinline"])
        callees.append(f"@callee{number}")
        parts.append(_definition(linkage, callees[-1], attribute, body))

    subjects = [f"@subject{number}" for number in range(random.randint(1, 3))]
    for subject in subjects:
        graph = _subject_graph(random)
        fuel = random.randint(2, 6) * len(graph.successors)
        body = FunctionBody(random, graph, callees, fuel=fuel, outermost=True)
        parts.append(_definition("internal", subject, "uwtable", body))

    exercises = "".join(
        f"  call void @flow_exercise(ptr {subject}, ptr {random.choice(GLOBAL_BUFFERS)})\n"
        for subject in subjects
    )
    parts.append(f"define i32 @main() {{\n{exercises}  ret i32 0\n}}\n")
    return "\n".join(parts)


def _subject_graph(random: Random) -> Graph:
    """Mostly small, since those are cheap and find most faults; at times huge or very deep."""
    match random.randrange(16):
        case 0:
            return random_graph(random, random.randint(50, 150))
        case 1:
            return random_graph(random, random.randint(41, 80), nested=True)
        case _:
            return random_graph(random, random.randint(1, 12), nested=random.random() < 0.3)


def _definition(linkage: str, name: str, attribute: str, body: FunctionBody) -> str:
    personality = " personality ptr @__gxx_personality_v0" if body.has_landing_pads() else ""
    signature = f"i64 {name}(i64 %input, ptr %shared)"
    return f"define {linkage} {signature} {attribute}{personality} {{\n{body.text()}\n}}\n"


if __name__ == "__main__":
    print(random_program(Random(int(sys.argv[1]))))
