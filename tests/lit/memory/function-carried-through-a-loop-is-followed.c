// The only call takes its callee from a loop that leaves it alone.
// RUN: %cc %s | %jlm -O2 - | %link -o %t
// RUN: %run %t
volatile int again;

__attribute__((noinline)) static int overwrite(int *p, int *q) {
  const int before = *p;
  *q = 2;
  return before + *p;
}

int main(void) {
  int (*callee)(int *, int *) = overwrite;
  do
    callee = callee;
  while (again);
  int cell = 1;
  return callee(&cell, &cell) != 3;
}
