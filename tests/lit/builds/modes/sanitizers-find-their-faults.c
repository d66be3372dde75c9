// These reserve more address space than a cap would allow.
// RUN: jlc -O2 -fsanitize=address %s -o %t && timeout 20 %t
// RUN: not timeout 20 %t heap 2>&1 | grep heap-use-after-free
// RUN: not timeout 20 %t scope 2>&1 | grep stack-use-after-scope
// RUN: jlc -O2 -fsanitize=undefined -fno-sanitize-recover=all %s -o %t && timeout 20 %t
// RUN: not timeout 20 %t integer 2>&1 | grep 'signed integer overflow'

// RUN: jlc -O2 -fsanitize=thread -S -emit-llvm %s -o - | grep 'call.*@__tsan_write'
// RUN: jlc -O2 -fsanitize=memory -S -emit-llvm %s -o - | grep 'call.*@__msan_warning'
// RUN: jlc -O2 -fsanitize=fuzzer-no-link -S -emit-llvm %s -o - | grep 'call.*@__sanitizer_cov_trace'
#include <limits.h>
#include <stdlib.h>

int *volatile pointer;

int main(int argc, char **argv) {
  const char fault = argc > 1 ? argv[1][0] : 0;
  if (fault == 'i')
    return INT_MAX + argc;
  if (fault == 'h') {
    pointer = malloc(sizeof(int));
    free(pointer);
  }
  if (fault == 's') {
    int local = 0;
    pointer = &local;
  }
  return fault ? *pointer : 0;
}
