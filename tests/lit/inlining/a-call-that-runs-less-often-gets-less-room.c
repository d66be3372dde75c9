// RUN: %cc %s | %jlm --passes=promote-locals,simplify,inline -S | FileCheck %s

void note(int);

void report(int x) {
  note(x), note(x + 1), note(x + 2), note(x + 3), note(x + 4);
}

// CHECK-LABEL: @often(
// CHECK-NOT: @report
void often(int x, int y) {
  if (x < y)
    report(x);
}

// CHECK-LABEL: @seldom(
// CHECK: @report
void seldom(int x, const int *y) {
  if (x == y[0] && x == y[1] && x == y[2] && x == y[3])
    report(x);
}
