// RUN: %cc %s | %jlm -O2 --disable=inline,points-to,resolve-calls -S | FileCheck %s
int *kept;
int total;

// CHECK: define {{.*}} @copy(ptr noundef captures(none) %to, ptr noundef readonly captures(none) %from) #[[ARGUMENTS:[0-9]+]]
void copy(int *to, const int *from) {
  *to = *from;
}

// CHECK: define {{.*}} @keep(ptr noundef %p)
void keep(int *p) {
  kept = p;
}

// CHECK: define {{.*}} @next(ptr noundef readonly captures(ret: address, provenance) %p)
int *next(int *p) {
  return p + *p;
}

// CHECK: define {{.*}} @same(ptr noundef readonly captures(address) %a, ptr noundef readonly captures(address) %b)
int same(const int *a, const int *b) {
  return a == b;
}

// CHECK-LABEL: define {{.*}} @forwards(
// CHECK: ret i32 7
int forwards(int *p) {
  int local = 0;
  total = 7;
  copy(&local, p);
  return total;
}

// CHECK-LABEL: define {{.*}} @reloads(
// CHECK: load i32, ptr %local
int reloads(void) {
  int local = 1;
  keep(&local);
  next(&total)[0] = 2;
  copy(kept, &total);
  return local;
}

// Both tables are copies of one constant, but they have different addresses.
// CHECK-LABEL: define {{.*}} @compares(
// CHECK-COUNT-2: alloca
int compares(void) {
  static const struct Table {
    int numbers[40];
  } original = {{1, 2, 3}};
  struct Table first = original;
  struct Table second = original;
  return same(first.numbers, second.numbers);
}

// CHECK: attributes #[[ARGUMENTS]] = {{.*}} memory(argmem: readwrite)
