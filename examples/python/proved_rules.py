"""Three rules, of which the solver refutes one. The other two then run in the rewriter."""

from pathlib import Path

import jlm
from jlm.terms import c, is_power_of_two, log2, lshr, sdiv, udiv, x, y

RULES = [
    jlm.rule("or-minus-xor", (x | y) - (x ^ y), x & y),
    jlm.rule("udiv-by-shift", udiv(x, c), lshr(x, log2(c)), when=is_power_of_two(c)),
    jlm.rule("sdiv-by-shift", sdiv(x, c), lshr(x, log2(c)), when=is_power_of_two(c)),
]

if __name__ == "__main__":
    for rule in RULES:
        print(rule.prove())

    program = jlm.compile(Path(__file__).with_name("kernels.c"))
    report = program.run("normalize")
    print("or-minus-xor applied", report.changes["or-minus-xor"], "time")
