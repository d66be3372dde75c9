// RUN: %cc -fno-finite-loops %s | %jlm --passes=promote-locals,normalize,evaluate-loops,normalize \
// RUN:   | FileCheck %s

// CHECK-LABEL: @reaches_its_bound
// CHECK-NOT: br
// CHECK: ret void
void reaches_its_bound(unsigned i, unsigned n) {
  do
    i++;
  while (i < n);
}

// CHECK-LABEL: @may_step_over_it
// CHECK: br i1
void may_step_over_it(unsigned i, unsigned n) {
  do
    i += 2;
  while (i != n);
}

// CHECK-LABEL: @bound_may_be_the_maximum
// CHECK: br i1
void bound_may_be_the_maximum(unsigned i, unsigned n) {
  do
    i++;
  while (i <= n);
}

// CHECK-LABEL: @bound_moves
// CHECK: br i1
void bound_moves(unsigned i, unsigned n) {
  do
    i++, n++;
  while (i != n);
}
