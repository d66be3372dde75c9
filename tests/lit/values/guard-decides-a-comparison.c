// RUN: %cc %s | %jlm -O1 | FileCheck %s
void work(int);

// CHECK-LABEL: @tighter_bound
// CHECK: @work(i32 noundef 1)
void tighter_bound(int x) {
  if (x > 10)
    work(x > 5);
}

// CHECK-LABEL: @swapped
// CHECK: @work(i32 noundef 0)
void swapped(int x, int y) {
  if (x < y)
    work(y <= x);
}

// CHECK-LABEL: @other_signedness
// CHECK: @work(i32 noundef %
void other_signedness(int x, int y) {
  if (x < y)
    work((unsigned)x < (unsigned)y);
}

// CHECK-LABEL: @sum_may_wrap
// CHECK: @work(i32 noundef %
void sum_may_wrap(unsigned x) {
  if (x > 10)
    work(x + 1 > 5);
}

// CHECK-LABEL: @may_be_nan
// CHECK: @work(i32 noundef %
void may_be_nan(float x, float y) {
  if (!(x < y))
    work(x >= y);
}

// CHECK-LABEL: @changes_in_a_loop
// CHECK: @work(i32 noundef %
void changes_in_a_loop(int x) {
  if (x > 10) {
    do
      work(x > 5);
    while (--x);
  }
}
