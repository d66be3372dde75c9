// RUN: %cc %s | %jlm -O2 - | llc -O2 -relocation-model=pic -filetype=obj -o %t.o
// RUN: clang %t.o -o %t
// RUN: %run %t
int is_odd(unsigned n);

__attribute__((noinline)) int is_even(unsigned n) {
  return n == 0 ? 1 : is_odd(n - 1);
}

__attribute__((noinline)) int is_odd(unsigned n) {
  return n == 0 ? 0 : is_even(n - 1);
}

int main(void) {
  return is_odd(10000000);
}
