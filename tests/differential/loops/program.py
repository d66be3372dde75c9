"""Writes a C program of random single loops and loop nests."""

from pathlib import Path
from random import Random

from tests.differential.loops import shapes
from tests.differential.loops.kernel import NUM_SIZES, Kernel
from tests.differential.loops.singles import SingleLoop

RUNTIME_SOURCE = Path(__file__).with_name("runtime.cpp")

_DEPTHS = (1, 1, 1, 2, 2, 2, 3, 3)
_NUM_SINGLE_LOOPS = 4
_NUM_SHAPED_NESTS = 3

_Function = Kernel | SingleLoop | shapes.ShapedNest

_PRELUDE = """\
#include <stddef.h>
#include <stdint.h>

#define MIN(a, b) ((b) < (a) ? (b) : (a))
#define MAX(a, b) ((b) > (a) ? (b) : (a))
#define DIVIDE(a, b) ((b) ? (a) / (b) : (a))
#define HASH(a) ({ union { double d; uint64_t u; } x = {a}; x.d == x.d ? x.u ^ x.u >> 29 : 1; })

typedef uint64_t Kernel(char **arrays, const long *sizes);
void *touch(int array, void *address);
void exercise(const char *name, Kernel *kernel, Kernel *probe, const char *types, int isNest,
              int mayOverlap);
"""
_PLAIN_ACCESS = """\
#define AT(array, element) element
#define ROW(array, index) (index)
#define IS_PROBE 0"""
_PROBING_ACCESS = """\
#define AT(array, element) (*(__typeof__(element) *)touch(array, &element))
#define ROW(array, index) use_row(array, index)
#define IS_PROBE 1"""
_END_OF_ACCESS = "#undef AT\n#undef ROW\n#undef IS_PROBE"


def random_program(random: Random) -> str:
    kernels: dict[str, tuple[_Function, int]]
    kernels = {f"k{i}": (Kernel(random, depth), depth) for i, depth in enumerate(_DEPTHS)}
    kernels |= {f"s{i}": (SingleLoop(random), 1) for i in range(_NUM_SINGLE_LOOPS)}
    return _program(_PRELUDE, kernels)


def random_nests(random: Random) -> str:
    nests = [shapes.ShapedNest(random) for _ in range(_NUM_SHAPED_NESTS)]
    return _program(_PRELUDE + shapes.PRELUDE, {f"x{i}": (each, 3) for i, each in enumerate(nests)})


def _program(prelude: str, kernels: dict[str, tuple[_Function, int]]) -> str:
    parts, calls = [prelude], []
    for name, (kernel, depth) in kernels.items():
        qualifier = "" if kernel.may_overlap else "restrict "
        parts += [_PLAIN_ACCESS, _function(name, kernel, "noinline", qualifier), _END_OF_ACCESS]
        probe = _function(f"probe_{name}", kernel, "optnone", "")
        parts += [_PROBING_ACCESS, probe, _END_OF_ACCESS]
        letters = "".join(array.letter for array in kernel.arrays)
        calls.append(
            f'  exercise("{name}", call_{name}, call_probe_{name}, "{letters}",'
            f" {int(depth > 1)}, {int(kernel.may_overlap)});"
        )
    return "\n".join([*parts, "int main(void) {", *calls, "}", ""])


def _function(name: str, kernel: _Function, attribute: str, qualifier: str) -> str:
    sizes = [f"n{i}" for i in range(NUM_SIZES)] + ["row"]
    parameters = [f"{array.kind} *{qualifier}p{array.number}" for array in kernel.arrays]
    parameters += [f"{kernel.size_type} {size}" for size in sizes]
    arguments = [f"(void *)arrays[{array.number}]" for array in kernel.arrays]
    arguments += [f"sizes[{i}]" for i in range(len(sizes))]
    return (
        f"__attribute__(({attribute})) uint64_t {name}({', '.join(parameters)}) {{\n"
        f"{kernel.body}\n}}\n"
        f"static uint64_t call_{name}(char **arrays, const long *sizes) {{\n"
        f"  return {name}({', '.join(arguments)});\n}}"
    )
