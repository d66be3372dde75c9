"""Writes the type stubs of the compiled modules, from their signatures and docstrings.

    write_stubs.py PACKAGE_FOLDER
"""

import importlib
import inspect
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

COMPILED_MODULES = ("_jlm", "analysis", "steps", "terms")
IMPORTS = """\
import os
from typing import Any, Callable, Dict, Iterator, List, Mapping, Optional, Sequence, Tuple, Union
from typing import final

import jlm
"""
# The signatures that Python prescribes, where ours take less.
SPECIAL_METHODS = {
    "__eq__": "(self, other: object) -> {result}",
    "__ne__": "(self, other: object) -> {result}",
    "__exit__": "(self, *args: object) -> None",
}


def indented(text: str) -> str:
    return textwrap.indent(text, "    ")


def body(doc: str | None) -> str:
    return indented(f'"""{doc.strip()}"""' if doc and doc.strip() else "...")


def signature_and_doc(function: object) -> tuple[str, str]:
    """pybind11 puts the signature into the first line of the docstring."""
    first_line, _, doc = (function.__doc__ or "").partition("\n")
    parameters, result = re.sub(r"^\w+", "", first_line).split(" -> ")
    parameters = re.sub(r"\(self: [\w.]+", "(self", parameters)
    # A list is copied, so any sequence will do. A mutable one would have to fit exactly.
    parameters = parameters.replace("List[", "Sequence[").replace("*args", "*args: Any")
    parameters = re.sub(r"\bCallable\b(?!\[)", "Callable[..., object]", parameters)
    parameters = re.sub(r"\barg0:(.*)\)$", r"value:\1, /)", parameters)
    return f"{parameters} -> {result}", doc


def function_stub(name: str, function: object) -> str:
    signature, doc = signature_and_doc(function)
    result = signature.split(" -> ")[1]
    signature = SPECIAL_METHODS.get(name, signature).replace("{result}", result)
    is_unusual = name in ("__eq__", "__ne__") and result != "bool"
    comment = "  # type: ignore[override]" if is_unusual else ""
    return f"def {name}{signature}:{comment}\n{body(doc)}"


def member_stubs(owner: type) -> Iterator[str]:
    for name, member in vars(owner).items():
        if name == "_create":
            signature, _ = signature_and_doc(member)
            yield f"def __new__(cls, {signature[1:]}: ...".replace(", )", ")")
        elif isinstance(member, property):
            signature, _ = signature_and_doc(member.fget)
            yield f"@property\ndef {name}{signature}:\n{body(member.__doc__)}"
            if member.fset:
                yield f"@{name}.setter\n{function_stub(name, member.fset)}"
        elif name != "__new__" and callable(member):
            yield function_stub(name, member)


def class_stub(owner: type) -> str:
    (base,) = owner.__bases__
    # Only the module itself can derive from its classes.
    bases = ":" if base is object else f"({base.__name__}):  # type: ignore[misc]"
    members = map(indented, member_stubs(owner))
    return "\n".join([f"@final\nclass {owner.__name__}{bases}", body(owner.__doc__), *members])


def module_stubs(module: ModuleType) -> Iterator[str]:
    yield f'"""{module.__doc__}"""'
    yield IMPORTS
    for name, value in vars(module).items():
        if inspect.isclass(value):
            yield class_stub(value)
        elif inspect.isbuiltin(value):
            yield function_stub(name, value)
        elif name == "__version__" or not name.startswith("_"):
            kind = type(value)
            yield f"{name}: {kind.__module__}.{kind.__name__}".replace("builtins.", "")


def main() -> None:
    package = Path(sys.argv[1])
    sys.path.insert(0, str(package.parent))
    for name in COMPILED_MODULES:
        text = "\n\n".join(module_stubs(importlib.import_module(f"jlm.{name}")))
        (package / f"{name}.pyi").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
