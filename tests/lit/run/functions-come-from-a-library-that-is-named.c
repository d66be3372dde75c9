// RUN: clang -DLIBRARY -shared -fPIC -fuse-ld=lld %s -o "%t shared.so"
// RUN: %cc %s | %jlm --run --dlopen "%t shared.so" | FileCheck %s

// A struct on the stack, a short negative integer and a struct result, there and back.
// CHECK: -7 4.5

struct Large {
  long numbers[5];
};
struct Pair {
  long count;
  double weight;
};
typedef struct Pair Function(struct Large, signed char, float);

#ifdef LIBRARY
struct Pair relay(Function *back, struct Large large, signed char step, float weight) {
  large.numbers[4] += step;
  return back(large, step, weight * 3);
}
#else
struct Pair relay(Function *, struct Large, signed char, float);
int printf(const char *, ...);

static struct Pair answer(struct Large large, signed char step, float weight) {
  return (struct Pair){large.numbers[4] + step, weight};
}

int main(void) {
  const struct Pair pair = relay(answer, (struct Large){{1, 2, 3, 4, 5}}, -6, 1.5f);
  printf("%ld %g\n", pair.count, pair.weight);
}
#endif
