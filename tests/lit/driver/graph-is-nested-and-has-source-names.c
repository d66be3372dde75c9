// RUN: %cc %s | jlm-opt -O1 --emit=rvsdg | FileCheck %s --strict-whitespace
// CHECK: {{^}}@drain{{.*}} = lambda (%level
// CHECK: {{^  [^ ].*}}theta
// CHECK: {{^    +[^ ].*}}gamma
// CHECK: {{^      +[^ ].*}}call
// CHECK: export @drain
void report(int);

void drain(int level) {
  do {
    if (level & 1)
      report(level);
  } while (--level);
}
