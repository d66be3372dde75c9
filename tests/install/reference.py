"""Finds what the reference leaves undescribed, and where the tutorial has left its examples."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

DESCRIBED_COMPOUNDS = ("file", "class", "struct")
DESCRIBED_MEMBERS = ("function", "enum", "typedef", "define")

# A block of C++ or CMake, and before it the comment that names its file.
EXCERPT = re.compile(r"(?:<!-- (?P<file>\S+) -->\n)?```(?:cpp|cmake)\n(?P<code>.*?)```", re.DOTALL)


def is_described(element: ElementTree.Element) -> bool:
    descriptions = [*element.findall("briefdescription"), *element.findall("detaileddescription")]
    return any("".join(description.itertext()).strip() for description in descriptions)


def undescribed(xml_folder: Path) -> Iterator[str]:
    """Files, and the types, functions and macros that stand outside a class."""
    index = ElementTree.parse(xml_folder / "index.xml").getroot()
    classes = {entry.findtext("name") for entry in index if entry.get("kind") in ("class", "struct")}
    for entry in index:
        kind, name = entry.get("kind"), entry.findtext("name", "")
        compound = ElementTree.parse(xml_folder / f"{entry.get('refid')}.xml").getroot()[0]
        is_nested = name.rpartition("::")[0] in classes
        if kind in DESCRIBED_COMPOUNDS and not is_nested and not is_described(compound):
            yield name
        if kind in ("file", "namespace"):
            for member in compound.iter("memberdef"):
                if member.get("kind") in DESCRIBED_MEMBERS and not is_described(member):
                    yield f"{name}::{member.findtext('name')}"


def stale_excerpts(page: Path, root: Path) -> Iterator[str]:
    """The page's blocks of code that are not, up to their indentation, in the files they name."""

    def unindented(code: str) -> str:
        return re.sub(r"(?m)^ +", "", code)

    excerpts = list(EXCERPT.finditer(page.read_text()))
    if not excerpts:
        yield f"{page} has no code"
    for excerpt in excerpts:
        source = (root / excerpt["file"]).read_text() if excerpt["file"] else ""
        if unindented(excerpt["code"]) not in unindented(source):
            yield f"{page}: this is not in {excerpt['file'] or 'a named file'}:\n{excerpt['code']}"
