"""Draws the ways in which a module goes through the optimizer."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from tests.support import toolchain

_LEVELS = ([], ["-O0"], ["-O1"], ["-O2"], ["-O3"], ["-Os"])
_MAX_PASSES = 8


@dataclass(frozen=True)
class Configuration:
    flags: tuple[str, ...]
    # Whether `opt -O2` follows. A wrong flag, attribute or lifetime does no harm until trusted.
    reoptimize: bool


def list_passes(jlm_opt: Path, limits: toolchain.Limits) -> list[str]:
    listing = toolchain.run_checked([jlm_opt, "--list-passes"], limits).stdout
    return [line.split()[0] for line in listing.splitlines() if line.strip()]


def draw_configurations(random: Random, passes: Sequence[str]) -> list[Configuration]:
    """One level, and then either another level or a random order of passes."""
    first, second = random.sample(_LEVELS, 2)
    if random.random() < 0.6:
        order = random.choices(passes, k=random.randint(1, _MAX_PASSES))
        second = [f"--passes={','.join(order)}"]
    return [_vary(random, pipeline) for pipeline in (first, second)]


def _vary(random: Random, pipeline: Sequence[str]) -> Configuration:
    shuffle = [f"--shuffle={random.randrange(1, 1 << 16)}"] if random.random() < 0.5 else []
    flags = ("--strict", "--verify-each", *pipeline, *shuffle)
    return Configuration(flags, reoptimize=random.random() < 0.15)
