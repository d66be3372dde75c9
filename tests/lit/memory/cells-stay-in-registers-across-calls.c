// RUN: %cc %s | %jlm -O2 --internalize - | FileCheck %s
#include <stdio.h>
#include <stdlib.h>

static int *sum, *calls;
static unsigned owned = 7;

__attribute__((noinline)) static int step(int i) {
  return i + ++*calls;
}

// CHECK-NOT: @owned =
// CHECK-LABEL: define {{.*}}@main(
// CHECK: call {{.*}}@step
// CHECK-NOT: {{load|store}}
// CHECK: br i1
int main(int argc, char **argv) {
  sum = calloc(argc, sizeof *sum);
  calls = calloc(argc, sizeof *calls);
  for (int i = 0; i < argc; i++) {
    *sum += step(i);
    owned *= 5;
  }
  printf("%d %u\n", *sum, owned);
}
