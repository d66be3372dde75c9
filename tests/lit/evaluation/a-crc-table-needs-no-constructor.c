// RUN: %cc %s | %jlm -O2 | FileCheck %s --implicit-check-not=global_ctors --implicit-check-not=@fill

// CHECK: @table = internal constant [256 x i32] [i32 0, i32 1996959894, {{.*}}, i32 755167117]

static unsigned table[256];

__attribute__((constructor)) static void fill(void) {
  for (unsigned byte = 0; byte < 256; ++byte) {
    unsigned c = byte;
    for (int bit = 0; bit < 8; ++bit)
      c = c & 1 ? 0xedb88320 ^ (c >> 1) : c >> 1;
    table[byte] = c;
  }
}

unsigned step(unsigned crc, unsigned char byte) {
  return table[(crc ^ byte) & 0xff] ^ (crc >> 8);
}
