// Each function writes its local through a pointer that took a detour.
// RUN: %cc %s -o %t.ll
// RUN: %jlm --passes=promote-locals,points-to,normalize %t.ll | %link -o %t
// RUN: %run %t
// RUN: %jlm -O2 %t.ll | %link -o %t
// RUN: %run %t
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#define KEPT __attribute__((noinline)) static

struct Pair {
  int *target;
  long unused;
};
struct Large {
  int *target;
  long unused[4];
};

KEPT int *through_result(int *p) {
  return p;
}
KEPT int *through_integer(int *p) {
  return (int *)((uintptr_t)p + 0);
}
KEPT int *through_bytes(int *p) {
  int *copy;
  for (unsigned i = 0; i < sizeof p; ++i)
    ((char *)&copy)[i] = ((char *)&p)[i];
  return copy;
}
KEPT int *through_memcpy(int *p) {
  int *copy;
  memcpy(&copy, &p, sizeof p);
  return copy;
}
KEPT struct Pair through_aggregate(int *p) {
  return (struct Pair){p};
}
KEPT int *through_copy(struct Large large) {
  return large.target;
}
KEPT int *through_varargs(int count, ...) {
  va_list list;
  va_start(list, count);
  int *p = va_arg(list, int *);
  va_end(list);
  return p;
}
KEPT int *through_atomic(int *p) {
  static int *slot;
  __atomic_store_n(&slot, p, __ATOMIC_RELAXED);
  return slot;
}
KEPT int *through_indirect_call(int *p) {
  return p;
}
int *(*volatile indirect)(int *) = through_indirect_call;

#define EXPECT_WRITE(pointer)                                                                      \
  {                                                                                                \
    int local;                                                                                     \
    int *detour = pointer;                                                                         \
    local = 1;                                                                                     \
    *detour = 2;                                                                                   \
    if (local != 2)                                                                                \
      return __LINE__;                                                                             \
  }

int main(void) {
  EXPECT_WRITE(through_result(&local))
  EXPECT_WRITE(through_integer(&local))
  EXPECT_WRITE(through_bytes(&local))
  EXPECT_WRITE(through_memcpy(&local))
  EXPECT_WRITE(through_aggregate(&local).target)
  EXPECT_WRITE(through_copy((struct Large){&local}))
  EXPECT_WRITE(through_varargs(1, &local))
  EXPECT_WRITE(through_atomic(&local))
  EXPECT_WRITE(indirect(&local))
}
