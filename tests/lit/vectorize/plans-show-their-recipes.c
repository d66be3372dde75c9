// RUN: %cc --target=x86_64-linux-gnu %s > %t.ll
// RUN: %jlm -O2 --print-plans %t.ll -o %t.printed.ll 2>&1 | FileCheck %s
// RUN: %jlm -O2 %t.ll | diff - %t.printed.ll
// RUN: %refused jlm-opt --force-vector-width=3 %t.ll | FileCheck %s --check-prefix=ODD
// ODD: error: --force-vector-width: 3 not in {1,2,4,8,16,32,64}

// CHECK: plans for a loop in sum:
// CHECK-NEXT: scalar loop: cost {{[0-9.]+$}}
// CHECK: plan with width 2: cost {{[0-9.]+$}}
// CHECK: plan with width 4: cost {{[0-9.]+$}}
// CHECK: plan with width 4, interleaved 2 times: cost {{.*}}, chosen
// CHECK: [[LANES:\$[0-9]+]]: <4 x i32> x 2 = reduction [{{.*}}, entry], [[[NEXT:\$[0-9]+]], repeat]
// CHECK: [[NEXT]]: <4 x i32> x 2 = widen add [[LANES]], {{.*}} ; cost 2
// CHECK: [[TOTAL:\$[0-9]+]]: i32 = reduce add
// CHECK: [[EXIT:\$[0-9]+]]: i32 = add 7, [[TOTAL]]
// CHECK: resume [[[EXIT]], vector loop], [7, bypass]
// CHECK: scalar loop from
// CHECK: exit [{{.*}}, scalar loop], [{{.*}}, vector loop]
int sum(const int *a, int n) {
  int total = 7;
  for (int i = 0; i < n; i++)
    total += a[i];
  return total;
}
