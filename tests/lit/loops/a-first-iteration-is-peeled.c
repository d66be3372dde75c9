// RUN: %cc %s -o %t.ll
// RUN: %jlm -O2 --remarks %t.ll -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=peeled
// RUN: %jlm -O2 %t.ll | %link -o %t && %run %t
#define OPAQUE __attribute__((noinline))

// CHECK: in differences: peeled the first iteration
// CHECK: in differences: vectorized a loop
OPAQUE void differences(int *restrict out, const int *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = i > 0 ? in[i] - in[i - 1] : in[i];
}

OPAQUE void tests_a_later_one(int *out, int n) {
  for (int i = 0; i < n; i++)
    out[i] += i > 2 ? i : 7;
}

int main(int argc, char **argv) {
  const int in[] = {3, 5, 9};
  int one[] = {0, 0, 0}, all[] = {0, 0, 0};
  differences(one, in, argc);
  differences(all, in, argc + 2);
  return one[0] != 3 || one[1] != 0 || all[0] != 3 || all[2] != 4;
}
