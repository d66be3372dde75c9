// RUN: for target in aarch64-linux-gnu i686-linux-gnu powerpc64-linux-gnu; do \
// RUN:   %cxx --target=$target %s | %jlm -O1 --shuffle=1 | llc -o /dev/null || exit; done
struct Guard {
  ~Guard();
};
struct Pair {
  long double weight;
  int bits : 5;
};
Pair combine(Pair, int);

Pair fold(Pair pair, int count, ...) {
  Guard guard;
  __builtin_va_list list;
  __builtin_va_start(list, count);
  while (count-- && pair.bits)
    pair = combine(pair, __builtin_va_arg(list, int));
  __builtin_va_end(list);
  return pair;
}
