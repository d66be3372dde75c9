// REQUIRES: x86_64
// RUN: %cc -g %s | %jlm -O2 --emit=html | %show remarks > %t
// RUN: FileCheck %s < %t

// The hottest comes first, and nothing is said twice.
// RUN: grep -v '^ ' %t | cut -d' ' -f1 | sort --check --general-numeric-sort --reverse
// RUN: grep 'inline apart' %t | wc -l | grep -x 1

__attribute__((noinline)) int apart(int x) {
  return x * x;
}
int elsewhere(int);

int calls(int n, int (*unknown)(int)) {
  int sum = 0;
  for (int i = 0; i < n; ++i)
    // CHECK-DAG: {{^[1-9][0-9]}}{{.*}} calls: did not inline apart: it is marked noinline; node={{.*}}call@[[#@LINE+1]] finalNode={{.*}}call@[[#@LINE+1]]
    sum += apart(i);
  // CHECK-DAG: {{^}}1 calls: did not inline elsewhere: its body is not available; node={{.*}}call@[[#@LINE+2]]
  // CHECK-DAG: calls: did not inline a call: its callee is not known; node={{.*}}call@[[#@LINE+1]]
  return elsewhere(sum) + unknown(n);
}

int reloads(int *p, int *q) {
  const int first = *p;
  *q = 0;
  // CHECK-DAG: reloads: did not forward a value to a load: it may be overwritten by the store at {{.*}}:[[#@LINE-1]]:6; node=load@[[#@LINE+1]] finalNode=load@[[#@LINE+1]] obstacle=store@[[#@LINE-1]]
  return first + *p;
}

void stays(int *p, int n) {
  for (int i = 0; i < n; ++i) {
    // CHECK-DAG: stays: did not hoist a load: the loop may write what it reads, with the call of elsewhere at {{.*}} obstacle={{.*}}call@[[#@LINE+2]]
    const int x = *p;
    elsewhere(x);
  }
}

// RUN: FileCheck %s --check-prefix=PLANS < %t
void divides(long *restrict a, const long *restrict b, int n) {
  // PLANS: divides: did not vectorize a loop: no plan is cheaper than the scalar loop; node=theta
  // PLANS-NEXT: scalar loop: {{[0-9.e+]+}} chosen
  // PLANS-NEXT: plan with {{.*}}: {{[0-9.e+]+}} {{$}}
  for (int i = 0; i < n; ++i)
    a[i] /= b[i];
}

// The vector loop is newer than the pass's frequencies, and still counts as a loop.
// CHECK-DAG: {{^[1-9][0-9][0-9.]*}} doubles: vectorized a loop: {{.*}} finalNode=theta@[[#@LINE+2]]
void doubles(int *a, int n) {
  for (int i = 0; i < n; ++i)
    a[i] *= 2;
}

// The calls that stand for labels are not the program's.
// RUN: not grep jlm.labels %t
void jumps(int x) {
  static void *const targets[] = {&&first, &&second};
  goto *targets[x];
first:
  elsewhere(x);
second:;
}
