"""Which analysis keeps loads and stores apart? Plots that for three pipelines."""

from pathlib import Path

import jlm
import pandas
from jlm import analysis
from matplotlib.figure import Figure

SOURCE = Path(__file__).with_name("kernels.c")
PIPELINES: dict[str, list[str]] = {
    "as compiled": [],
    "with points-to": ["points-to"],
    "inlined first": ["inline", "simplify", "points-to"],
}


def answers(program: jlm.Program) -> list[str]:
    """For each pair of a load and a store in one function: the verdict, with its reason."""
    found = []
    for function in program:
        nodes = function.walk()
        for load in (node for node in nodes if isinstance(node, jlm.Load)):
            for store in (node for node in nodes if isinstance(node, jlm.Store)):
                alias = analysis.alias(load, store)
                found.append(f"no: {alias.reason}" if alias.reason else alias.verdict)
    return found


def study() -> pandas.DataFrame:
    """The share of each answer, in percent, for each pipeline."""
    shares = {}
    for name, passes in PIPELINES.items():
        program = jlm.compile(SOURCE)
        program.run(passes)
        shares[name] = pandas.Series(answers(program)).value_counts(normalize=True) * 100
    return pandas.DataFrame(shares).fillna(0).sort_index().T


def plot(table: pandas.DataFrame) -> Figure:
    figure = Figure(figsize=(8, 2.6), layout="constrained")
    axes = table.plot.barh(stacked=True, ax=figure.subplots(), xlim=(0, 100))
    axes.invert_yaxis()
    axes.set_xlabel("pairs of a load and a store (%)")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure


if __name__ == "__main__":
    table = study()
    print(table.round(1).to_string())
    plot(table).savefig("alias_precision.png")
    print("wrote alias_precision.png")
