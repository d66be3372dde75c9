// RUN: %cc %s | %jlm -O2 --disable=inline -S | FileCheck %s
void use(int (*)(int));

// CHECK-DAG: define internal fastcc {{.*}} @called(
// CHECK-DAG: call fastcc {{.*}} @called(
static int called(int x) {
  return x * x;
}

// CHECK-DAG: define internal {{(range.*)?}}i32 @passed(
static int passed(int x) {
  return x + 1;
}

// CHECK-DAG: define dso_local i32 @exported(
int exported(int x) {
  use(passed);
  return called(x) + passed(x);
}
