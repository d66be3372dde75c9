#include "rvsdg/Hash.hpp"

#include <gtest/gtest.h>

#include <set>

namespace jlm::rvsdg {
namespace {

TEST(Hash, TellsPairsOfNearbyAddressesApart) {
  constexpr size_t Heap = 0x5555'0000'0000;
  constexpr size_t Count = 64;
  std::set<size_t> hashes;
  for (size_t first = 0; first < Count; ++first) {
    for (size_t second = 0; second < Count; ++second)
      hashes.insert(MixHash(Heap + (16 * first), Heap + (16 * second)));
  }
  EXPECT_EQ(hashes.size(), Count * Count);
}

} // namespace
} // namespace jlm::rvsdg
