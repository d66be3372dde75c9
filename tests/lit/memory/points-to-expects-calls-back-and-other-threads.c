// RUN: %cc %s | %jlm --passes=points-to,normalize - | FileCheck %s
static int shared;
static _Atomic int ready;
void outside(void);

void called_back(void) {
  shared = 2;
}

// CHECK-LABEL: @across_an_unknown_call(
// CHECK-COUNT-2: load i32, ptr @shared
int across_an_unknown_call(void) {
  const int before = shared;
  outside();
  return before + shared;
}

static void wait(void) {
  while (!ready) {
  }
}

// CHECK-LABEL: @across_a_wait(
// CHECK-COUNT-2: load i32, ptr @shared
int across_a_wait(void) {
  const int before = shared;
  wait();
  return before + shared;
}
