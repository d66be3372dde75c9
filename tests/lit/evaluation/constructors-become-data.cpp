// RUN: %cxx %s | %jlm -O2 > %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: %link -o %t < %t.ll && %run %t | FileCheck %s --check-prefix=OUTPUT

// CHECK-DAG: crc = internal {{global|constant}} [256 x i32] [i32 0, i32 1996959894, i32 -301047508,
// CHECK-DAG: @ring = {{.*}} global %struct.Ring <{ ptr @ring, ptr getelementptr (i8, ptr @_ZL3crc, i64 12), ptr @_ZL5twicei, double 1.500000e+00, i8 1,
// CHECK-DAG: @derived = {{.*}} global i32 755167117
// Only that of <iostream> is left.
// CHECK-DAG: @llvm.global_ctors = appending global [1 x
// OUTPUT: 2d02ef8d 990951ba 8

#include <iostream>

static unsigned crc[256];

__attribute__((constructor(101))) static void fill() {
  for (unsigned byte = 0; byte < 256; ++byte) {
    unsigned c = byte;
    for (int bit = 0; bit < 8; ++bit)
      c = c & 1 ? 0xedb88320 ^ (c >> 1) : c >> 1;
    crc[byte] = c;
  }
}

static int twice(int n) {
  return 2 * n;
}

struct Ring {
  Ring() : next(this), entry(crc + 3), apply(twice), weight(twice(3) / 4.0), isReady(true) {}
  Ring *next;
  const unsigned *entry;
  int (*apply)(int);
  double weight;
  bool isReady;
} ring;

unsigned derived = crc[255];

int main(int argc, char **) {
  std::cout << std::hex << derived << ' ' << *ring.next->entry << ' ' << ring.apply(argc + 3)
            << '\n';
}
