// RUN: %cc -DFREE %s | %counts -O3 --insert-before=reorder-nests:scramble-nests | grep -E '^ *[1-9][0-9]* +scramble-nests'
// RUN: %cc %s | %counts -O3 --insert-before=reorder-nests:scramble-nests | not grep -E '^ *[1-9][0-9]* +scramble-nests'

#ifdef FREE
float a[64][64], b[64][64];

// A move is drawn at random, so one nest might get none.
#define NEST(to, from)                                                                             \
  for (int i = 0; i < 64; i++)                                                                     \
    for (int j = 0; j < 64; j++)                                                                   \
      to[i][j] = from[j][i] + i;                                                                   \
  work()
void work(void);

void fill(void) {
  NEST(a, b);
  NEST(b, a);
  NEST(a, b);
  NEST(b, a);
  NEST(a, b);
  NEST(b, a);
}
#else
void work(int);

void call(int n, int m) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      work(i + j);
}
#endif
