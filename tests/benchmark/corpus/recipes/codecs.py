"""Codecs of images, sound and video, all without their assembly and their SIMD intrinsics."""

from tests.benchmark.corpus.inputs import IMAGE_HEIGHT, IMAGE_WIDTH
from tests.benchmark.corpus.recipe import EXACT_FLOATS, Part, Recipe, SelfTest

RECIPES = [
    Recipe(
        "flac",
        Part.TUNED,
        packages="flac",
        sources="src/libFLAC/*.c src/share/g*/*.c src/share/replaygain*/*.c"
        " src/share/utf8/utf8.c src/share/utf8/iconvert.c",
        main="src/flac/[a-fl-z]*.c",
        without="src/libFLAC/ogg_*.c src/libFLAC/*_intrin_*.c",
        flags=f"-DHAVE_CONFIG_H -I. -Iinclude -Isrc/libFLAC/include {EXACT_FLOATS}",
        preparation=(
            "./configure --disable-asm-optimizations --disable-ogg --disable-cpplibs",
            # This part of the self-test fails for root, who can write to read-only files.
            "sed -i 's/!test_metadata()/0/' src/test_libFLAC/main.c",
        ),
        workload=(
            *(f"$program -s -f -{level} $inputs/music.wav -o {level}.flac" for level in (2, 5, 8)),
            "$program -s -t 2.flac 5.flac 8.flac",
        )
        * 2,
        self_test=SelfTest("$program", main="src/test_libFLAC/*.c src/test_libs_common/*.c"),
    ),
    Recipe(
        "giflib",
        Part.ASIDE,
        packages="giflib",
        sources="?gif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c quantize.c"
        " gif2rgb.c getarg.c qprintf.c",
        workload=(
            f"$program -1 -s {IMAGE_WIDTH} {IMAGE_HEIGHT} < $inputs/image.rgb > image.gif",
            "$program -1 -o image.rgb image.gif",
        )
        * 4,
        self_test=SelfTest(
            """for name in gifgrid porsche treescap x-trans; do
                $program -1 -o $name.rgb $source/pic/$name.gif
                cmp $name.rgb $source/tests/$name.rgb
            done"""
        ),
    ),
    Recipe(
        "lame",
        Part.ASIDE,
        packages="lame",
        sources="libmp3lame/*.c mpglib/*.c frontend/*.c",
        without="frontend/amiga_mpega.c frontend/g[pt]*.c frontend/mp3*.c frontend/rtp.c",
        flags=f"-DHAVE_CONFIG_H -I. -Iinclude -Ilibmp3lame -Impglib {EXACT_FLOATS}",
        preparation=("./configure", r"sed -i '/HAVE_XMMINTRIN_H\|HAVE_TERMCAP/d' config.h"),
        workload=(
            "$program --quiet -b 128 $inputs/music.wav constant.mp3",
            "$program --quiet -V 2 $inputs/music.wav variable.mp3",
            "$program --quiet --decode variable.mp3 music.wav",
        ),
    ),
    Recipe(
        "libjpeg-turbo",
        Part.TUNED,
        packages="libjpeg-turbo",
        sources="j*.c rdbmp.c rdppm.c wrbmp.c wrppm.c tjutil.c transupp.c turbojpeg.c",
        main="tjexample.c",
        without="j?colext.c jd*565.c jdmrgext.c jcstest.c jpegtran.c jstdhuff.c",
        flags="-I. -Ibuild -DBMP_SUPPORTED -DPPM_SUPPORTED",
        preparation=("cmake -B build -DWITH_SIMD=OFF",),
        workload=(
            "$program $inputs/image.ppm fine.jpg -q 95 -subsamp 444",
            "$program $inputs/image.ppm coarse.jpg -q 75 -subsamp 420 -fastdct",
            "$program fine.jpg half.jpg -scale 1/2 -q 90",
            "$program fine.jpg turned.jpg -rot90",
            "$program coarse.jpg again.jpg -q 80",
        )
        * 2,
        self_test=SelfTest("$program", main="tjunittest.c md5/md5.c md5/md5hl.c"),
    ),
    Recipe(
        "libpng",
        Part.TUNED,
        packages="libpng1.6 zlib",
        sources="png.c png[egmprsw]*.c pngtrans.c zlib/*.c",
        main="$drivers/libpng.c",
        flags="-I. -Izlib -DHAVE_UNISTD_H",
        preparation=("cp scripts/pnglibconf.h.prebuilt pnglibconf.h",),
        workload=(f"$program {IMAGE_WIDTH} {IMAGE_HEIGHT} < $inputs/image.rgb",) * 2,
        self_test=SelfTest("$program $source/pngtest.png", main="pngtest.c"),
    ),
    Recipe(
        "libvorbis",
        Part.TUNED,
        packages="libvorbis libogg",
        sources="lib/*.c libogg/src/*.c",
        main="examples/encoder_example.c",
        without="lib/barkmel.c lib/psytune.c lib/tone.c lib/vorbisfile.c",
        flags=f"-Iinclude -Ilib -Ilibogg/include -Ibuild/include {EXACT_FLOATS}",
        preparation=(
            "cmake -S libogg -B build",
            # The example draws the stream's serial number from the clock.
            "sed -i 's/time(NULL)/1/' examples/encoder_example.c",
        ),
        workload=("$program < $inputs/music.wav > music.ogg",) * 2,
        self_test=SelfTest("$program", main="test/*.c"),
    ),
    Recipe(
        "x264",
        Part.TUNED,
        packages="x264",
        sources="x264.c autocomplete.c common/*.c encoder/*.c filters/**/*.c input/*.c output/*.c",
        without="common/opencl.c common/*thread*.c encoder/rdo.c encoder/slicetype*.c"
        " input/avs.c input/ffms.c input/lavf.c input/thread.c output/mp4*.c",
        flags=f"-I. -D_GNU_SOURCE -DBIT_DEPTH=8 -DHIGH_BIT_DEPTH=0 {EXACT_FLOATS}",
        preparation=(
            "./configure --bit-depth=8 --disable-asm --disable-thread --disable-opencl"
            " --disable-avs --disable-swscale --disable-lavf --disable-ffms --disable-gpac"
            " --disable-lsmash",
        ),
        workload=("$program --quiet --no-progress -o video.264 $inputs/video.y4m",),
        varying=r"[\d.]+ fps",
    ),
]
