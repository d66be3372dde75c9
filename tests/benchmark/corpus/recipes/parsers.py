"""Parsers, and matchers of regular expressions."""

from tests.benchmark.corpus.recipe import Part, Recipe, SelfTest

_LARGE_XML = "testdata/largefiles"

RECIPES = [
    Recipe(
        "cmark",
        Part.ASIDE,
        packages="cmark",
        sources="src/*.c",
        flags="-Ibuild/src -DCMARK_STATIC_DEFINE",
        preparation=("cmake -B build", "for _ in $(seq 5); do cat test/spec.txt; done > large.md"),
        workload=tuple(
            f"$program --smart --to {language} $source/large.md > large.{language}"
            for language in ("html", "commonmark", "latex")
        )
        * 6,
        self_test=SelfTest(
            "python3 $source/test/spec_tests.py --spec $source/test/spec.txt --program $program"
        ),
        in_training=(("large.md", "bench/samples/*.md $source/README.md"),),
    ),
    Recipe(
        "expat",
        Part.TUNED,
        packages="expat",
        sources="expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c",
        main="expat/xmlwf/codepage.c expat/xmlwf/unixfilemap.c expat/xmlwf/xml[fw]*.c",
        flags="-Ibuild -Iexpat/lib",
        preparation=(
            "cmake -S expat -B build",
            # Debian's patches test the value of this macro.
            "sed -i 's/define XML_DTD$/& 1/' build/expat_config.h",
        ),
        workload=(
            f"$program -n -r $source/{_LARGE_XML}/*.xml $source/{_LARGE_XML}/*.rdf",
            f"$program -d . $source/{_LARGE_XML}/nes96.xml",
        ),
        self_test=SelfTest("$program", main="expat/tests/*.c"),
        in_training=(
            (f"$source/{_LARGE_XML}/*.xml $source/{_LARGE_XML}/*.rdf", "$inputs/records.xml"),
            (f"$source/{_LARGE_XML}/nes96.xml", "$inputs/records.xml"),
        ),
    ),
    Recipe(
        "libyaml",
        Part.TUNED,
        packages="libyaml",
        sources="src/*.c",
        main="tests/example-reformatter.c",
        flags="-Iinclude -Ibuild/include -DHAVE_CONFIG_H",
        preparation=("cmake -B build",),
        workload=("$program < $inputs/records.yaml > records.yaml",) * 4,
        self_test=SelfTest("$program", main="tests/test-reader.c"),
    ),
    Recipe(
        "pcre2",
        Part.ASIDE,
        packages="pcre2",
        sources="src/pcre2_*.c",
        main="src/pcre2grep.c",
        without="src/pcre2_dftables.c src/pcre2_fuzzsupport.c src/pcre2_jit_[mt]*.c"
        " src/pcre2_printint.c src/pcre2_ucptables.c",
        flags="-Isrc -DHAVE_CONFIG_H -DPCRE2_CODE_UNIT_WIDTH=8",
        preparation=("./configure", "cp src/pcre2_chartables.c.dist src/pcre2_chartables.c"),
        workload=(
            r"$program -c '\b(\w+)\s+\1\b' $inputs/prose.txt",
            r"$program -c -i -u '\b[a-m]\w*(?:st|nd)\b.*?\d{3}' $inputs/prose.txt",
            r"$program -o '(?:[aeiou]+[^aeiou ]){4}(?=,)' $inputs/prose.txt",
        )
        * 3,
        self_test=SelfTest(
            "ln -s $program pcre2test; srcdir=$source $source/RunTest",
            main="src/pcre2test.c src/pcre2posix.c",
        ),
    ),
    Recipe(
        "pugixml",
        Part.TUNED,
        packages="pugixml expat",
        sources="src/pugixml.cpp",
        main="$drivers/pugixml.cpp",
        flags="-Isrc",
        workload=(f"$program 50 < $source/expat/{_LARGE_XML}/nes96.xml",),
        self_test=SelfTest("ln -s $source/tests; $program", main="tests/[amtw]*.cpp"),
        in_training=((f"50 < $source/expat/{_LARGE_XML}/nes96.xml", "5 < $inputs/records.xml"),),
    ),
    Recipe(
        "re2",
        Part.ASIDE,
        packages="re2 unicode-data",
        sources="re2/*.cc util/rune.cc util/strutil.cc",
        main="$drivers/re2.cpp",
        without="re2/filtered_re2.cc re2/prefilter*.cc re2/set.cc",
        flags="-I.",
        preparation=(
            "python3 -m zipfile -e unicode-data/UCD.zip unicode-data",
            "sed -i 's/from six.moves //; s|/usr/share/unicode|unicode-data|' re2/unicode.py",
            "perl re2/make_perl_groups.pl > re2/perl_groups.cc",
            "python3 re2/make_unicode_casefold.py > re2/unicode_casefold.cc",
            "python3 re2/make_unicode_groups.py > re2/unicode_groups.cc",
        ),
        workload=("$program < $inputs/prose.txt",) * 4,
        self_test=SelfTest(
            "$program",
            main="util/test.cc re2/testing/dump.cc re2/testing/re2*_test.cc"
            " re2/testing/compile_test.cc re2/testing/parse_test.cc re2/testing/simplify_test.cc",
        ),
    ),
    Recipe(
        "rust-segmentation",
        Part.TUNED,
        packages="rust-unicode-segmentation",
        sources="src/lib.rs",
        main="$drivers/segmentation.rs",
        workload=("$program < $inputs/prose.txt",) * 2,
    ),
    Recipe(
        "yajl",
        Part.TUNED,
        packages="yajl",
        sources="src/*.c",
        main="reformatter/json_reformat.c",
        flags="-Ibuild/yajl-2.1.0/include",
        preparation=("cmake -B build",),
        workload=("$program -m < $inputs/records.json > records.json",) * 16,
        self_test=SelfTest(
            "cp -r $source/test/parsing/cases .; $source/test/parsing/run_tests.sh $program",
            main="test/parsing/yajl_test.c",
        ),
    ),
]
