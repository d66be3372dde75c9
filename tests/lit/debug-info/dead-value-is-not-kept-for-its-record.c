// RUN: %cc -g %s | %jlm -O1 | FileCheck %s --implicit-check-not='= mul'
// CHECK: #dbg_value(i32 1, [[SHOWN:![0-9]+]],
// CHECK: #dbg_value({{[a-z0-9]+}} poison, [[SHOWN]],
void work(void);

void f(int x) {
  int shown = 1;
  work();
  shown = x * x;
  work();
}
