// Each call here has known arguments, and each must stay.

// RUN: %cc %s | %jlm --passes=promote-locals --emit=rvsdg > %t.before
// RUN: %cc %s | %jlm --passes=promote-locals,precompute --emit=rvsdg --remarks 2>%t.remarks | diff %t.before -
// RUN: FileCheck %s < %t.remarks
// RUN: %cc %s | %jlm -O3 | llvm-as -o /dev/null

#include <limits.h>
#include <math.h>
#include <stdio.h>

int variable = 1;
static const volatile int port = 2;
extern const int elsewhere;
__attribute__((weak)) const int replaceable = 3;
extern int maybe __attribute__((weak));
static const int left[2] = {1, 2}, right[2] = {3, 4};
static _Thread_local const int own = 1;

#define CASE(name, type, body)                                                                     \
  static type name(int n) {                                                                        \
    body;                                                                                          \
  }                                                                                                \
  type use_##name(void) {                                                                          \
    return name(2);                                                                                \
  }

// CHECK-DAG: @endless to run time: the budget of {{[0-9]+}} steps is spent
CASE(endless, int, while (n != 1) n ^= 4; return n)
// CHECK-DAG: @deep to run time: the budget of {{[0-9]+}} calls within calls is spent
CASE(deep, int, return n == 1 ? 0 : 1 + deep(n + 1))
// CHECK-DAG: @large to run time: the budget of {{[0-9]+}} bytes
CASE(large, int, char bytes[1 << 24]; bytes[n] = 1; return bytes[n])
// CHECK-DAG: @prints to run time: cannot run a call to @puts
CASE(prints, int, puts("text"); return n)
// CHECK-DAG: @reads to run time: cannot run an access to @variable, which may change
CASE(reads, int, return n + variable)
// CHECK-DAG: @writes to run time: cannot run an access to @variable
CASE(writes, int, return variable = n)
// CHECK-DAG: @polls to run time: cannot run a volatile or atomic access
CASE(polls, int, return n + port)
// CHECK-DAG: @imports to run time: cannot run an access to @elsewhere, which is not defined here
CASE(imports, int, return n + elsewhere)
// CHECK-DAG: @interposed to run time: cannot run an access to @replaceable, which may be replaced
CASE(interposed, int, return (&replaceable)[n - 2])
// CHECK-DAG: @divides to run time: undefined behaviour: a division by zero
CASE(divides, int, return 1 / (n - 2))
// CHECK-DAG: @overruns to run time: undefined behaviour: out of bounds
CASE(overruns, int, return left[n])
// CHECK-DAG: @overflows to run time: its result
CASE(overflows, int, return INT_MAX + n)
// CHECK-DAG: @leaks to run time: its result
CASE(leaks, long, return (long)(left + n) % 1000)
// CHECK-DAG: @puns to run time: its result
CASE(puns, int, const int *p = left + n; return ((const char *)&p)[1])
// CHECK-DAG: @orders to run time: cannot run a comparison of addresses
CASE(orders, int, return left + n == right)
// CHECK-DAG: @probes to run time: cannot run a comparison of addresses
CASE(probes, int, int *p = &maybe + (n - 2); return p != 0)
// CHECK-DAG: @threads to run time: its result
CASE(threads, const int *, return &own)
// CHECK-DAG: @dangles to run time: its result
CASE(dangles, int *, int *p = &n; return p)
// CHECK-DAG: @outlives to run time: undefined behaviour: {{.*}} out of scope
CASE(
    outlives, int, int *p; {
      int inner = n;
      p = &inner;
    } return *p)
// CHECK-DAG: @no_number to run time: its result
CASE(no_number, double, return (n - 2.0) / (n - 2.0))
// CHECK-DAG: @fuses to run time: cannot run a multiplication and addition
CASE(fuses, double, const double x = n / 3.0; return x * x - 4.0 / 9)
// CHECK-DAG: @rounds to run time: cannot run a call to @sin
CASE(rounds, double, return sin(n))

// CHECK-DAG: @hook to run time: cannot run a call to @hook, which may be replaced
__attribute__((weak)) int hook(int n) {
  return n;
}
int use_hook(void) {
  return hook(2);
}
