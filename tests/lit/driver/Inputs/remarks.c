static int square(int x) {
  return x * x;
}

void scale(float *restrict a, int n) {
  for (int i = 0; i < n; i++)
    a[i] *= 2.5F;
}

void accumulate(int *a, int n) {
  for (int i = 1; i < n; i++)
    a[i] += square(a[i - 1]);
}
