// Inlined, the buffer would be in each of the 10,000 frames.
// RUN: %cc %s | %jlm -O2 - | %link -o %t
// RUN: %run %t | FileCheck %s
// CHECK: 10000
#include <stdio.h>

static void report(int depth) {
  char line[4096];
  snprintf(line, sizeof line, "%d", depth);
  puts(line);
}

volatile int last;

void descend(int depth) {
  if (depth == 10000)
    report(depth);
  else
    descend(depth + 1);
  last = depth;
}

int main(void) {
  descend(0);
}
