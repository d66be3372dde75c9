// RUN: %cxx %s | %jlm --passes=infer-effects,normalize - | FileCheck %s
extern "C" {
int cell;
void may_throw();
void quiet();

void passes_it_on() {
  may_throw();
}

// CHECK-LABEL: define {{.*}}@guards_quiet(
// CHECK-NEXT: call void @quiet()
// CHECK-NEXT: ret void
void guards_quiet() {
  try {
    quiet();
  } catch (...) {
    cell = 2;
  }
}

// CHECK-LABEL: define {{.*}}@guards_thrower(
// CHECK: invoke void @passes_it_on()
void guards_thrower() {
  try {
    passes_it_on();
  } catch (...) {
    cell = 2;
  }
}

// Defined last, so that clang cannot see that it does not throw.
void quiet() {
  cell = 1;
}
}
