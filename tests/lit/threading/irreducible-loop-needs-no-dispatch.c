// RUN: %cc %s -o %t.ll
// RUN: %jlm -O0 %t.ll | FileCheck %s \
// RUN:   --implicit-check-not='{{= phi|switch i|br i1}}'
// RUN: %jlm -O1 --shuffle=1 %t.ll | FileCheck %s \
// RUN:   --implicit-check-not='{{= phi|switch i|br i1}}'
// CHECK-COUNT-2: br i1
_Bool test(int);
void work(void);

void two_entries(void) {
  if (test(0))
    goto middle;
  do {
    work();
  middle:;
  } while (test(1));
}
