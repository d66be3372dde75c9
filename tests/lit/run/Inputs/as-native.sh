# as-native.sh SOURCE PREFIX [COMPILER FLAGS]
set -euo pipefail
source=$1 prefix=$2
shift 2
compiler=(clang -w "$@")
[[ $source == *.cpp ]] && compiler=(clang++ -w -std=c++20 "$@")

record() { "$@" && echo "status 0" || echo "status $?"; }

"${compiler[@]}" "$source" -fuse-ld=lld -lm -o "$prefix"
record timeout 20 "$prefix" > "$prefix.expected"
# A comparison of nothing with nothing would prove nothing.
(($(wc -l < "$prefix.expected") > 1))

"${compiler[@]}" -O2 -Xclang -disable-llvm-passes -emit-llvm -c "$source" -o "$prefix.bc"
for flags in "-O0" "-O3 --shuffle=1"; do
  record jlm-opt --strict $flags --run "$prefix.bc" | diff "$prefix.expected" -
done
"${compiler[@]}" -O2 -emit-llvm -c "$source" -o "$prefix.bc"
record jlm-opt --strict --run "$prefix.bc" | diff "$prefix.expected" -
