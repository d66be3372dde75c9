// RUN: %cc %s | %jlm -O3 | %link -o %t && %run %t
// In iteration k, the load must see what that iteration has just stored.

__attribute__((noinline)) void fill(int n, int k, int *a, int *restrict b) {
  for (int j = 0; j < n; j++) {
    a[j] = 3 * j + 1;
    b[j] = a[k];
  }
}

int main(int argc, char **argv) {
  static int a[100], b[100];
  fill(99 + argc, 39 + argc, a, b);
  return b[39] != 0 || b[40] != 121 || b[99] != 121;
}
