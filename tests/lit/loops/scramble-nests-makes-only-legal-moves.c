// RUN: %cc -DFREE %s | %counts -O3 --insert-before=reorder-nests:scramble-nests | grep -E '^ *[1-9][0-9]* +scramble-nests'
// RUN: %cc %s | %counts -O3 --insert-before=reorder-nests:scramble-nests | not grep -E '^ *[1-9][0-9]* +scramble-nests'

#ifdef FREE
float a[64][64], b[64][64];

void fill(void) {
  for (int i = 0; i < 64; i++)
    for (int j = 0; j < 64; j++)
      a[i][j] = b[j][i] + i;
}
#else
void work(int);

void call(int n, int m) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      work(i + j);
}
#endif
