// Functions whose graphs the tests of the viewer know. These lines stay text: </script> <b id="x">
extern "C" {
void use(int);

int overwrite(int *p, int x) {
  *p = 1;
  *p = 2;
  return x + 0;
}

int routed(int far, int n) {
  int total = 0;
  do {
    if (n & 1) {
      use(n);
      total += far * n;
    }
  } while (--n);
  return total;
}

static int helper(int x) {
  return x ^ 77;
}

int caller(int x) {
  return helper(x) - 5;
}

#define CASE(n)                                                                                    \
  case n: use(x *(n)); break;
#define FIVE(n) CASE(n) CASE(n + 1) CASE(n + 2) CASE(n + 3) CASE(n + 4)
#define TEN(n) FIVE(n * 10) FIVE(n * 10 + 5)

void dispatch(int operation, int x) {
  switch (operation) { TEN(1) TEN(2) TEN(3) TEN(4) TEN(5) TEN(6) default : use(x / 12345); }
}
}

namespace geometry {
int area(int width, int height) {
  return width * height;
}
} // namespace geometry
