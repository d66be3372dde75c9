// Regions with helper predicates, exceptions, lifetime markers and several states.
struct Guard {
  explicit Guard(int);
  ~Guard();
  int parts[3];
};
int step(int *);

static int find(const int *rows, int n, int wanted) {
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) {
      if (rows[(i * n) + j] < 0)
        break;
      if (rows[(i * n) + j] == wanted)
        return i;
    }
  }
  return -1;
}

int guarded(int *rows, int n) {
  int total = 0;
  for (int i = 0; i < n; ++i) {
    const Guard guard(i);
    int pair[2];
    pair[1] = -1;
    pair[0] = rows[i];
    pair[1] = guard.parts[1];
    switch (step(pair)) {
    case 0: continue;
    case 1: total += find(rows, n, i); break;
    case 7: return total;
    default: total += n > 9 ? guarded(rows, n / 2) : 1;
    }
  }
  return total;
}
