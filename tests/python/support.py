"""Finding nodes in small programs."""

import jlm


def nodes_named(function, name):
    return [node for node in function.walk() if node.operation.name == name]


def only(function, name):
    (node,) = nodes_named(function, name)
    return node


def compiled(source, passes=()):
    """The function `f` of some C code."""
    program = jlm.compile_source(source)
    program.run(passes)
    return program["f"]


def call(function, *arguments):
    return function.program.interpreter().call(function, *arguments)
