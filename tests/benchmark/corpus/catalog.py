"""All programs of the corpus.

Of the first 36 names in alphabetical order, every third was set aside before anything was measured.
A program never changes its part. Of those that are added, set aside every third.
"""

from tests.benchmark.corpus.recipes import (
    codecs,
    compressors,
    games,
    interpreters,
    parsers,
    solvers,
)

RECIPES = sorted(
    (
        recipe
        for kind in (codecs, compressors, games, interpreters, parsers, solvers)
        for recipe in kind.RECIPES
    ),
    key=lambda recipe: recipe.name,
)
