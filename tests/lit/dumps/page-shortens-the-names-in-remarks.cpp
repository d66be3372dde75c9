// RUN: %cxx %s | %jlm -O2 --emit=html | %show remarks | FileCheck %s
namespace stats {
void audit(long);
__attribute__((noinline)) long scaled(long x) {
  audit(x);
  return 1000 * x;
}
} // namespace stats

// CHECK-DAG: three: did not inline stats::scaled: it is marked noinline
// CHECK-DAG: three: left the call to @stats::scaled to run time: {{.*}} @stats::audit, which
extern "C" long three() {
  return stats::scaled(3);
}
