// Has a phi, a delta and an import.
int puts(const char *);
int odd(int);

int even(int n) {
  return n == 0 ? puts("even") : odd(n - 1);
}

int odd(int n) {
  return n == 0 ? 0 : even(n - 1);
}
