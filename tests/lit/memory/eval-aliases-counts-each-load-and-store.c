// RUN: %cc %s > %t.ll
// RUN: jlm-opt %t.ll --passes=promote-locals --eval-aliases | FileCheck %s --check-prefix=TOTAL --match-full-lines --implicit-check-not={{.}}
// RUN: jlm-opt %t.ll --passes=promote-locals --eval-aliases=functions,analyses | FileCheck %s
// RUN: jlm-opt %t.ll --passes=promote-locals --eval-aliases=functions --disable=points-to | FileCheck %s --check-prefix=LOCAL
// RUN: not jlm-opt %t.ll --eval-aliases=colours 2>&1 | grep colours
// TOTAL: 7 no-alias
// TOTAL: 2 may-alias
// TOTAL: 1 must-alias

#include <stdlib.h>

// CHECK-DAG: @unknown: 0 no, 1 may, 0 must
int unknown(int *p, int *q) {
  return *p = 1, *q;
}

// CHECK-DAG: @same: 0 no, 0 may, 1 must
int same(int *p, int i) {
  return p[i] = 1, p[i];
}

// CHECK-DAG: @next: 1 no, 0 may, 0 must
int next(int *p, int i) {
  return p[i] = 1, p[i + 1];
}

// CHECK-DAG: @typed: 1 no, 0 may, 0 must
float typed(int *p, float *q) {
  return *p = 1, *q;
}

// CHECK-DAG: @small: 1 no, 0 may, 0 must
int exported;
int small(int *p) {
  return exported = 1, p[1];
}

struct Pair {
  int *left, *right;
};
static int x, y;
static struct Pair pair = {&x, &y};

// CHECK-DAG: @fields: 3 no, 0 may, 0 must
// LOCAL-DAG: @fields: 2 no, 1 may, 0 must
int fields(void) {
  return *pair.left = 1, *pair.right;
}

static int *checked(size_t size) {
  int *made = malloc(size);
  if (!made)
    abort();
  return made;
}
// CHECK-DAG: @wrapped: 1 no, 0 may, 0 must
static int wrapped(int *p, int *q) {
  return *p = 1, *q;
}
int apart(void) {
  return wrapped(checked(4), checked(4));
}

// CHECK-DAG: @called_back: 0 no, 1 may, 0 must
static int called_back(int *p, int *q) {
  return *p = 1, *q;
}
static int (*callback)(int *, int *) = called_back;
int together(void) {
  return callback(&x, &x);
}

// CHECK: objects: 1 no
// CHECK: offsets: 1 no
// CHECK: points-to: 4 no
// CHECK: types: 1 no
