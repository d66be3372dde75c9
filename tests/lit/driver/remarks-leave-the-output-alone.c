// RUN: %cc %s > %t.ll
// RUN: %jlm -O2 %t.ll > %t.quiet 2> %t.nothing
// RUN: %jlm -O2 --remarks %t.ll > %t.loud 2> %t.remarks
// RUN: cmp %t.quiet %t.loud
// RUN: test ! -s %t.nothing
// RUN: test -s %t.remarks
void work(int);
void f(void) {
  for (int i = 0; i < 3; i++)
    work(i);
}
