// RUN: %cc %s | %jlm -O2 -S | FileCheck %s

// CHECK-LABEL: @paeth(
// CHECK-NOT: br
// CHECK: ret
int paeth(int pa, int pb, int pc, int a, int b, int c) {
  return pa <= pb && pa <= pc ? a : pb <= pc ? b : c;
}

// CHECK-LABEL: @either(
// CHECK-NOT: {{br | undef}}
// CHECK: ret
int either(int x, int y, int z) {
  return x > y || x > z ? x + 1 : y * 3;
}

// CHECK-LABEL: @guarded_load(
// CHECK: br i1
// CHECK: load
int guarded_load(const int *p, int x, int y) {
  return p && *p > 0 ? x + 1 : y * 3;
}

// CHECK-LABEL: @stores_twice(
// CHECK-NOT: br
// CHECK: store
// CHECK-NEXT: ret
void stores_twice(int *p, int flag, int x) {
  if (flag & 8)
    *p = x ^ 1;
  else
    *p = x;
}
