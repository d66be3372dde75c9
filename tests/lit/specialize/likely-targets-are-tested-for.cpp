// RUN: %cxx %s | %jlm -O3 > %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: %link -o %t < %t.ll && %run %t | FileCheck %s --check-prefix=OUTPUT
// OUTPUT: 25 -6 6

#include <cstdio>
#include <cstdlib>

struct Shape {
  virtual long area(short scale) const = 0;
};
struct Square : Shape {
  long area(short scale) const override { return scale * scale; }
};
struct Strip : Shape {
  long area(short scale) const override { return scale + 4; }
};

extern "C" {

// CHECK-LABEL: define {{.*}} @total_area(
// CHECK-DAG: icmp eq ptr %{{.*}}, @_ZNK6Square4areaEs
// CHECK-DAG: icmp eq ptr %{{.*}}, @_ZNK5Strip4areaEs
// CHECK-DAG: call noundef i64 %
[[gnu::noinline]] long total_area(const Shape *const *shapes, int count, short scale) {
  long total = 0;
  for (int i = 0; i < count; ++i)
    total += shapes[i]->area(scale);
  return total;
}

static int negate(int x) {
  return -x;
}

// The guess is wrong for `abs`, which then takes the general call.
[[gnu::noinline]] int sum(int (*function)(int), int from) {
  int total = 0;
  for (int i = from; i <= 0; ++i)
    total += function(i);
  return total;
}
}

int main(int argc, char **) {
  const Square square;
  const Strip strip;
  const Shape *const shapes[] = {&square, &strip, &square};
  int (*volatile other)(int) = abs;
  std::printf("%ld %d %d\n", total_area(shapes, argc + 2, argc + 2),
              -sum(argc > 5 ? abs : negate, -3 * argc), sum(other, -3));
}
