// RUN: %cc %s > %t.ll
// RUN: %jlm -Os %t.ll | grep -c 'store volatile' | grep -x 1
// RUN: %jlm -O2 %t.ll | grep -c 'store volatile' | grep -x 8
volatile int port;
void f(void) {
  for (int i = 0; i < 8; i++)
    port = i;
}
