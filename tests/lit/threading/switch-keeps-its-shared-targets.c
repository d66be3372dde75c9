// RUN: %cc %s | %jlm -O1 | FileCheck %s --implicit-check-not='switch i' --implicit-check-not='= phi'
// CHECK: switch i32 %kind
// CHECK-NEXT: i32 1, label [[SHARED:%.*]]
// CHECK-NEXT: i32 -2, label [[SHARED]]
void work(int);

void dispatch(int kind) {
  switch (kind) {
  case 1:
  case -2: work(1);
  case 3: work(2); break;
  default: work(3);
  }
}
