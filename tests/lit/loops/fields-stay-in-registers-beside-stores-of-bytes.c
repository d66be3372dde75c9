// RUN: %cc %s | %jlm -O2 --remarks -o %t.bc 2>&1 | grep 'stores miss' | FileCheck %s --implicit-check-not=:
// RUN: %link < %t.bc -o %t && %run %t > %t.actual
// RUN: clang -w %s -o %t && %run %t | diff - %t.actual

#include <stdio.h>

struct Cipher {
  unsigned char *out;
  const unsigned char *table;
  unsigned count, key;
};

// CHECK: {{.*}}encode{{.*}}
__attribute__((noinline)) void encode(struct Cipher *c) {
  for (size_t i = 0; i < c->count; i++)
    c->out[i] = c->table[i * i % 7] ^ c->key;
}

// Before the loop, the divisor may be 0.
__attribute__((noinline)) int fill(char *out, const int *divisor, const int *extra, int n) {
  int i = 0;
  do
    out[i] = 1;
  while (++i < n / *divisor + *extra);
  return i;
}

int main(void) {
  static const unsigned char table[] = {12, 0, 0, 0, 0, 1, 0};
  unsigned char apart[40] = {0};
  struct Cipher plain = {apart, table, 40, 3};
  encode(&plain);
  printf("%d %d\n", apart[1], apart[39]);

  // These write over the count and the key.
  for (int start = 0; start <= 4; start += 4) {
    struct {
      struct Cipher c;
      unsigned char rest[40];
    } s = {{0, table, 30, 0}};
    s.c.out = (unsigned char *)&s.c.count + start;
    encode(&s.c);
    printf("%u %u %d %d\n", s.c.count, s.c.key, s.rest[3], s.rest[20]);
  }

  int words[8] = {0};
  printf("%d\n", fill((char *)words, words, words + 7, 20));
}
