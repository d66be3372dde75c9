// REQUIRES: gdb
// RUN: %cc -g %s | %jlm -O1 | llc -O2 -relocation-model=pic -filetype=obj -o %t.o
// RUN: clang %t.o -o %t
// RUN: %run gdb -nx -batch -iex 'set debuginfod enabled off' -ex 'break %(line+16) if step == 3' \
// RUN:   -ex run -ex 'print total' -ex backtrace %t | FileCheck %s
// CHECK: Breakpoint 1, {{.*}}accumulate (
// CHECK: $1 = 14
// CHECK: #0 {{.*}}accumulate (
// CHECK: #1 {{.*}}main (
volatile int sink;

__attribute__((noinline)) void show(int value) {
  sink = value;
}

static inline __attribute__((always_inline)) int accumulate(int count) {
  int total = 0;
  for (int step = 0; step < count; step++) {
    total += step * step;
    show(total);
  }
  return total;
}

int main(int argc, char **argv) {
  return accumulate(argc + 4) != 30;
}
