// RUN: %cc %s | %jlm --passes=promote-locals,normalize,inline --remarks -o /dev/null 2>&1 \
// RUN:   | FileCheck %s
_Noreturn void fail(void);
void warn(void);

#define STEP x = (x * 3) ^ (x >> 5);
#define STEPS STEP STEP STEP STEP STEP STEP STEP STEP

unsigned checked(unsigned x) {
  if (x == 0)
    fail();
  STEPS STEPS return x;
}

unsigned warned(unsigned x) {
  if (x == 0)
    warn();
  STEPS STEPS return x;
}

// CHECK: in caller: inlined checked
// CHECK: in caller: did not inline warned: it is too large
unsigned caller(unsigned x) {
  return warned(checked(x));
}
