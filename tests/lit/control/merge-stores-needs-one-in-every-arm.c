// RUN: %cc %s | %jlm --passes=promote-locals,common-nodes,normalize,merge-stores,normalize | FileCheck %s

// CHECK-LABEL: @both
// CHECK: store
// CHECK-NOT: store
void both(int *a, const int *b, int n) {
  for (int i = 0; i < n; i++) {
    if (b[i] > 0)
      a[i] = 1;
    else
      a[i] = n;
  }
}

// CHECK-LABEL: @elsewhere
// CHECK-COUNT-2: store
void elsewhere(int *a, const int *b, int n) {
  for (int i = 0; i < n; i++) {
    if (b[i] > 0)
      a[i] = 1;
    else
      a[i + 1] = n;
  }
}

// One store would stand between the choice to leave and the jump.
// CHECK-LABEL: @leaves
// CHECK-COUNT-2: store
void leaves(int *a, const int *b, int n) {
  for (int i = 0;; i++) {
    if (b[i] > 0) {
      a[i] = 1;
      if (b[i] == n)
        break;
    } else {
      a[i] = n;
    }
  }
}
