// REQUIRES: x86_64
// RUN: for level in 1 2 3 s; do \
// RUN:   jlc -O$level -g -fjlm-strict -fjlm-verify-each %s -o %t && %run %t || exit; done
// RUN: jlc -O2 -S -emit-llvm %s -o - | FileCheck %s

void first(void);
void second(void);
int key;

// As with Linux's static keys, the operands are constants only once the function is inlined.
static inline __attribute__((always_inline)) int is_set(int *address, int bit) {
  asm goto(".if %c1; jmp %l[yes]; .endif # %c0" ::"i"(address), "i"(bit)::yes);
  return 0;
yes:
  return 1;
}

// The label leads to its code without a test.
// CHECK-LABEL: define {{.*}} @choose
// CHECK: callbr void asm sideeffect {{.*}}"i,i,!i{{.*}}(ptr @key, i32 1)
// CHECK-NOT: {{phi|br i1|switch}}
// CHECK: }
__attribute__((noinline)) void choose(void) {
  if (is_set(&key, 1))
    first();
  else
    second();
}

// Outputs hold on every way out.
__attribute__((noinline)) int classify(int n) {
  int twice;
  asm goto("leal (%1,%1), %0; decl %1; js %l[negative]; jz %l[zero]"
           : "=&r"(twice), "+r"(n)::"cc"
           : negative, zero);
  return twice + n;
negative:
  return twice - 100;
zero:
  return twice + 100;
}

__attribute__((noinline)) int count_down(int n) {
  int sum = 0;
again:
  sum += n;
  asm goto("decl %0; jnz %l[again]" : "+r"(n)::"cc" : again);
  return sum;
}

__attribute__((noinline)) int count_odd(int limit) {
  int count = 0;
  for (int i = 0; i < limit; i++) {
    asm goto("testl $1, %0; jz %l[even]" ::"m"(i) : "cc" : even);
    count++;
  even:;
  }
  return count;
}

__attribute__((noinline)) void first(void) {
  key = 1;
}

__attribute__((noinline)) void second(void) {
  key = 2;
}

int main(void) {
  choose();
  return key != 1 || is_set(&key, 0) || classify(5) != 14 || classify(1) != 102 ||
         classify(-3) != -106 || count_down(4) != 10 || count_odd(9) != 4;
}
