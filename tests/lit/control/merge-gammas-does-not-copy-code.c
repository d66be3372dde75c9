// RUN: %cc %s | %jlm --passes=promote-locals,normalize,merge-gammas | FileCheck %s
// Two arms of the first switch lead to the same arm of the second.

// CHECK: call void @shared
// CHECK-NOT: call void @shared
void work(int), shared(void);
void f(int x) {
  switch (x) {
  case 1: work(1); break;
  case 2: work(2); break;
  }
  switch (x) {
  case 1:
  case 2: shared();
  }
}
