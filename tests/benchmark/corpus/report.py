"""Lays out a table for each part: clang's own figures, and beside each the others' ratios to it."""

from collections.abc import Callable, Mapping, Sequence
from statistics import geometric_mean

from tests.benchmark.corpus.measure import Figure, Figures
from tests.benchmark.corpus.recipe import Part, Recipe
from tests.benchmark.table import Unit

UNITS = {
    Figure.RUN_TIME: Unit("s", 1, 3),
    Figure.CODE_SIZE: Unit("bytes", 1, 0),
    Figure.COMPILE_TIME: Unit("s", 1, 1),
    Figure.LARGEST_FRAME: Unit("bytes", 1, 0),
    Figure.TRAINING_TIME: Unit("s", 1, 3),
}
SUMMARIES: dict[str, Callable[[list[float]], float]] = {
    "geometric mean": geometric_mean,
    "worst": max,
}
LABEL_WIDTH = 18
CELL_WIDTH = 10


def format_report(results: Mapping[Recipe, Figures], contenders: Sequence[str]) -> str:
    """The first contender is the baseline."""
    tables = []
    for part in Part:
        rows = {recipe.name: figures for recipe, figures in results.items() if recipe.part is part}
        if rows:
            tables.append(_table(part.value, rows, contenders))
    return "\n\n".join(tables)


def _table(title: str, rows: Mapping[str, Figures], contenders: Sequence[str]) -> str:
    baseline, *others = contenders
    heading = f"{title:{LABEL_WIDTH}}"
    columns = []
    for figure, unit in UNITS.items():
        if all((baseline, figure) in figures for figures in rows.values()):
            heading += f"{figure.value}, {unit.name}".rjust(CELL_WIDTH * len(contenders) + 2)
            values = [unit.format(figures[baseline, figure]) for figures in rows.values()]
            cells = [baseline, *values, *[""] * len(SUMMARIES)]
            columns.append([cell.rjust(CELL_WIDTH + 2) for cell in cells])
            columns += [_ratio_column(rows, figure, other, baseline) for other in others]

    labels = [f"{label:{LABEL_WIDTH}}" for label in ["", *rows, *SUMMARIES]]
    return "\n".join([heading, *map("".join, zip(labels, *columns))])


def _ratio_column(
    rows: Mapping[str, Figures], figure: Figure, contender: str, baseline: str
) -> list[str]:
    ratios = {
        program: figures[contender, figure] / figures[baseline, figure]
        for program, figures in rows.items()
        if (contender, figure) in figures
    }
    values = [ratios.get(program) for program in rows]
    values += [summary([*ratios.values()]) if ratios else None for summary in SUMMARIES.values()]
    cells = [contender, *("-" if value is None else f"{value:.3f}" for value in values)]
    return [cell.rjust(CELL_WIDTH) for cell in cells]
