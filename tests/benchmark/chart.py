"""Draws comparisons as an SVG picture: a panel for each, with a bar for each program."""

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from tests.benchmark.measure import Figures
from tests.benchmark.suites import Comparison

_ROW = 18
_TOP = 44
_NAMES_WIDTH = 104
_PANEL_WIDTH = 190
# The length of a bar for a ratio of 1, and the ratio at which bars are cut off.
_UNIT = 80
_LONGEST = 1.75
_BETTER, _WORSE, _INK = "#2a7ab0", "#d9822b", "#222"


def draw_chart(comparisons: Sequence[Comparison], figures: Mapping[str, Figures]) -> str:
    width = _NAMES_WIDTH + _PANEL_WIDTH * len(comparisons)
    height = _TOP + _ROW * len(figures) + 8
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}")
    svg.set("style", f"font: 12px sans-serif; fill: {_INK}")
    _add(svg, "rect", width=width, height=height, fill="white")
    title = f"{comparisons[0].ours} divided by {comparisons[0].rival}; shorter is better"
    _add(svg, "text", x=_NAMES_WIDTH, y=16).text = title
    for row, program in enumerate(figures):
        _add(svg, "text", x=8, y=_TOP + _ROW * row + 12).text = program
    for column, comparison in enumerate(comparisons):
        _draw_panel(svg, _NAMES_WIDTH + _PANEL_WIDTH * column, comparison, figures)
    return tostring(svg, encoding="unicode") + "\n"


def _draw_panel(
    svg: Element, left: int, comparison: Comparison, figures: Mapping[str, Figures]
) -> None:
    figure = comparison.figure
    heading = _add(svg, "text", x=left, y=_TOP - 8, style="font-weight: bold")
    heading.text = figure.value.replace("-", " ")
    for row, own in enumerate(figures.values()):
        ratio = own[comparison.ours, figure] / own[comparison.rival, figure]
        length, top = round(_UNIT * min(ratio, _LONGEST)), _TOP + _ROW * row
        colour = _BETTER if round(ratio, 2) <= 1 else _WORSE
        _add(svg, "rect", x=left, y=top + 2, width=length, height=_ROW - 5, fill=colour)
        _add(svg, "text", x=left + max(length, _UNIT) + 5, y=top + 12).text = f"{ratio:.2f}"
    _add(svg, "rect", x=left + _UNIT, y=_TOP, width=1, height=_ROW * len(figures), fill=_INK)


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})
