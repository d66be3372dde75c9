// A generator of random numbers and a hash overflow an `int`, which real programs count on.
// RUN: %fresh
// RUN: jlc -O3 %s -o a && %run ./a

__attribute__((noinline)) void fill(unsigned char *bytes) {
  int seed = 1;
  for (int i = 0; i < 1000; i++) {
    seed = seed * 1664525 + 1013904223;
    bytes[i] = (unsigned)seed >> 16;
  }
}

__attribute__((noinline)) int bucket(const unsigned char *bytes, int n) {
  int hash = 0;
  for (int i = 0; i < n; i++)
    hash = 31 * hash + bytes[i];
  return (hash < 0 ? -hash : hash) % 1000;
}

int main(void) {
  static unsigned char bytes[1000];
  fill(bytes);
  unsigned seed = 1;
  unsigned hash = 0;
  for (int i = 0; i < 1000; i++) {
    seed = seed * 1664525 + 1013904223;
    hash = 31 * hash + bytes[i];
    const unsigned magnitude = (int)hash < 0 ? -hash : hash;
    if (bytes[i] != (unsigned char)(seed >> 16) || bucket(bytes, i + 1) != (int)(magnitude % 1000))
      return 1;
  }
  return 0;
}
