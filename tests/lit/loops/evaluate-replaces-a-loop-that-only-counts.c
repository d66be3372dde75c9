// RUN: %cc %s | %jlm --passes=promote-locals,normalize,evaluate-loops,normalize | FileCheck %s

// CHECK-LABEL: @thousand_times
// CHECK: ret i32 3000
int thousand_times(void) {
  int sum = 0, i = 0;
  do
    sum += 3;
  while (++i < 1000);
  return sum;
}

// The trip count does not fit the counter's type.
// CHECK-LABEL: @all_the_way_round
// CHECK: ret i64 4294967296
long long all_the_way_round(void) {
  long long count = 0;
  unsigned i = 0;
  do
    count++;
  while (--i != 0);
  return count;
}

// CHECK-LABEL: @starts_past_its_bound
// CHECK: ret i32 1{{$}}
int starts_past_its_bound(void) {
  int count = 0, i = 50;
  do
    count++;
  while (++i < 10);
  return count;
}

// CHECK-LABEL: @does_more_than_count
// CHECK: phi
unsigned does_more_than_count(unsigned x, int n) {
  do
    x = x * x + 1;
  while (--n > 0);
  return x;
}
