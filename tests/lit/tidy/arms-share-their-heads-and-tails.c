// RUN: %cc %s | %jlm -O2 | FileCheck %s

void first(void);
int left(void);
int right(void);
_Thread_local int one, another;

// CHECK-LABEL: @shared
// CHECK: call void @first
// CHECK-NEXT: br i1
// CHECK-NOT: call void @first
// CHECK: phi i32
// CHECK-NEXT: getelementptr
// CHECK-NEXT: store
// CHECK-NOT: store
void shared(int c, int *p) {
  if (c) {
    first();
    int value = left();
    p[1] = value;
  } else {
    first();
    int value = right();
    p[1] = value;
  }
}

// CHECK-LABEL: @other_address
// CHECK-COUNT-2: store
void other_address(int c, int *p, int *q) {
  if (c)
    *p = left();
  else
    *q = right();
}

// The intrinsic for these addresses must name its variable.
// CHECK-LABEL: @other_variable
// CHECK-COUNT-2: call {{.*}}@llvm.threadlocal.address
int *other_variable(int c) {
  if (c) {
    left();
    return &one;
  }
  right();
  return &another;
}
