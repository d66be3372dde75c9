static int helper(int x, int y) {
  return x * y;
}

int square(int x) {
  return helper(x, x);
}

int unused(void) {
  return 1;
}
