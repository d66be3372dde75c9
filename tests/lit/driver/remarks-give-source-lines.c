// RUN: %cc -gline-tables-only %s | %jlm -O2 --remarks -o %t.ll 2>&1 | FileCheck %s
// RUN: %cc %s | %jlm -O2 --remarks -o %t.ll 2>&1 | FileCheck %s --check-prefix=NO-LINES
// NO-LINES: {{^}}remark: in few: unrolled a loop completely [unroll]
void work(int);

void few(void) {
  // CHECK-DAG: lines.c:[[@LINE+1]]:3: remark: in few: unrolled a loop completely [unroll]
  for (int i = 0; i < 3; i++)
    work(i);
}

void many(int n) {
  // CHECK-DAG: lines.c:[[@LINE+1]]:3: remark: in many: did not unroll {{.*}}: its trip count
  for (int i = 0; i < n; i++)
    work(i);
}
