// RUN: %cxx %s | %jlm -O2 -S | FileCheck %s

#include <string>

// CHECK-LABEL: define {{.*}} @three(
// CHECK-NEXT: ret i64 3
extern "C" long three(int *p) {
  const int *end = p + 3;
  return end - p;
}

// CHECK-LABEL: define {{.*}} @span(
// CHECK-NEXT: ret i64 %n
extern "C" long span(char *p, long n) {
  const char *end = p + n;
  return end - p;
}

int global;

// CHECK-LABEL: define {{.*}} @missing(
// CHECK-NEXT: ret i1 false
extern "C" bool missing() {
  const int *address = &global;
  return address == nullptr;
}

// CHECK-LABEL: define {{.*}} @_Z4name
// CHECK-NOT: br
// CHECK: ret void
std::string name() {
  return "short";
}

// CHECK-LABEL: define {{.*}} @_Z5empty
// CHECK-NOT: br
// CHECK: ret void
std::string empty() {
  return "";
}
