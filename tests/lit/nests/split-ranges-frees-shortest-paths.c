// RUN: %cc --target=x86_64-linux-gnu %s | %jlm -O3 --remarks -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='split a loop'

// CHECK: in relax_row: split a loop where it stores to an element that it loads each time
// CHECK: in relax_row: vectorized a loop
void relax_row(int n, int k, int *row, const int *via) {
  for (int j = 0; j < n; j++)
    row[j] = row[j] < row[k] + via[j] ? row[j] : row[k] + via[j];
}

// No single iteration stores to it.
void scattered(int n, int k, int *row, const int *index) {
  for (int j = 0; j < n; j++)
    row[index[j]] += row[k];
}
