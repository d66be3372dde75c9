// Functions about which the tests ask the viewer: what happened here, and why not?
extern "C" int puts(const char *);

namespace stats {
__attribute__((noinline)) void audit(long sum) {
  if (sum < 0)
    puts("negative");
}
} // namespace stats

extern "C" {
void report(int *);

void stores(int *a) {
  int r[2];
  r[1] = -1;
  r[0] = a[0];
  r[1] = a[0];
  report(r);
}

static void set(int *p) {
  *p = 1;
}

void twins() {
  int r[2];
  set(r);
  set(r + 1);
  r[0] = 2;
  report(r);
}

int calls(const long *values, int n) {
  long sum = 0;
  for (int i = 0; i < n; i++) {
    sum += values[i];
    stats::audit(sum);
  }
  return puts("done");
}

void prefix(int *a, int n) {
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1];
}

void scale(float *__restrict out, const float *in) {
  for (int i = 0; i < 1000; i++)
    out[i] = 3 * in[i];
}

int blocked(int *p, int *q) {
  int first = *p;
  *q = 7;
  return first + *p;
}

int table[64];
int other[64];

int facts(unsigned x, int *p) {
  unsigned index = x & 28;
  table[index] = 1;
  other[index] = 2;
  return *p;
}

void counted(bool rare) {
  for (int i = 0; i < 400; i += 4) {
    table[0] = i;
    report(table);
  }
  if (__builtin_expect(rare, 0))
    puts("rare");
}

void overlaps(float *out, const float *in, int count) {
  for (int i = 0; i < count; i++)
    out[i] = 2 * in[i];
}
}
