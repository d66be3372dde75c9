// Adds up the positive numbers, and counts them in `*found`.
int sum_positive(const int *values, int n, int *found) {
  int total = 0;
  *found = 0;
  for (int i = 0; i < n; i++)
    if (values[i] > 0) {
      total += values[i];
      ++*found;
    }
  return total;
}
