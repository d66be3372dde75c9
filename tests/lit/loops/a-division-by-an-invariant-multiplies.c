// RUN: %cc %s | %jlm -O2 --remarks -o %t.bc 2>&1 | grep 'through a multiplication' | count 8
// RUN: %link < %t.bc -o %t && %run %t | FileCheck %s
// CHECK: 0 wrong

#include <stdint.h>
#include <stdio.h>

enum { Count = 300 };
static uint64_t samples[Count];
static int wrong;

#define DEFINE_TEST(T, least)                                                                      \
  __attribute__((noinline)) void divide_##T(T *quotients, T *rests, const T *x, T d, int n) {      \
    for (int i = 0; i < n; i++) {                                                                  \
      const T value = x[i];                                                                        \
      quotients[i] = value / d;                                                                    \
      rests[i] = value % d;                                                                        \
    }                                                                                              \
  }                                                                                                \
  __attribute__((optnone)) static void check_##T(void) {                                           \
    T x[Count], quotients[Count], rests[Count];                                                    \
    divide_##T(quotients, rests, x, 0, 0);                                                         \
    for (int j = 0; j < Count; j++) {                                                              \
      const T d = (T)samples[j] ? (T)samples[j] : 1;                                               \
      for (int i = 0; i < Count; i++)                                                              \
        x[i] = d == (T) - 1 && (T)samples[i] == least ? 0 : samples[i];                            \
      divide_##T(quotients, rests, x, d, Count);                                                   \
      for (int i = 0; i < Count; i++)                                                              \
        wrong += quotients[i] != x[i] / d || rests[i] != x[i] % d;                                 \
    }                                                                                              \
  }
DEFINE_TEST(uint32_t, 0)
DEFINE_TEST(int32_t, INT32_MIN)
DEFINE_TEST(uint64_t, 0)
DEFINE_TEST(int64_t, INT64_MIN)

int main(void) {
  // Around each power of two, on both sides of 0, and then anything.
  for (int i = 0; i < 256; i++) {
    const uint64_t power = (uint64_t)1 << i / 4;
    samples[i] = i % 4 == 3 ? -power : power + i % 4 - 1;
  }
  for (int i = 256; i < Count; i++)
    samples[i] = samples[i - 1] * 6364136223846793005U + 1442695040888963407U;
  check_uint32_t();
  check_int32_t();
  check_uint64_t();
  check_int64_t();
  printf("%d wrong\n", wrong);
}
