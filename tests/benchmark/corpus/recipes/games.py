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
        in_training=(("9", "8"),),
    ),
    Recipe(
        "stockfish",
        Part.TUNED,
        packages="stockfish",
        sources="src/**/*.cpp",
        flags="-std=c++17 -fno-exceptions -DIS_64BIT -DNNUE_EMBEDDING_OFF",
        # The neural network would spend its time in intrinsics, and in loading 47 MB of weights.
        preparation=("sed -i '/Use NNUE/s/true/false/' src/ucioption.cpp",),
        workload=("$program bench 4 1 11 default depth classical",),
        # A search that has taken seconds, as on a busy machine, also reports moves and bounds.
        varying=r"(?m)^.*(currmove|bound|Total time|Nodes/second).*\n| (nps|time|hashfull) \d+",
        in_training=(("11 default", "16 current"),),
    ),
]
