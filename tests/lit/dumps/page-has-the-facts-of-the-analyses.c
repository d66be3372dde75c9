// RUN: %cc -g %s | %jlm -O1 --passes=points-to --emit=html | %show facts | FileCheck %s
int left[100], right[100];
void use(int *);

// CHECK-DAG: masked: %and: range: 0..252
// CHECK-DAG: masked: %and: known bits: 000000000000000000000000??????00
unsigned masked(unsigned x) {
  return x & 0xfc;
}

// CHECK-DAG: counted: theta{{.*}}: trip count: 25
// CHECK-DAG: counted: %i: recurrence: {0, +, 4}
// CHECK-DAG: counted: theta{{.*}}: region 0: {{[0-9][0-9]}}
void counted(void) {
  long i = 0;
  do
    use(&left[i]);
  while ((i += 4) < 100);
}

// CHECK-DAG: chosen: %{{.*}}: points to: @left, @right
// CHECK-DAG: chosen: %: objects: %own.{{[0-9]+$}}
void chosen(int which) {
  int own;
  use(&own);
  use(which ? left : right);
}

int pairs(int *p, int *q, float *real) {
  p[0] = 1;
  // CHECK-DAG: pairs: store@[[#@LINE-1]], store@[[#@LINE+1]]: no: they are at different offsets in one object
  p[1] = 2;
  // CHECK-DAG: pairs: store@[[#@LINE-3]], store@[[#@LINE+1]]: may:
  *q = 3;
  // A store may give memory a new type.
  // CHECK-DAG: pairs: store@[[#@LINE-2]], store@[[#@LINE+1]]: may:
  *real = 4;
  // CHECK-DAG: pairs: store@[[#@LINE-1]], load@[[#@LINE+3]]: no: their types differ
  // CHECK-DAG: pairs: store@[[#@LINE-9]], load@[[#@LINE+2]]: must: they have the same address
  // CHECK-DAG: pairs: load@[[#@LINE+1]]: blocked by:
  return p[0];
}
