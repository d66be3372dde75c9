// RUN: %cc --target=x86_64-linux-gnu %s | %jlm -O2 | FileCheck %s
float a[1024], b[1025];

// CHECK-DAG: load <4 x float>, ptr {{.*}}, align 4
// CHECK-DAG: store <4 x float> {{.*}}, align 16
void shift(void) {
  for (int i = 0; i < 1024; i++)
    a[i] = 2 * b[i + 1];
}
