// RUN: %cc %s | %jlm -O2 | FileCheck %s

struct Config {
  int divisor, hits;
};
static struct Config config = {7, 0}, shared = {9, 0}, copied = {11, 0};
static int mode;
void see(struct Config *);

__attribute__((noinline)) static int apply(struct Config *c, int x) {
  c->hits += x;
  return x / c->divisor + c->hits;
}

// CHECK-LABEL: @through_a_pointer(
// CHECK: sdiv i32 %x, 7
int through_a_pointer(int x) {
  return apply(&config, x);
}

void reset(void) {
  mode = 0;
}

// CHECK-LABEL: @only_given_its_first_value(
// CHECK-NEXT: ret i32 0
int only_given_its_first_value(void) {
  return mode;
}

// CHECK-LABEL: @escaped(
// CHECK: load
int escaped(void) {
  see(&shared);
  return shared.divisor;
}

void overwrite(const char *bytes, unsigned long size) {
  __builtin_memcpy(&copied, bytes, size);
}

// CHECK-LABEL: @overwritten(
// CHECK: load
int overwritten(void) {
  return copied.divisor;
}
