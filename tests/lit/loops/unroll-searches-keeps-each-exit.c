// RUN: %cc %s -o %t.ll
// RUN: %jlm -O2 --remarks %t.ll -o %t.out.ll 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: FileCheck %s < %t.out.ll
// RUN: %link -o %t < %t.out.ll
// RUN: %run %t
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noinline))

static const struct Entry {
  const char *name;
  int value;
} Table[] = {{"d", 1}, {"w", 2}, {"alnum", 5}, {"alpha", 9}};

// REMARK-DAG: in by_index: unrolled a search
// CHECK-LABEL: define {{.*}} @by_index
// CHECK-NOT: call {{.*}} @strlen
APART int by_index(const char *name, size_t length) {
  for (int i = 0; i < 4; i++)
    if (strlen(Table[i].name) == length && memcmp(name, Table[i].name, length) == 0)
      return Table[i].value;
  return -1;
}

// REMARK-DAG: in by_pointer: unrolled a search
// CHECK-LABEL: define {{.*}} @by_pointer
// CHECK-NOT: call {{.*}} @strlen
APART int by_pointer(const char *name, size_t length) {
  for (const struct Entry *entry = Table; entry != Table + 4; entry++)
    if (strlen(entry->name) == length && memcmp(name, entry->name, length) == 0)
      return entry->value;
  return -1;
}

// One counter starts at an unknown value, and both are used after the loop.
// REMARK-DAG: in copy_word: unrolled a search
// CHECK-LABEL: define {{.*}} @copy_word
APART long copy_word(char *to, const char *from, long weight) {
  int i = 0;
  for (; i < 5 && from[i] != ' '; i++, weight += 10)
    to[i] = from[i];
  return weight + i;
}

// REMARK-DAG: in told_not_to: did not unroll a search: a pragma forbids it
APART int told_not_to(const int *values) {
#pragma nounroll
  for (int i = 0; i < 4; i++)
    if (values[i] < 0)
      return i;
  return -1;
}

// REMARK-DAG: in told_fewer: did not unroll a search: a pragma asks for fewer copies
APART int told_fewer(const int *values) {
#pragma unroll 2
  for (int i = 0; i < 4; i++)
    if (values[i] < 0)
      return i;
  return -1;
}

// REMARK-DAG: in told_to: unrolled a search
APART int told_to(const int *values) {
#pragma unroll
  for (int i = 0; i < 20; i++)
    if (values[i] < 0)
      return i;
  return -1;
}

// REMARK-DAG: in too_large: did not unroll a search: it would grow too large
APART int too_large(volatile int *values) {
  for (int i = 0; i < 16; i++) {
    values[i] = values[0] * values[1] * values[2] * values[3] * values[4] * values[5] * values[6] *
                values[7] * values[8];
    if (values[i] < 0)
      return i;
  }
  return -1;
}

static void require(int holds) {
  if (!holds)
    abort();
}

int main(void) {
  static const char *volatile names[] = {"d", "w", "alnum", "alpha", "x", "alphx", ""};
  for (int i = 0; i < 7; i++) {
    const int expected = i < 4 ? Table[i].value : -1;
    require(by_index(names[i], strlen(names[i])) == expected);
    require(by_pointer(names[i], strlen(names[i])) == expected);
  }
  for (volatile int space = 0; space < 7; space++) {
    char from[] = "abcdefg", to[8] = {0};
    from[space] = ' ';
    const int length = space < 5 ? space : 5;
    require(copy_word(to, from, 100 * space) == 100 * space + 11 * length);
    require(strlen(to) == (size_t)length && memcmp(to, from, length) == 0);
  }
}
