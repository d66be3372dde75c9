// Formats numbers, strings and lists with fmt.
#include "../workload.h"

#define FMT_HEADER_ONLY
#include <fmt/format.h>
#include <fmt/printf.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

namespace {

void mixText(uint64_t *checksum, const std::string &text) {
  mix_bytes(checksum, text.data(), text.size());
}

void integers(uint64_t *checksum) {
  for (int i = 0; i < 2000; i++) {
    const uint32_t bits = random_bits();
    mixText(checksum, fmt::format("{} {:#010x} {:>+8} {:b}", bits, bits >> 3U,
                                  static_cast<int16_t>(bits), bits % 1000));
  }
}

void fractions(uint64_t *checksum) {
  for (int i = 0; i < 1000; i++) {
    const double number = random_fraction() * 1e5;
    mixText(checksum, fmt::format("{} {:.3f} {:14.6e}", number, number, 1 / (number + 1)));
  }
}

void tables(uint64_t *checksum) {
  std::vector<uint32_t> row;
  for (int i = 0; i < 500; i++) {
    row.resize(random_below(12), random_below(5000));
    const std::string name = fmt::sprintf("row %d of %s", i, "caf\u00e9");
    mixText(checksum, fmt::format("{:*^30}|{}|{:?}", name, fmt::join(row, ", "), name));
  }
}

} // namespace

int main(int argc, char **argv) {
  const int rounds = parse_rounds(argc, argv);
  repeat_and_report("integers", integers, rounds);
  repeat_and_report("fractions", fractions, rounds);
  repeat_and_report("tables", tables, rounds);
}
