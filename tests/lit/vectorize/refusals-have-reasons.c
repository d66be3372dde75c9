// RUN: %cc --target=x86_64-linux-gnu -g %s | %jlm -O2 --remarks -o /dev/null 2>&1 | FileCheck %s
void work(int);

void calls(int n) {
  // CHECK-DAG: .c:[[@LINE+1]]:3: remark: in calls: did not vectorize a loop: it has a call
  for (int i = 0; i < n; i++)
    work(i);
}

// CHECK-DAG: in uncounted: did not vectorize a loop: its trip count is not known
void uncounted(int *a) {
  for (; *a; a++)
    *a += 1;
}

// CHECK-DAG: in carries: did not vectorize a loop: a value depends on the iteration before
unsigned carries(const unsigned *a, int n) {
  unsigned hash = 0;
  for (int i = 0; i < n; i++)
    hash = hash * 31 + a[i];
  return hash;
}

// CHECK-DAG: in depends: did not vectorize a loop: an iteration depends on an earlier one
void depends(int *a, int n) {
  for (int i = 0; i < n; i++)
    if (a[i] > 0)
      a[i + 1] = a[i] * 3;
}

// CHECK-DAG: in depends_from_afar: vectorized a loop: width 4 [vectorize]
void depends_from_afar(int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i + 4] = a[i] + 3;
}

// CHECK-DAG: in strict: did not vectorize a loop: no plan is cheaper
float strict(const float *a, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i];
  return sum;
}

// The scalar loop does all the work if the arrays overlap.
// CHECK-DAG: in may_overlap: vectorized a loop
// CHECK-DAG: in may_overlap: unrolled a loop partially
void may_overlap(int *a, const int *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] = b[i] + 1;
}
