// RUN: %cxx %s | %jlm -O3 --disable=invariant-divisions > %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: %cxx -g %s | %jlm -O3 --disable=invariant-divisions --remarks -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: %cxx %s | %jlm -O2 | not grep specialized

#include <cstring>
#include <functional>

struct Closure {
  int (*call)(const Closure *, int);
  int divisor;
  int bias;
};

static int divide(const Closure *self, int x) {
  return x / self->divisor + self->bias;
}

extern "C" {

[[gnu::noinline]] void apply(const Closure *closure, int *numbers, int count) {
#pragma clang loop vectorize(disable) unroll(disable)
  for (int i = 0; i < count; ++i)
    numbers[i] = closure->call(closure, numbers[i]);
}

// Equal cases share a clone, whatever a field holds that gains nothing.
// CHECK-LABEL: define {{.*}} @two_closures(
// CHECK: call fastcc void @[[SEVEN:apply.specialized[.0-9]*]](
// CHECK-NOT: @[[SEVEN]](
// CHECK: call fastcc void @[[NINE:apply.specialized[.0-9]*]](
// CHECK: call fastcc void @[[SEVEN]](
void two_closures(int *numbers, int count, int bias) {
  const Closure first{divide, 7, bias}, second{divide, 9, bias}, third{divide, 7, bias + 1};
  // REMARK: .cpp:[[@LINE+1]]:3: remark: in two_closures: specialized apply on bytes 0..7 at argument 0: the address @_ZL6dividePK7Closurei; bytes 8..11 at argument 0: the constant 7 [specialize]
  apply(&first, numbers, count);
  apply(&second, numbers, count);
  apply(&third, numbers, count);
}

struct Holder {
  long before[3];
  Closure inner;
};

[[gnu::noinline]] void apply_copy(const Holder *holder, int *numbers, int count) {
  Holder copy;
  std::memcpy(&copy, holder, sizeof copy);
  apply(&copy.inner, numbers, count);
}

// CHECK-LABEL: define {{.*}} @nested_and_copied(
// CHECK: call fastcc void @apply_copy.specialized(
void nested_and_copied(int *numbers, int count, int bias) {
  Holder holder, moved;
  holder.inner = {divide, 11, bias};
  std::memcpy(&moved, &holder, sizeof moved);
  apply_copy(&moved, numbers, count);
}

// The callee is still known, and the divisor is not.
// CHECK-LABEL: define {{.*}} @partly_overwritten(
// CHECK: call fastcc void @[[PARTLY:apply.specialized[.0-9]*]](
void partly_overwritten(int *numbers, int count, int bias, char byte) {
  Closure closure{divide, 13, bias};
  reinterpret_cast<char *>(&closure.divisor)[1] = byte;
  apply(&closure, numbers, count);
}

[[gnu::noinline]] void apply_function(const std::function<int(int)> &function, int *numbers,
                                      int count) {
#pragma clang loop vectorize(disable) unroll(disable)
  for (int i = 0; i < count; ++i)
    numbers[i] = function(numbers[i]);
}

// CHECK-LABEL: define {{.*}} @standard(
// CHECK: {{call|invoke}} fastcc void @apply_function.specialized(
void standard(int *numbers, int count) {
  int divisor = 17;
  apply_function([divisor](int x) { return x / divisor; }, numbers, count);
}
}

// RUN: llvm-extract -S --rfunc='specialized' %t.ll | FileCheck %s --check-prefix=CLONES --implicit-check-not='call i32 %' --implicit-check-not='call noundef i32 %'
// CLONES-DAG: sdiv i32 %{{.*}}, 7
// CLONES-DAG: sdiv i32 %{{.*}}, 9
// CLONES-DAG: sdiv i32 %{{.*}}, 11
// CLONES-DAG: sdiv i32 %{{.*}}, 17
// CLONES-DAG: sdiv i32 %{{.*}}, %
