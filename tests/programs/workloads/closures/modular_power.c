// Number theory with the modulus as an argument, and a stencil with its radius as one.

#include "../workload.h"

__attribute__((noinline)) static uint64_t power(uint64_t base, uint64_t exponent,
                                                uint64_t modulus) {
  uint64_t result = 1;
  for (base %= modulus; exponent > 0; exponent /= 2) {
    if (exponent % 2)
      result = result * base % modulus;
    base = base * base % modulus;
  }
  return result;
}

__attribute__((noinline)) static void smooth(const int *in, int *out, int count, int radius) {
  for (int i = radius; i < count - radius; ++i) {
    int sum = 0;
    for (int k = -radius; k <= radius; ++k)
      sum += in[i + k];
    out[i] = sum / (2 * radius + 1);
  }
}

static void inverses(uint64_t *checksum) {
  for (int i = 0; i < 200; ++i) {
    mix(checksum, power(random_bits(), 1000000005, 1000000007));
    mix(checksum, power(random_bits(), 998244351, 998244353));
  }
}

static void blur(uint64_t *checksum) {
  static int first[8000], second[8000];
  for (int i = 0; i < 200; ++i)
    first[random_below(8000)] = random_below(1 << 20);
  smooth(first, second, 8000, 1);
  smooth(second, first, 8000, 3);
  mix_bytes(checksum, first, 4000);
}

int main(int argc, char **argv) {
  repeat_and_report("inverses", inverses, parse_rounds(argc, argv));
  repeat_and_report("blur", blur, parse_rounds(argc, argv));
}
