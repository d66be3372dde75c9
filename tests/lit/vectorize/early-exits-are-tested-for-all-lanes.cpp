// RUN: %cxx --target=x86_64-linux-gnu %s > %t.ll
// RUN: %jlm -O2 --remarks %t.ll -o %t.out.ll 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=CODE < %t.out.ll
// With a sanitizer, or where memory may have tags, only known objects are read ahead.
// RUN: %cxx --target=x86_64-linux-gnu -fsanitize=address %s | %jlm -O2 \
// RUN:   | FileCheck %s --check-prefix=STRICT --implicit-check-not='load volatile'
// RUN: %cxx --target=aarch64-linux-gnu %s | %jlm -O2 \
// RUN:   | FileCheck %s --check-prefix=STRICT --implicit-check-not='load volatile'
extern "C" {

// CHECK-DAG: in find: vectorized a loop: {{.*}} up to an early exit
// CODE-LABEL: @find(
// CODE: load volatile <4 x i32>
long find(const int *a, long n, int x) {
  for (long i = 0; i < n; i++)
    if (a[i] == x)
      return i;
  return -1;
}

float table[4096];

// CODE-LABEL: @find_in_table(
// CODE-NOT: volatile
// CODE: load <4 x float>
// STRICT: load <4 x float>
int find_in_table(float x) {
  for (int i = 0; i < 4096; i++)
    if (table[i] > x)
      return i;
  return -1;
}

// CHECK-DAG: in mismatch: vectorized a loop: width 16
int mismatch(const char *a, const char *b, int n) {
  int i = 0;
  while (i < n && a[i] == b[i])
    i++;
  return i;
}

// CHECK-DAG: in copy_positive: vectorized a loop: {{.*}} up to an early exit
int copy_positive(int *a, const int *b, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) {
    a[i] = b[i];
    if (b[i] < 0)
      break;
    sum += b[i];
  }
  return sum;
}

// The bytes are compared as they lie, and not taken apart into four fields.
// CODE-LABEL: @unrolled(
// CODE-NOT: <64 x i8>
// CODE-COUNT-4: load volatile <16 x i8>
long unrolled(const char *a, long n, char x) {
  for (long i = 0; i < n; i++, a += 4) {
    if (a[0] == x)
      return 4 * i;
    if (a[1] == x)
      return 4 * i + 1;
    if (a[2] == x)
      return 4 * i + 2;
    if (a[3] == x)
      return 4 * i + 3;
  }
  return -1;
}

// CHECK-DAG: in indirect: did not vectorize a loop: the test of an early exit could trap
int indirect(const int *a, const int *index, int n) {
  for (int i = 0; i < n; i++)
    if (a[index[i]] == 0)
      return i;
  return -1;
}

// CHECK-DAG: in divides: did not vectorize a loop: the test of an early exit could trap
int divides(const int *a, int n) {
  for (int i = 0; i < n; i++)
    if (1000 / a[i] == 7)
      return i;
  return -1;
}

// CHECK-DAG: in too_short: did not vectorize a loop
int too_short(const int *a) {
#pragma nounroll
  for (int i = 0; i < 40; i++)
    if (a[i] == 0)
      return i;
  return -1;
}

// CHECK-DAG: in among_others: did not vectorize a loop: it is a search that takes little of
void among_others(const int *a, float *grid, int n) {
  int start = 0;
  while (start < n && a[start] != 0)
    start++;
  for (int i = start; i < n; i++)
    for (int j = 0; j < n; j++)
      grid[i * n + j] *= 2;
}
}
