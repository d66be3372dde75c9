// RUN: %cc --target=x86_64-linux-gnu -mavx2 %s | %jlm -O2 | FileCheck %s --implicit-check-not='x i32> %'
typedef unsigned char byte;

// CHECK-LABEL: @weigh
// CHECK: mul <{{.*}} x i16>
void weigh(byte *a, const byte *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] = (a[i] * 77 + b[i] * 179) >> 8;
}

// CHECK-LABEL: @saturate
// CHECK: @llvm.uadd.sat.v32i8
void saturate(byte *a, const byte *b, int n) {
  for (int i = 0; i < n; i++) {
    int sum = a[i] + b[i];
    a[i] = sum > 255 ? 255 : sum;
  }
}

// CHECK-LABEL: @count
// CHECK: @llvm.vector.reduce.add.v32i8
long count(const byte *a, int n) {
  long spaces = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] == ' ')
      spaces++;
  }
  return spaces;
}
