// RUN: %cc --target=x86_64-linux-gnu %s | %jlm -O2 --remarks -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='unrolled a loop partially'
#define PACK(count)                                                                                \
  for (int i = 0; i < count; i++)                                                                  \
    if (b[i] > 0)                                                                                  \
      *a++ = b[i];

// CHECK: in pack_many: unrolled a loop partially
void pack_many(float *a, const float *b) {
  PACK(4096)
}

void pack_some(float *a, const float *b, int n) {
  PACK(n)
}
