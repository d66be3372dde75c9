// RUN: %cc -DFREE %s | %counts -O3 --insert-before=reorder:scramble-nests | grep -E '^ *[1-9][0-9]* +scramble-nests'
// RUN: %cc %s | %counts -O3 --insert-before=reorder:scramble-nests | not grep -E '^ *[1-9][0-9]* +scramble-nests'

#ifdef FREE
void clear(int n, int m, float *a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      a[(long)i * m + j] = i + j;
}
#else
void work(int);

void call(int n, int m) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      work(i + j);
}
#endif
