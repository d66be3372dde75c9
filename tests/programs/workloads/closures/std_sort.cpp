// `std::sort` and a heap, with comparators that are plain functions of one type.

#include "../workload.h"

#include <algorithm>
#include <vector>

namespace {

bool ascending(uint32_t a, uint32_t b) {
  return a < b;
}

bool by_low_half(uint32_t a, uint32_t b) {
  return (a << 16 | a >> 16) < (b << 16 | b >> 16);
}

void sort(uint64_t *checksum) {
  std::vector<uint32_t> numbers(4000);
  std::generate(numbers.begin(), numbers.end(), random_bits);
  std::sort(numbers.begin(), numbers.end(), ascending);
  mix_bytes(checksum, numbers.data(), numbers.size() * sizeof numbers[0]);
  std::sort(numbers.begin(), numbers.end(), by_low_half);
  mix_bytes(checksum, numbers.data(), numbers.size() * sizeof numbers[0]);
}

} // namespace

int main(int argc, char **argv) {
  repeat_and_report("sort", sort, parse_rounds(argc, argv));
}
