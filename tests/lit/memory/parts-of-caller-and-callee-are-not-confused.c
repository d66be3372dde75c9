// The caller keeps `b` with the rest of memory, and the callee keeps it with `a`.
// RUN: %cc %s -o %t.ll
// RUN: %jlm --passes=promote-locals,points-to,split-states,inline,normalize %t.ll | %link -o %t
// RUN: %run %t
static int a, b, c, d;

static int get(int which) {
  return *(which ? &a : &b) + c + d;
}

__attribute__((noinline)) int f(int which) {
  a = 0;
  c = 0;
  d = 0;
  b = 2;
  const int value = get(which);
  b = 3;
  return value;
}

int main(void) {
  return f(0) != 2;
}
