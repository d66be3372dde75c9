// RUN: %cc %s | %jlm --passes=promote-locals,constants,normalize | FileCheck %s
int more(void);

// CHECK-LABEL: @never_changes
// CHECK: ret i32 1{{$}}
int never_changes(void) {
  int x = 1;
  while (more()) {
    if (x != 1)
      x = 2;
  }
  return x;
}

// The change takes more iterations to get to `a` than the pass will follow.
// CHECK-LABEL: @changes_late
// CHECK: ret i32 %
int changes_late(void) {
  int a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0;
  while (more())
    a = b, b = c, c = d, d = e, e = f, f = g, g = 1;
  return a;
}

// CHECK-LABEL: @changes_with_the_outer_loop
// CHECK: ret i32 %
int changes_with_the_outer_loop(void) {
  int x = 0, round = 0;
  do {
    do
      x += round;
    while (more());
    round = 1;
  } while (more());
  return x;
}
