"""Chess engines, which search to a fixed depth."""

from tests.benchmark.corpus.recipe import Part, Recipe

RECIPES = [
    Recipe(
        "gnuchess",
        Part.TUNED,
        packages="gnuchess",
        sources="src/engine/*.cpp $drivers/gnuchess.cpp",
        without="src/engine/main.cpp src/engine/protocol.cpp",
        flags="-Isrc -Isrc/engine",
        preparation=("touch src/config.h", """echo '#define PKGDATADIR ""' > src/configmake.h"""),
        workload=("$program 9",),
    ),
    Recipe(
        "stockfish",
        Part.TUNED,
        packages="stockfish",
        sources="src/**/*.cpp",
        # The neural network would spend its time in intrinsics, and in loading 47 MB of weights.
        flags="-std=c++17 -fno-exceptions -DIS_64BIT -DNNUE_EMBEDDING_OFF",
        workload=("$program bench 16 1 9 default depth classical",),
        varying=r" (nps|time|hashfull) \d+|(Total time|Nodes/second).*",
    ),
]
