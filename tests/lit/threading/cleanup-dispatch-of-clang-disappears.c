// With a local in the loop, clang steers `break` and `return` through a switch of its own.
// RUN: %cc %s -o %t.ll
// RUN: grep -q 'switch i32' %t.ll
// RUN: %jlm -O1 %t.ll | not grep 'switch i32'
int next(void);

int find(void) {
  for (;;) {
    int value = next();
    if (value < 0)
      break;
    if (value > 9)
      return value;
  }
  return next();
}
