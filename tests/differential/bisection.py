"""Finds the change that brings a failure about, with the optimizer's --bisect-limit."""

import re
from dataclasses import replace
from pathlib import Path

from tests.differential.configurations import Configuration
from tests.differential.oracle import Oracle

# More changes than any generated module sees.
_MAX_CHANGES = 1 << 24


def find_guilty_change(oracle: Oracle, module: Path, configuration: Configuration) -> str:
    """Describes a change such that the module passes just before it and fails just after it."""
    reference = oracle.reference(module)

    def limited(changes: int) -> Configuration:
        return replace(configuration, flags=(*configuration.flags, f"--bisect-limit={changes}"))

    def fails(changes: int) -> bool:
        return oracle.check(module, limited(changes), reference) is not None

    if fails(0):
        return "fails with --bisect-limit=0 too, so suspect the conversion to or from the graph"

    # An optimizer that crashes cannot tell how many changes it made, so search for a bound.
    good, bad = 0, 16
    while not fails(bad):
        if bad >= _MAX_CHANGES:
            return "does not fail under any --bisect-limit"
        good, bad = bad, bad * 16
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (good, middle) if fails(middle) else (middle, bad)

    log = oracle.optimize(module, limited(bad)).stderr
    named = re.search(rf"^bisect: (change {bad} is .*)", log, re.MULTILINE)
    change = named[1] if named else f"change {bad}"
    return f"{change}; passes with --bisect-limit={good}, fails with --bisect-limit={bad}"
