"""The decorators that make a pass of a function."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any, overload

from ._jlm import Definition, PassContext, _define_pass

__all__ = ["function_pass", "module_pass"]

Body = Callable[..., object]


def _options_of(body: Body) -> list[tuple[str, Any]]:
    options = []
    for name, parameter in list(inspect.signature(body).parameters.items())[2:]:
        default = parameter.default
        is_count = isinstance(default, int) and 0 <= default < 1 << 32
        if not is_count and not isinstance(default, (float, str)):
            raise TypeError(
                f"the option '{name}' needs a default: a bool, a float, a str, "
                "or an int from 0 to 2**32 - 1"
            )
        options.append((name.replace("_", "-"), default))
    return options


class _PassDecorator:
    def __init__(self, is_on_module: bool, doc: str) -> None:
        self._is_on_module = is_on_module
        self.__doc__ = doc

    @overload
    def __call__(self, body: Body, /) -> Definition:
        ...

    @overload
    def __call__(
        self, name: str | None = None, /, *, after: str | None = None, before: str | None = None
    ) -> Callable[[Body], Definition]:
        ...

    def __call__(
        self,
        name: str | Body | None = None,
        /,
        *,
        after: str | None = None,
        before: str | None = None,
    ) -> Definition | Callable[[Body], Definition]:
        def define(body: Body) -> Definition:
            def run(subject: object, context: PassContext, options: dict[str, object]) -> None:
                body(subject, context, **{k.replace("-", "_"): v for k, v in options.items()})

            return _define_pass(
                name if isinstance(name, str) else body.__name__.replace("_", "-"),
                (inspect.getdoc(body) or "a pass in Python").splitlines()[0],
                self._is_on_module,
                run,
                _options_of(body),
                after,
                before,
            )

        return define(name) if callable(name) else define


function_pass = _PassDecorator(
    False,
    """Makes a pass of `body(function, context)`. It runs on each function, callees first.

    Its name is that of the body, with `-` for `_`, unless one is given. Further parameters
    are its options. `after` and `before` name a pass beside which the levels are to run it.
    """,
)
module_pass = _PassDecorator(
    True, "Like `function_pass`, for `body(program, context)`. It runs once, on the whole program."
)
