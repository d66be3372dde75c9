// RUN: %cc -fno-discard-value-names %s > %t.ll
// RUN: jlm-opt %t.ll --verify-each --passes=promote-locals,split-states --emit=rvsdg -o %t.rvsdg
// RUN: FileCheck %s < %t.rvsdg
// RUN: jlm-opt %t.rvsdg -O0 --emit=rvsdg | diff - %t.rvsdg
// RUN: jlm-opt %t.ll --passes='promote-locals,split-states<max=2>' --emit=rvsdg --function=six | FileCheck %s --check-prefix=TWO
// RUN: jlm-opt %t.ll --passes='promote-locals,split-states<max=2>' --emit=rvsdg --function=loops | FileCheck %s --check-prefix=LOOPS

int A[99], B[99], C[99];
static int D[99], E[99], F[99], calls;

// CHECK-LABEL: @six: ptr = lambda
// CHECK: = split {@B} {@C} {@A} {@E} {@F} {@D} %
// CHECK: mem{@B} = load
// CHECK: mem{@A} = store
// CHECK: mem{@D} = store
// TWO: = split {@B, @A, @F} {@C, @E, @D} %
void six(int n) {
  for (int i = 0; i < n; i++) {
    A[i] = B[i] + C[i];
    D[i] = E[i] * F[i];
  }
}

// CHECK-LABEL: @pointers: ptr = lambda
// CHECK: = split {%from.{{[0-9]+}}} {%to.{{[0-9]+}}} %
void pointers(int *restrict to, int *restrict from) {
  *to = *from;
}

__attribute__((noinline)) static void count(void) {
  calls++;
}
void report(int);

// CHECK-LABEL: @calling: ptr = lambda
// CHECK: %[[COUNTED:[0-9]+]]: mem{@calls} = call
// CHECK: mem{@calls} = load {{.*}}, %[[COUNTED]]
// CHECK: %[[ALL:[0-9]+]]: mem = merge %{{[0-9]+}}, %{{[0-9]+}}{{$}}
// CHECK: call {{.*}}, %[[ALL]]
void calling(void) {
  A[0] = 1;
  count();
  report(calls);
}

// CHECK-LABEL: @unknown: ptr = lambda
// CHECK: mem{@B}, %{{[0-9]+}}: mem{@A} = store
void unknown(int *p) {
  A[0] = B[0];
  *p = 0;
}

// The function's two states put `A` and `C` together.
// LOOPS: = split {@A, @C} {@B} %
// LOOPS: = split {@A} {@C} %
// LOOPS-NEXT: theta
void loops(int n) {
  A[n] = 0;
  B[n] = 0;
  for (int i = 0; i < n; i++)
    C[i] = A[i];
}
