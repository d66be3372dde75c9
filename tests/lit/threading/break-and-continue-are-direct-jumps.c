// RUN: %cc %s -o %t.ll
// RUN: %jlm -O0 %t.ll | FileCheck %s \
// RUN:   --implicit-check-not='{{= phi|switch i|br i1}}'
// RUN: %jlm -O1 --shuffle=1 %t.ll | FileCheck %s \
// RUN:   --implicit-check-not='{{= phi|switch i|br i1}}'
// CHECK-COUNT-3: br i1
_Bool test(int);
void work(void);

void loop(void) {
  while (test(0)) {
    if (test(1))
      break;
    if (test(2))
      continue;
    work();
  }
  work();
}
