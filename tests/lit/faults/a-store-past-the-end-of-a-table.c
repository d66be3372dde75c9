// RUN: %cc %s | %jlm -O2 | FileCheck %s
// CHECK: define {{.*}}@reset(

static struct {
  int id, size;
} table[2] = {{1, 2}, {3, 4}};

int reset(int count) {
  if (count > 2)
    table[2].id = 0;
  return table[count & 1].id;
}
