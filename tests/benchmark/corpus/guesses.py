"""Compares the branch heuristics with real profiles, and fits their odds to those.

Each program counts the same, and within it each branch by the root of how often it ran. The odds
are fitted together, by logistic regression, and only to the programs that are not set aside.
"""

import argparse
import math
import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.benchmark.corpus import contenders
from tests.benchmark.corpus.build import Build
from tests.benchmark.corpus.catalog import RECIPES
from tests.benchmark.corpus.recipe import Part, Recipe
from tests.benchmark.corpus.training import train
from tests.benchmark.corpus.tree import Tree

REMARK = re.compile(r"a branch ran (\S+) times, (\S+) of them .*? the guess is ([\d.]+)([-\w, ]*)")
REPORTING = ["-fjlm-passes=compare-guesses", "-fjlm-remarks"]
ROUNDS = 30
# Draws the odds of a heuristic that is seldom used towards what they are.
PRIOR = 0.03


@dataclass(frozen=True)
class Branch:
    weight: float
    share: float  # Of its first arm.
    guess: float
    votes: dict[str, int]  # 1 for a heuristic that speaks of the first arm, and else -1.

    def guess_with(self, shifts: Mapping[str, float]) -> float:
        """If the logarithm of each heuristic's odds were shifted so."""
        factor = math.exp(sum(shifts[name] * sign for name, sign in self.votes.items()))
        return self.guess * factor / (self.guess * factor + 1 - self.guess)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="NAME", nargs="*", help="default: all programs")
    parser.add_argument("--jlc", type=os.path.abspath, default="build/bin/jlc")
    parser.add_argument("--work", type=os.path.abspath, default="build/benchmark/corpus")
    parser.add_argument("-j", dest="jobs", type=int, default=1)
    options = parser.parse_args()

    parts: dict[Part, list[Branch]] = {part: [] for part in Part}
    for recipe in RECIPES:
        if recipe.name in options.names or not options.names:
            parts[recipe.part] += branches_of(recipe, options)
    for part, branches in parts.items():
        if branches:
            print(f"{part.value}: {len(branches)} branches, {accuracy(branches)}")
    print_heuristics(parts[Part.TUNED])


def branches_of(recipe: Recipe, options: argparse.Namespace) -> list[Branch]:
    tree = Tree(recipe, Path(options.work))
    profile, _ = train(tree, contenders.jlc(options.jlc, ["-O3"]), options.jobs)
    build = Build(tree, contenders.jlc(options.jlc, ["-O3", *REPORTING]), options.jobs, profile)
    rows = REMARK.findall(build.make(build.program, recipe.main).remarks)
    total = sum(math.sqrt(float(count)) for count, *_ in rows)
    return [
        Branch(math.sqrt(float(count)) / total, float(share), float(guess), parse_votes(votes))
        for count, share, guess, votes in rows
    ]


def parse_votes(text: str) -> dict[str, int]:
    pairs = re.findall(r"(first|second) ([-\w]+)", text)
    return {name: 1 if arm == "first" else -1 for arm, name in pairs}


def accuracy(branches: Sequence[Branch]) -> str:
    total = sum(each.weight for each in branches)
    right = sum(each.weight * share_of_favourite(each) for each in branches)
    best = sum(each.weight * max(each.share, 1 - each.share) for each in branches)
    return f"{right / total:.1%} of their runs go as guessed; a profile gets {best / total:.1%}"


def share_of_favourite(branch: Branch) -> float:
    if math.isclose(branch.guess, 0.5):
        return 0.5
    return branch.share if branch.guess > 0.5 else 1 - branch.share


def fit(branches: Sequence[Branch]) -> dict[str, float]:
    """By Newton's method, on one heuristic at a time."""
    shifts = {name: 0.0 for each in branches for name in each.votes}
    users = {name: [each for each in branches if name in each.votes] for name in shifts}
    for name in [*shifts] * ROUNDS:
        slope, curvature = -PRIOR * shifts[name], PRIOR
        for branch in users[name]:
            guess = branch.guess_with(shifts)
            slope += branch.weight * branch.votes[name] * (branch.share - guess)
            curvature += branch.weight / 4
        shifts[name] += slope / curvature
    return shifts


def print_heuristics(branches: Sequence[Branch]) -> None:
    uses = Counter(name for each in branches for name in each.votes)
    print(f"{'heuristic':20}{'branches':>10}{'its arm is taken':>18}{'multiply odds by':>18}")
    for name, shift in sorted(fit(branches).items()):
        users = [each for each in branches if name in each.votes]
        taken = sum(u.weight * (u.share if u.votes[name] > 0 else 1 - u.share) for u in users)
        share = taken / sum(each.weight for each in users)
        print(f"{name:20}{uses[name]:10}{share:18.1%}{math.exp(shift):18.2f}")


if __name__ == "__main__":
    main()
