// RUN: %cc %s > %t.ll
// RUN: %counts --passes=promote-locals,normalize,invert-loops,normalize,invert-loops %t.ll \
// RUN:   | FileCheck %s
// The `break` then comes first in the body, and looks like a test.

// CHECK: {{ 1 invert-loops$}}
void work(int);
void f(int n, int stop) {
  for (int i = 0; i < n; i++) {
    if (i == stop)
      break;
    work(i);
  }
}
