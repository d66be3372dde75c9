// Packs and unpacks standard input, as often as the argument says.

#include "driver.h"

#include <snappy.h>
#include <string>

int main(int argc, char **argv) {
  REQUIRE(argc == 2);
  size_t size;
  const char *input = read_input(&size);
  std::string packed(snappy::MaxCompressedLength(size), 0), unpacked(size, 0);
  size_t packedSize = 0;
  for (int round = atoi(argv[1]); round > 0; --round) {
    snappy::RawCompress(input, size, packed.data(), &packedSize);
    REQUIRE(snappy::RawUncompress(packed.data(), packedSize, unpacked.data()));
  }
  REQUIRE(unpacked == std::string(input, size));
  printf("%zu %08x\n", packedSize, hash_bytes(packed.data(), packedSize));
}
