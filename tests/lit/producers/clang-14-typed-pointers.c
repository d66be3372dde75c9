// REQUIRES: clang-14
// RUN: clang-14 -O2 -g -Xclang -disable-llvm-passes -emit-llvm -c %s -o %t.bc
// RUN: %jlm -O1 %t.bc | %link -o %t
// RUN: %run %t
// RUN: clang-14 -O2 -g -emit-llvm -S %s -o - | %jlm -O1 --shuffle=1 | %link -o %t
// RUN: %run %t
struct Link {
  struct Link *next;
  int value;
};

__attribute__((noinline)) int sum(const struct Link *link) {
  int total = 0;
  for (; link; link = link->next)
    total += link->value;
  return total;
}

int main(int argc, char **argv) {
  struct Link tail = {0, argc}, head = {&tail, 2};
  return sum(&head) != 3;
}
