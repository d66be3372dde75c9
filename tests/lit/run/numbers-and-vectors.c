// RUN: %as-native %s %t -fno-math-errno

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

typedef int Ints __attribute__((vector_size(16)));
typedef float Floats __attribute__((ext_vector_type(4)));
typedef unsigned char Bytes __attribute__((vector_size(16)));
typedef _Bool Mask __attribute__((ext_vector_type(8)));

struct Bits {
  int low : 3;
  unsigned high : 21;
};

int main(int argc, char **argv) {
  Ints a = {argc, -2, 300, 4};
  const Ints b = __builtin_shufflevector(a, a * a, 7, 2, 5, 0);
  a[argc + 1] = 9;
  const Floats f = __builtin_convertvector(a / (b | 1), Floats) * 0.5f + 1;
  printf("%d %d %g %d %d\n", (a < b)[argc], __builtin_reduce_add(__builtin_elementwise_max(a, b)),
         f.w + f.x, ((Bytes)b)[5], __builtin_reduce_min(a));
  const Mask mask = {1, 0, 0, argc, 0, 0, argc > 0};
  printf("%d\n", *(unsigned char *)&mask);

  const unsigned __int128 wide = ((unsigned __int128)argc << 100) / 1000003;
  const _BitInt(37) odd = (_BitInt(37)) - argc * 99999999;
  printf("%lx %lx %ld %g\n", (long)(wide >> 64), (long)wide, (long)(odd >> 3), (double)wide);

  int sum;
  const unsigned word = 0x1234u * argc;
  printf("%d %x %x %d %d %x\n", __builtin_add_overflow(argc, 0x7fffffff, &sum),
         __builtin_bswap32(word), __builtin_rotateleft32(word, 24), __builtin_clz(word),
         __builtin_popcount(word), __builtin_bitreverse32(word));

  const double x = argc * -2.5;
  const long double third = x / 3.0L;
  int exponent;
  double whole;
  printf("%g %g %ld %g %g %d %.20Lg\n", floor(x), copysign(round(x), 1), lrint(x), fmin(x, NAN),
         fma(x, x, 1), isnormal(x), third);
  printf("%g %g ", frexp(x, &exponent), modf(x, &whole));
  printf("%d %g %g %g %g\n", exponent, whole, ldexp(x, 3), cos(x),
         (double)((_Float16)x * (_Float16)0.1));

  struct Bits bits = {0};
  bits.low = -argc;
  bits.high = 1 << 20;
  atomic_int counter = 5;
  int expected = 7;
  atomic_fetch_add(&counter, 2);
  const int swapped = atomic_compare_exchange_strong(&counter, &expected, 1);
  printf("%d %u %d %d\n", bits.low, bits.high, swapped, atomic_load(&counter));
}
