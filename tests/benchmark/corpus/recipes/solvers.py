"""Solvers and numerics."""

from tests.benchmark.corpus.recipe import EXACT_FLOATS, Part, Recipe, SelfTest

_UNSATISFIABLE = 20

RECIPES = [
    Recipe(
        "box2d",
        Part.TUNED,
        packages="box2d",
        sources="src/*/*.cpp",
        main="$drivers/box2d.cpp",
        flags=f"-I. -Iinclude -Isrc -DDOCTEST_CONFIG_NO_POSIX_SIGNALS {EXACT_FLOATS}",
        preparation=("ln -s unit-test doctest",),
        workload=("$program 500",),
        self_test=SelfTest("$program", main="unit-test/*.cpp"),
        in_training=(("500", "200"),),
    ),
    Recipe(
        "cadical",
        Part.TUNED,
        packages="cadical",
        sources="src/*.cpp",
        main="src/cadical.cpp",
        without="src/*cadical.cpp src/ipasir.cpp src/mobical.cpp",
        flags=f"-DNBUILD {EXACT_FLOATS}",
        workload=("$program $inputs/random.cnf", "$program $source/test/cnf/prime65537.cnf"),
        varying=r"(?m)^c(?! (conflicts|propagations):).*\n| +\d+\.\d+.*",
        success=_UNSATISFIABLE,
        self_test=SelfTest("$program 42 --medium -L 300", main="src/mobical.cpp"),
        in_training=(("$source/test/cnf/prime65537.cnf", "$inputs/random.cnf"),),
    ),
    Recipe(
        "glpk",
        Part.TUNED,
        packages="glpk",
        sources="src/*/*.c examples/glpsol.c",
        without="src/proxy/main.c",
        flags=f"{EXACT_FLOATS} -Isrc "
        + " ".join(
            f"-Isrc/{folder}"
            for folder in "amd api bflib colamd draft env intopt minisat misc mpl npp proxy"
            " simplex zlib".split()
        ),
        workload=tuple(
            f"$program --math $source/examples/{model}.mod -o {model}.txt > /dev/null"
            for model in ("dea", "jssp", "tsp")
        ),
        in_training=(("dea", "egypt"), ("jssp", "color"), ("tsp", "gap")),
    ),
    Recipe(
        "libtommath",
        Part.ASIDE,
        packages="libtommath",
        sources="bn_*.c",
        main="$drivers/libtommath.c",
        # Dead code calls three functions that do not exist, which would not link at -O0.
        flags="-I. -Ds_read_arc4random=s_read_urandom -Ds_read_wincsp=s_read_urandom"
        " -Ds_read_ltm_rng=s_read_urandom",
        workload=("$program",),
        self_test=SelfTest("$program", main="demo/shared.c demo/test.c"),
        in_training=(("$program", "$program 11"),),
    ),
    Recipe(
        "minisat",
        Part.TUNED,
        packages="minisat2 zlib",
        sources="minisat/core/Solver.cc minisat/simp/*.cc minisat/utils/*.cc zlib/*.c",
        flags="-I. -Izlib -DHAVE_UNISTD_H -Wno-reserved-user-defined-literal",
        workload=("$program $inputs/random.cnf",),
        varying=r"\(.*/sec\)|.*(time|Memory).*| *[\d.]+ Mb",
        success=_UNSATISFIABLE,
    ),
    Recipe(
        "picosat",
        Part.TUNED,
        packages="picosat",
        sources="app.c main.c picosat.c version.c",
        preparation=("./configure.sh", "make config.h"),
        workload=("$program -v $inputs/random.cnf",) * 2,
        varying=r" *\d+\.\d+",
        success=_UNSATISFIABLE,
    ),
]
