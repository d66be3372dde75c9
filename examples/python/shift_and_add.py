"""A pass that turns a product with 2**k + 1 into a shift and an addition.

It is also a plugin:

    jlm-opt --load-plugin=shift_and_add.py --passes='shift-and-add<max-shift=8>' x.bc
"""

from pathlib import Path

import jlm
from jlm import ops


@jlm.function_pass
def shift_and_add(function: jlm.Function, context: jlm.PassContext, max_shift: int = 5) -> None:
    """turn x * (2**k + 1) into (x << k) + x"""
    for node in function.walk():
        if not (isinstance(node.operation, ops.Binary) and node.operation.name == "mul"):
            continue
        value, factor = node.operands[0], node.operands[1].constant
        if not isinstance(factor, int) or factor < 3 or (factor - 1).bit_count() != 1:
            continue
        shift = factor.bit_length() - 1
        if shift > max_shift:
            context.remark_missed(node, f"the shift by {shift} is too long")
        elif context.try_change():
            context.remark(node, f"replaced a product with {factor}")
            builder = jlm.Builder(before=node)
            node.output.replace_with(builder.add(builder.shl(value, shift), value))
            node.remove()


if __name__ == "__main__":
    import numpy

    program = jlm.compile(Path(__file__).with_name("kernels.c"), ["-g"])
    numbers = numpy.arange(100, dtype=numpy.int32)
    before = program.interpreter().call("hash", numbers, len(numbers))

    report = program.run(shift_and_add, remarks=True)
    for remark in report.remarks:
        print(f"{remark.place}: {remark.text}")
    after = program.jit().call("hash", numbers, len(numbers))
    print(f"{report.changes['shift-and-add']} change; the hash was {before}, and is {after}")
