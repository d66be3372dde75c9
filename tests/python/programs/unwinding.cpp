// Exceptions, virtual calls and vectors, for the random calls.

using Lanes = int __attribute__((vector_size(16)));

struct Shape {
  virtual int Area() const { return 0; }
  int *uses;
  ~Shape() { ++*uses; }
};

static int square(int x) {
  if (x > 1000)
    throw x;
  return x * x;
}

extern "C" int measure(const Shape *other, int *uses, int n) {
  Shape own;
  own.uses = uses;
  int sum = 0;
  for (int i = 0; i < n; ++i) {
    try {
      sum += square(i) + own.Area() + other->Area();
    } catch (int large) {
      sum -= large;
    }
  }
  return sum;
}

extern "C" int spread(int x) {
  const Lanes lanes = {x, x + 1, x + 2, 3};
  return __builtin_shufflevector(lanes, lanes * 2, 7, 0, 5, 2)[x & 3];
}
