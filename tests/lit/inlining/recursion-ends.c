// RUN: %cc %s | %jlm -O1 --shuffle=1 | %link -o %t
// RUN: %run %t
#define INLINE static inline __attribute__((always_inline))
INLINE int is_odd(int n);
INLINE int is_even(int n) {
  return n == 0 || is_odd(n - 1);
}
INLINE int is_odd(int n) {
  return n != 0 && is_even(n - 1);
}
INLINE int factorial(int n) {
  return n ? n * factorial(n - 1) : 1;
}

int main(void) {
  return !(is_even(10) && is_odd(7) && factorial(5) == 120);
}
