// RUN: %cc %s | %jlm --passes=promote-locals,normalize,unroll-partially,unroll-partially \
// RUN:   | FileCheck %s --implicit-check-not='store volatile'
volatile unsigned port;
void work(void);

// Four in the new loop, and one in the old. The second run leaves both alone.
// CHECK-LABEL: @counted
// CHECK-COUNT-5: store volatile
void counted(unsigned i, unsigned n) {
  do
    port = i;
  while (++i < n);
}

// CHECK-LABEL: @may_step_over_its_bound
// CHECK: store volatile
void may_step_over_its_bound(unsigned i, unsigned n) {
  do
    port = i;
  while ((i += 3) < n);
}

// CHECK-LABEL: @calls
// CHECK: store volatile
void calls(unsigned i, unsigned n) {
  do
    port = i, work();
  while (++i < n);
}

// CHECK-LABEL: @forbidden
// CHECK: store volatile
void forbidden(unsigned i, unsigned n) {
#pragma nounroll
  do
    port = i;
  while (++i < n);
}

// CHECK-LABEL: @requested
// CHECK-COUNT-7: store volatile
// A later optimizer must not follow the pragma again.
// CHECK-NOT: llvm.loop.unroll.count
void requested(unsigned i, unsigned n) {
#pragma clang loop unroll_count(6)
  do
    port = i, work();
  while (++i < n);
}
