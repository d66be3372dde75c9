// RUN: %cxx %s | %jlm -O2 | FileCheck %s
#define TEN(x) x x x x x x x x x x
void work(int);

inline void grow() {
  TEN(work(1); work(2);)
}

inline void push(int *room) {
  if (--*room == 0)
    grow();
}

inline void used_once() {
  TEN(work(3); work(4);)
}

// CHECK-LABEL: define {{.*}}@_Z4pushPiS_
// CHECK-COUNT-2: call {{.*}}@_Z4growv
// CHECK-COUNT-20: call {{.*}}@_Z4worki
void push(int *first, int *second) {
  push(first);
  push(second);
  used_once();
}
