// RUN: %cc -g %s -o %t.bc
// RUN: %jlm -O1 %t.bc --function=scale -o %t.rvsdg
// RUN: %jlm -O2 -S %t.rvsdg | FileCheck %s
// RUN: %jlm -O1 %t.bc --print-after=promote-locals --function=scale -o /dev/null 2>&1 \
// RUN:   | %jlm -O2 -S | FileCheck %s
// CHECK: @factor = external global i32
// CHECK: define {{(dso_local )?}}i32 @scale(
// CHECK: call {{.*}}@note(
// CHECK-NOT: !DI

// Each of these is the whole program, at some point on its way.
// RUN: rm -rf %t.steps && %jlm -O2 %t.bc --print-changed --print-module-scope \
// RUN:   --ir-dump-directory=%t.steps -o /dev/null
// RUN: for step in %t.steps/*.rvsdg; do %jlm --run $step || exit 1; done

// RUN: %jlm -O1 %t.bc --print-after-all -o /dev/null 2> %t.log
// RUN: %refused jlm-opt %t.log | grep 'another dump begins here'

struct Pair {
  int first, second;
};

int factor = 3;
static int total;

__attribute__((noinline)) static void note(int value) {
  total += value;
}

__attribute__((noinline)) static int scale(struct Pair *pair) {
  note(pair->first);
  return pair->second * factor;
}

int main(void) {
  struct Pair pair = {1, 2};
  return scale(&pair) + total - 7;
}
