"""Interpreters, and a database with its virtual machine."""

from tests.benchmark.corpus.recipe import Part, Recipe, SelfTest

RECIPES = [
    Recipe(
        "bc",
        Part.TUNED,
        packages="bc",
        sources="bc/*.c lib/number.c",
        flags="-I. -Ih -Ibc",
        # The built-in math library is made by bc itself, so the workload loads its source instead.
        preparation=("./configure", "echo '{0}' > bc/libmath.h"),
        workload=("$program -q $source/bc/libmath.b $workloads/numbers.bc",),
        in_training=(("numbers.bc", "training.bc"),),
    ),
    Recipe(
        "lua",
        Part.ASIDE,
        packages="lua5.4",
        sources="src/*.c",
        without="src/luac.c",
        # The seed of the string hashes would otherwise come from the clock.
        flags="-DLUA_USE_POSIX '-Dluai_makeseed(L)=1'",
        preparation=("""echo '#define DEB_HOST_MULTIARCH ""' > src/lua5.4-deb-multiarch.h""",),
        workload=("$program $workloads/mix.lua",) * 2,
        in_training=(("mix.lua", "training.lua"),),
    ),
    Recipe(
        "mawk",
        Part.ASIDE,
        packages="mawk",
        sources="*.c",
        without="fpe_check.c makescan.c regexp_system.c rexp*.c trace.c",
        flags="-I. -DHAVE_CONFIG_H -DLOCAL_REGEXP -D_DEFAULT_SOURCE",
        preparation=("./configure", "make scancode.c"),
        workload=("$program -f $workloads/words.awk $inputs/prose.txt",) * 3,
        self_test=SelfTest("cp $source/test/* .; MAWK=$program ./mawktest $source"),
    ),
    Recipe(
        "mujs",
        Part.TUNED,
        packages="mujs",
        sources="js*.c main.c regexp.c utf.c",
        workload=("$program $workloads/mix.js",) * 2,
        in_training=(("mix.js", "training.js"),),
    ),
    Recipe(
        "sqlite",
        Part.ASIDE,
        packages="sqlite3",
        sources="sqlite3.c test/speedtest1.c",
        flags="-I. -DSQLITE_THREADSAFE=0 -DSQLITE_OMIT_LOAD_EXTENSION",
        preparation=("./configure --disable-tcl", "make sqlite3.c"),
        workload=("$program --memdb --size 50 --verify",),
        varying=r" *\d+\.\d+s",
        in_training=(("--size 50", "--size 12"),),
    ),
]
