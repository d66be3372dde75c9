// RUN: %cc %s | %jlm -O1 | %link -o %t
// RUN: %run %t
static int succeed(void) {
  return 0;
}
static void *resolve(void) {
  return succeed;
}
static int chosen(void) __attribute__((ifunc("resolve")));

int main(void) {
  return chosen();
}
