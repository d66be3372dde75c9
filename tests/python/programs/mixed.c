// Loops, branches, memory, calls and intrinsics, for the random calls.

#include <stdlib.h>
#include <string.h>

struct pair {
  int first;
  double second;
};

static int table[8] = {3, 1, 4, 1, 5, 9, 2, 6};

static int square(int x, int unused) {
  return x * x;
}

static int fib(int n) {
  return n < 2 ? n : fib(n - 1) + fib(n - 2);
}

double weigh(struct pair *pairs, int n) {
  struct pair copy;
  double total = 0;
  for (int i = 0; i < n; ++i) {
    memcpy(&copy, &pairs[i], sizeof copy);
    switch (copy.first & 3) {
    case 0: total += copy.second; break;
    case 1: total -= __builtin_fabs(copy.second); break;
    case 2: continue;
    default: pairs[i].first = __builtin_clz(copy.first) / n;
    }
    if (total > 100)
      break;
  }
  return total;
}

void fill(int *out, volatile int *flag) {
  for (int i = 0; i < 8; ++i)
    for (int j = 0; j < 4; ++j)
      out[i] += table[i] * square(j, i);
  *flag = __atomic_fetch_add(out, 1, __ATOMIC_SEQ_CST);
}

int main(void) {
  int *block = calloc(8, sizeof *block);
  int flag;
  fill(block, &flag);
  int result = block[3] + fib(flag & 7);
  free(block);
  return result;
}
