// RUN: %cc -g %s | %jlm -O2 --emit=html | %show removals | FileCheck %s
void report(int *);

void overwritten(int *a) {
  int r[2];
  // CHECK-DAG: overwritten: store@[[#@LINE+1]]: deleted, store-never-read ['NormalizeIOBarrierAllocaAddress', {{.*}}'store-never-read']
  r[1] = -1;
  // CHECK-DAG: overwritten: store@[[#@LINE+1]]: replaced by store@[[#@LINE+1]],
  r[0] = a[0];
  // CHECK-DAG: overwritten: load@[[#@LINE+1]]: replaced by load@[[#@LINE-1]],
  r[1] = a[0];
  report(r);
}

void twice(int *p) {
  // CHECK-DAG: twice: store@[[#@LINE+1]]: deleted,
  *p = 1;
  *p = 2;
}

int folded(int x) {
  int zero = 0;
  // CHECK-DAG: folded: add nsw@[[#@LINE+1]]: replaced by an argument, add-zero []
  return x + zero;
}
