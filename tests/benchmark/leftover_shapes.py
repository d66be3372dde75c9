"""Groups and prints the changes that jlm-llvm-leftovers reports."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain, zip_longest
from pathlib import Path

EXAMPLES = 6  # They fill a screen.


@dataclass(frozen=True)
class Change:
    file: Path
    function: str
    step: str
    shape: str
    saved: int
    before: str
    after: str

    @property
    def pass_name(self) -> str:
        return self.step.partition("<")[0]

    @property
    def title(self) -> str:
        return f"{self.pass_name}: {self.shape}"


def print_savings(changes: list[Change], by_opcode: Counter[str]) -> None:
    by_pass: Counter[str] = Counter()
    for change in changes:
        by_pass[change.pass_name] += change.saved
    for label, counts in (("pass", by_pass), ("opcode", by_opcode)):
        print(f"\n{'saved':>7}  {label}")
        for name, saved in counts.most_common():
            if saved:
                print(f"{saved:7}  {name}")


def print_shapes(changes: list[Change], top: int | None, by_count: bool) -> None:
    groups: dict[str, list[Change]] = defaultdict(list)
    for change in changes:
        groups[change.title].append(change)
    rows = [
        (sum(c.saved for c in group), len(group), len({c.file for c in group}), title)
        for title, group in groups.items()
    ]
    rows.sort(key=lambda row: (row[1], row[0]) if by_count else row[:2], reverse=True)
    print(f"\n{'saved':>7}{'times':>7}{'programs':>9}  shape")
    for saved, times, programs, title in rows[:top]:
        print(f"{saved:7}{times:7}{programs:9}  {title}")


def print_examples(changes: list[Change], text: str, top: int | None) -> None:
    matches = [c for c in changes if c.title == text] or [c for c in changes if text in c.title]
    by_file: dict[Path, list[Change]] = defaultdict(list)
    for change in matches:
        by_file[change.file].append(change)
    print(f"{len(matches)} changes in {len(by_file)} programs")
    # The programs take turns, since one program tends to repeat one cause.
    turns = zip_longest(*sorted(by_file.values(), key=len, reverse=True))
    for change in list(filter(None, chain.from_iterable(turns)))[: top or EXAMPLES]:
        print(f"\n{change.title}, saves {change.saved}\n  {change.file}  @{change.function}")
        print(f"     {change.before}\n  => {change.after}")
