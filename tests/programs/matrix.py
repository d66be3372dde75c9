"""Which checks each program gets: all of them, or a subset that takes a few minutes."""

from itertools import product

from tests.programs.catalog import CASES, Program
from tests.programs.checks import (
    Check,
    Input,
    Level,
    SameBehaviour,
    SameCodeWithDebugInfo,
    SameOutputOnThreads,
    SameThroughText,
)

_THROUGH_TEXT = [
    SameThroughText(level, debug) for level, debug in product((Level.O0, Level.O3), (False, True))
]

_ON_SPLIT_STATES = [
    SameBehaviour(level, Input.RAW, shuffle=True, split_states=True)
    for level in (Level.O1, Level.O3)
]

_FULL: list[Check] = [
    *(
        SameBehaviour(level, kind, debug, shuffle)
        for level, kind, debug, shuffle in product(Level, Input, (False, True), (False, True))
    ),
    *(SameCodeWithDebugInfo(level, kind) for level, kind in product(Level, Input)),
    *(SameOutputOnThreads(level, debug) for level, debug in product(Level, (False, True))),
    *_THROUGH_TEXT,
    *_ON_SPLIT_STATES,
]

# Half of the matrix: each level still meets each input with and without -g and --shuffle.
_FOR_CASES: list[Check] = [
    *(
        SameBehaviour(level, kind, debug=both, shuffle=both)
        for level, kind, both in product(Level, Input, (False, True))
    ),
    *(SameCodeWithDebugInfo(level, Input.RAW) for level in Level),
    *_THROUGH_TEXT,
    *_ON_SPLIT_STATES,
]

# Each level and each kind of input appears, in order or shuffled. Most of the time would go to llc,
# so it optimizes only once: that is when it relies on our flags and lifetime markers.
_FOR_WORKLOADS: list[Check] = [
    SameBehaviour(Level.O0, Input.RAW, codegen="-O0"),
    SameBehaviour(Level.O2, Input.RAW, codegen="-O1"),
    SameBehaviour(Level.O3, Input.RAW, codegen="-O0"),
    SameBehaviour(Level.O0, Input.OPTIMIZED, shuffle=True, codegen="-O0"),
    SameBehaviour(Level.DEFAULT, Input.RAW, shuffle=True, codegen="-O0"),
    SameBehaviour(Level.O1, Input.RAW, debug=True, shuffle=True, codegen="-O0"),
    SameBehaviour(Level.O3, Input.OPTIMIZED, debug=True, shuffle=True, codegen="-O0"),
    SameBehaviour(Level.O1, Input.RAW, shuffle=True, codegen="-O0", split_states=True),
    SameCodeWithDebugInfo(Level.O3, Input.RAW),
    SameOutputOnThreads(Level.O3, debug=True),
    SameThroughText(Level.O3, debug=True, codegen="-O0"),
]


def checks_for(program: Program, *, full: bool) -> list[Check]:
    if full:
        return _FULL
    return _FOR_CASES if program in CASES else _FOR_WORKLOADS
