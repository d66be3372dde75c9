// RUN: %cc %s | %jlm -O2 | FileCheck %s

void fail(int) __attribute__((noreturn));
void warn(void);
void work(void);

static void check(unsigned n) {
  if (n > 100)
    fail(1);
}

// CHECK-LABEL: @implied
// CHECK-NOT: call void @warn
void implied(unsigned n) {
  check(n);
  work();
  if (n > 200)
    warn();
}

// CHECK-LABEL: @still_open
// CHECK: call void @warn
void still_open(unsigned n) {
  check(n);
  work();
  if (n > 50)
    warn();
}
