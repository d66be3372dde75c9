// A hot virtual call with one usual target, a rare path, and a function that never runs.

#include <cstdio>
#include <cstdlib>

struct Shape {
  virtual long Area(long scale) const = 0;
};
struct Square : Shape {
  long Area(long scale) const override { return scale * scale; }
};
struct Line : Shape {
  long Area(long scale) const override { return scale; }
};

__attribute__((noinline)) void Dump(const long *values, long count) {
  for (long i = 0; i < count; ++i)
    std::printf("%ld\n", values[i]);
}

__attribute__((noinline)) long Total(const Shape *const *shapes, long count) {
  long sum = 0;
  for (long i = 0; i < count; ++i)
    sum += shapes[i % 64 == 0]->Area(i % 5);
  return sum;
}

int main(int argc, char **) {
  static const Square square;
  static const Line line;
  const Shape *shapes[] = {&square, &line};
  long sum = Total(shapes, 100000 * argc);
  if (sum < 0)
    Dump(&sum, argc);
  std::printf("area %ld\n", sum);
}
