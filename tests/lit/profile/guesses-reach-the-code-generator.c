// RUN: %cc %s | %jlm -O2 | FileCheck %s

int puts(const char *);
int work(int);

// Only a cold way calls it.
__attribute__((noinline)) static void explain(int code) {
  work(code);
  work(-code);
}

// CHECK: define {{.*}}@checked(
// CHECK: br i1 {{.*}} !prof
// CHECK: define {{.*}}@explain({{.*}} [[COLD:#[0-9]+]]
int checked(int *p) {
  if (!p) {
    puts("no value");
    return -1;
  }
  if (*p > 100) {
    explain(*p);
    __builtin_abort();
  }
  return *p;
}

// CHECK: define {{.*}}@even(
// CHECK-NOT: !prof
int even(float a, float b) {
  return a < b ? work(a) : work(b) + 1;
}

// CHECK: define {{.*}}@run(
// The way to `exit` may hold all the work.
// CHECK: define {{.*}}@solve({{.*}} [[PLAIN:#[0-9]+]]
__attribute__((noinline)) static void solve(int count) {
  while (count--)
    work(count);
}

_Noreturn void exit(int);
void run(int count) {
  if (count > 1) {
    solve(count);
    exit(0);
  }
}

// CHECK-DAG: attributes [[PLAIN]] = { noinline
// CHECK-DAG: attributes [[COLD]] = { cold
