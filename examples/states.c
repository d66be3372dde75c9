int sums[100], counts[100], total;

void tally(int n) {
  for (int i = 0; i < n; i++) {
    sums[i] += total;
    counts[i] = i;
  }
}
