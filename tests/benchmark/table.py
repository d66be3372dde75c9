"""Lays out one comparison as a table, with a summary and a verdict on each target."""

from collections.abc import Mapping
from statistics import geometric_mean
from typing import NamedTuple

from tests.benchmark.measure import Figures
from tests.benchmark.suites import OVERALL, WORST, Comparison, Figure


class Unit(NamedTuple):
    name: str
    size: int
    decimals: int

    def format(self, value: float) -> str:
        return f"{value / self.size:.{self.decimals}f}"


UNITS = {
    Figure.COMPILE_TIME: Unit("CPU seconds", 1, 3),
    Figure.PEAK_MEMORY: Unit("MiB", 1 << 20, 1),
    Figure.RUN_TIME: Unit("CPU seconds", 1, 3),
    Figure.CODE_SIZE: Unit("bytes", 1, 0),
}


def format_table(comparison: Comparison, figures_by_program: Mapping[str, Figures]) -> str:
    figure, unit = comparison.figure, UNITS[comparison.figure]
    rows = {
        program: (figures[comparison.ours, figure], figures[comparison.rival, figure])
        for program, figures in figures_by_program.items()
    }
    ratios = {program: ours / rival for program, (ours, rival) in rows.items()}

    # Start-up dominates the compile time of a small program, so only the total means much.
    label, summarize = (
        ("total", sum) if figure is Figure.COMPILE_TIME else ("geometric mean", geometric_mean)
    )
    all_ours, all_rivals = map(summarize, zip(*rows.values()))
    rows[label] = all_ours, all_rivals
    ratios |= {OVERALL: all_ours / all_rivals, WORST: max(ratios.values())}

    lines = [
        f"{figure.value} in {unit.name}: {comparison.ours} against {comparison.rival}",
        _row("", comparison.ours.name, comparison.rival.name, "ratio"),
    ]
    for name, (ours, rival) in rows.items():
        lines.append(_row(name, unit.format(ours), unit.format(rival), f"{ours / rival:.3f}"))
    for target in comparison.targets:
        if ratio := ratios.get(target.subject):
            verdict = "met" if ratio <= target.ratio else "MISSED"
            lines.append(
                f"  target {verdict}: {target.subject} {ratio:.3f}, at most {target.ratio}"
            )
    return "\n".join(lines)


def _row(name: str, ours: str, rival: str, ratio: str) -> str:
    return f"  {name:<16}{ours:>13}{rival:>13}{ratio:>8}"
