// RUN: %cc %s | %jlm -O2 - | FileCheck %s --implicit-check-not=@llvm.memset --implicit-check-not=@llvm.memcpy
// CHECK: define
void bytes_differ(int *row, long n) {
  for (long i = 0; i < n; ++i)
    row[i] = 1;
}

void has_gaps(int *row, long n) {
  for (long i = 0; i < n; ++i)
    row[2 * i] = 0;
}

void may_overlap(int *target, const int *source, long n) {
  for (long i = 0; i < n; ++i)
    target[i] = source[i];
}

void is_volatile(volatile int *row, long n) {
  for (long i = 0; i < n; ++i)
    row[i] = 0;
}

void may_exit(void);

void has_a_call(int *row, long n) {
  for (long i = 0; i < n; ++i) {
    row[i] = 0;
    may_exit();
  }
}

__attribute__((no_builtin("memset"))) void has_no_library(int *row, long n) {
  for (long i = 0; i < n; ++i)
    row[i] = 0;
}

void *memset(void *target, int byte, __SIZE_TYPE__ n) {
  for (__SIZE_TYPE__ i = 0; i < n; ++i)
    ((char *)target)[i] = byte;
  return target;
}
