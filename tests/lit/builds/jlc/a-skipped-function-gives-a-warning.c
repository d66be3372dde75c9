// RUN: jlc -O2 -c %s -o %t.o 2>&1 | FileCheck %s -DKIND=warning
// RUN: %refused jlc -O2 -Werror -c %s -o %t.o | FileCheck %s -DKIND=error
// RUN: jlc -O2 -w -c %s -o %t.o 2>&1 | count 0
// CHECK: [[KIND]]: jlm: {{.*}}.c: function jump cannot go through the graph

// An error after the bodies have gone into the graph still ends cleanly.
// RUN: %refused jlc -O2 -g -fjlm-strict -c %s -o %t.o | FileCheck %s --check-prefix=STRICT
// STRICT: error: jlm: {{.*}}.c: function jump cannot go through the graph
// STRICT-NEXT: 1 error generated.

int jump(void) {
  asm goto("" ::"r"(&&out)::out);
  return 0;
out:
  return 1;
}

static int twice(void) {
  return 2 * jump();
}

int (*const table[])(void) = {jump, twice};
int other(void) __attribute__((alias("jump")));
