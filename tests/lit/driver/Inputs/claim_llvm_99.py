"""Copies bitcode from standard input to standard output, as if LLVM 99 had written it."""

import sys

# The alphabet in which bitcode spells its producer, at six bits a character and at any bit offset.
CHAR6 = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"


def spell(text: str) -> str:
    return "".join(f"{CHAR6.index(character):06b}"[::-1] for character in text)


bitcode = sys.stdin.buffer.read()
bits = "".join(f"{byte:08b}"[::-1] for byte in bitcode)
bits = bits.replace(spell("LLVM22"), spell("LLVM99"), 1)
sys.stdout.buffer.write(int(bits[::-1], 2).to_bytes(len(bitcode), "little"))
