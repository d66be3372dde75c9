// RUN: %cc %s | %jlm --passes=promote-locals,normalize,reduce-strength,normalize | FileCheck %s
void work(int);

// The sum has no `nsw`: it runs one step ahead of the last product.
// CHECK-LABEL: @invariant
// CHECK: phi
// CHECK-NOT: mul
// CHECK: = add i32
// CHECK-NOT: mul
void invariant(int i, int n, int stride) {
  do
    work(i * stride);
  while (++i < n);
}

// CHECK-LABEL: @square
// CHECK: phi
// CHECK: mul
void square(int i, int n) {
  do
    work(i * i);
  while (++i < n);
}
