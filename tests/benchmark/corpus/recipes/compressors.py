"""Compressors. Each packs the same mix of real files, and unpacks it again."""

from tests.benchmark.corpus.recipe import Part, Recipe, SelfTest

# Snappy's test data: English, HTML, URLs, a PDF, protocol buffers and a chess table, 2.3 MB in all.
_FILES = "*.txt html urls.10K paper-100k.pdf geo.protodata kppkn.gtb"
_OTHER_MIX = ("$source/mixed", "$inputs/mixed")


def _mix(snappy: str = "snappy", copies: int = 1) -> str:
    return f"(cd {snappy}/testdata && for _ in $(seq {copies}); do cat {_FILES}; done) > mixed"


RECIPES = [
    Recipe(
        "brotli",
        Part.ASIDE,
        packages="brotli snappy",
        sources="c/*/*.c",
        flags="-Ic/include",
        preparation=(_mix(),),
        workload=(
            *(f"$program -q {quality} -c $source/mixed > {quality}.br" for quality in (1, 5, 9)),
            "$program -q 11 -c $source/snappy/testdata/alice29.txt > 11.br",
            *["$program -t 1.br 5.br 9.br 11.br"] * 4,
        ),
        in_training=(_OTHER_MIX, ("snappy/testdata/alice29.txt", "c/enc/encode.c")),
    ),
    Recipe(
        "bzip2",
        Part.TUNED,
        packages="bzip2 snappy",
        sources="blocksort.c bzip2.c bzlib.c *compress.c huffman.c *table.c",
        preparation=(_mix(copies=2),),
        workload=("$program -9 < $source/mixed > mixed.bz2", "$program -t mixed.bz2"),
        self_test=SelfTest(
            """for n in 1 2 3; do
                $program -$n < $source/sample$n.ref | cmp - $source/sample$n.bz2
                $program -d < $source/sample$n.bz2 | cmp - $source/sample$n.ref
            done"""
        ),
        in_training=(_OTHER_MIX,),
    ),
    Recipe(
        "lz4",
        Part.TUNED,
        packages="lz4 snappy",
        sources="lib/*.c",
        main="programs/*.c",
        flags="-Ilib -Iprograms",
        preparation=(_mix(copies=2),),
        workload=(
            *(f"$program -q -{level} -B5 $source/mixed {level}.lz4" for level in (1, 4, 9, 10)),
            *["$program -q -t -m 1.lz4 4.lz4 9.lz4 10.lz4"] * 6,
        ),
        self_test=SelfTest("$program -s1 -i30", main="tests/fuzzer.c"),
        in_training=(_OTHER_MIX,),
    ),
    Recipe(
        "lzo",
        Part.TUNED,
        packages="lzo2 snappy",
        sources="src/*.c lzotest/lzotest.c",
        flags="-I. -Iinclude",
        preparation=(_mix(),),
        workload=(
            "$program -mLZO1X-1 -mLZO1B-5 -mLZO1F-1 -n5 $source/mixed",
            "$program -mLZO1X-999 $source/mixed",
        ),
        varying=r" *\d+\.\d+|execution time.*",
        self_test=SelfTest("$program -mall -n2 -q $source/COPYING"),
        in_training=(_OTHER_MIX,),
    ),
    Recipe(
        "snappy",
        Part.TUNED,
        packages="snappy",
        sources="snappy.cc snappy-sinksource.cc snappy-stubs-internal.cc $drivers/snappy.cpp",
        flags="-I. -Ibuild -DHAVE_CONFIG_H",
        preparation=(
            "cmake -B build -DSNAPPY_BUILD_TESTS=OFF -DSNAPPY_BUILD_BENCHMARKS=OFF",
            _mix(snappy="."),
        ),
        workload=("$program 100 < $source/mixed",),
        in_training=(_OTHER_MIX,),
    ),
    Recipe(
        "xz",
        Part.ASIDE,
        packages="xz-utils snappy",
        sources="src/liblzma/*/*.c src/xz/*.c src/common/tuklib_*.c",
        without="src/liblzma/*/*_tablegen.c src/liblzma/*/*_small.c src/liblzma/*/*_mt.c",
        # With that macro it leaves out the table that it needs without CLMUL.
        flags="-DHAVE_CONFIG_H -U__PCLMUL__ -I. -Isrc/common "
        + " ".join(
            f"-Isrc/liblzma/{folder}"
            for folder in "api check common delta lz lzma rangecoder simple".split()
        ),
        preparation=(
            "./configure --disable-threads --disable-assembler --disable-clmul-crc --disable-nls",
            "rm src/liblzma/common/outqueue.c",
            _mix(),
        ),
        workload=(
            "$program -1 < $source/mixed > 1.xz",
            "$program -4 < $source/mixed > 4.xz",
            "$program -t 1.xz 4.xz",
        ),
        self_test=SelfTest(
            """$program -t $source/tests/files/good-*.xz
            for file in $source/tests/files/bad-*.xz; do
                if $program -t $file; then exit 1; fi
            done"""
        ),
        in_training=(_OTHER_MIX,),
    ),
    Recipe(
        "zlib",
        Part.TUNED,
        packages="zlib snappy",
        sources="*.c",
        main="test/minigzip.c",
        flags="-I. -DHAVE_UNISTD_H",
        preparation=(_mix(copies=2),),
        workload=(
            *(f"$program -{level} < $source/mixed > {level}.gz" for level in (1, 6, 9)),
            *[f"$program -d < {level}.gz > /dev/null" for level in (1, 6)] * 4,
            "$program -d < 6.gz > mixed",
        ),
        self_test=SelfTest("$program", main="test/example.c"),
        in_training=(_OTHER_MIX,),
    ),
    Recipe(
        "zstd",
        Part.ASIDE,
        packages="libzstd snappy",
        sources="lib/common/*.c lib/compress/*.c lib/decompress/*.c",
        main="programs/fileio*.c programs/timefn.c programs/util.c programs/zstdcli.c",
        flags="-Ilib -Ilib/common -Ilib/compress -Ilib/dictBuilder -Iprograms"
        " -DZSTD_DISABLE_ASM -DZSTD_NOBENCH -DZSTD_NODICT -DZSTD_NOTRACE",
        preparation=(_mix(),),
        workload=(
            *(f"$program -q -{level} $source/mixed -o {level}.zst" for level in (1, 3, 7, 12, 16)),
            *["$program -q -t 1.zst 3.zst 7.zst 12.zst 16.zst"] * 5,
        ),
        self_test=SelfTest(
            "$program -s1 -t1 -i200 --no-big-tests",
            main="tests/fuzzer.c lib/dictBuilder/*.c programs/datagen.c programs/timefn.c"
            " programs/util.c",
        ),
        in_training=(_OTHER_MIX,),
    ),
]
