// RUN: %cc %s | %jlm -O2 -S | FileCheck %s
void use(int);

// CHECK-LABEL: @doubles(
// CHECK-NEXT: @use(i32 noundef 1)
// CHECK-NEXT: @use(i32 noundef 2)
// CHECK-NEXT: @use(i32 noundef 4)
// CHECK-NEXT: ret
void doubles(void) {
  for (int i = 1; i < 8; i *= 2)
    use(i);
}

// CHECK-LABEL: @from_anywhere(
// CHECK: phi
void from_anywhere(int start) {
  for (int i = start; i < 8; i *= 2)
    use(i);
}
