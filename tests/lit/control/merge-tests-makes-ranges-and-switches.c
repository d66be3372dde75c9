// RUN: %cc %s | %jlm --passes=promote-locals,normalize,merge-tests,normalize | FileCheck %s
void work(int);

// CHECK-LABEL: @range
// CHECK: [[OFFSET:%.*]] = add i32 %c, -48
// CHECK-NEXT: icmp ult i32 [[OFFSET]], 10
// CHECK-NOT: icmp
void range(int c) {
  if (c >= '0' && c <= '9')
    work(c);
}

// CHECK-LABEL: @chain
// CHECK-NOT: icmp
// CHECK: switch i32 %c
void chain(int c) {
  if (c == 3)
    work(1);
  else if (c == 5)
    work(2);
  else if (c == 8)
    work(3);
}

// CHECK-LABEL: @two_values
// CHECK-COUNT-2: br i1
void two_values(int c, int d) {
  if (c >= '0' && d <= '9')
    work(c);
}

// CHECK-LABEL: @effect_in_between
// CHECK-COUNT-2: br i1
void effect_in_between(int c) {
  if (c >= '0' && (work(0), c <= '9'))
    work(c);
}
