// RUN: %cc %s | %jlm --passes=promote-locals,simplify,likely-targets --remarks -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=wrapper

int elsewhere(int);

static int wrapper(int x) {
  return elsewhere(x + 1);
}
static int mostly_itself(int x) {
  return x < 0 ? elsewhere(x) : x + 1;
}

int (*hooks[])(int) = {wrapper, mostly_itself};

// CHECK: tests whether the callee is mostly_itself
int f(int (*hook)(int), int x) {
  while (x < 100)
    x = hook(x);
  return x;
}
