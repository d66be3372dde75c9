#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace jlm::rvsdg {

/// A number for a table that no other has had; never 0. Its address would not do, since a later
/// table may have the same.
inline uint64_t NewTableId() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

/// One thread's recent answers from tables that all threads share, so that it seldom needs their
/// locks. Declare it `thread_local`.
template <class Key, class Value, size_t Size = 512>
class ThreadCache {
public:
  /// The answer for `key`, from `ask` unless it is here. `isRight` may reject one that is.
  Value Get(uint64_t table, const Key &key, size_t hash, const auto &ask, const auto &isRight) {
    constexpr uint64_t GoldenRatio = 0x9e3779b97f4a7c15;
    Slot &slot = slots_[((hash * GoldenRatio) >> 32U) % Size];
    if (slot.table != table || slot.key != key || !isRight(slot.value))
      slot = {table, key, ask()};
    return slot.value;
  }

  Value Get(uint64_t table, const Key &key, size_t hash, const auto &ask) {
    return Get(table, key, hash, ask, [](const Value &) { return true; });
  }

private:
  struct Slot {
    uint64_t table = 0;
    Key key = {};
    Value value = {};
  };

  std::array<Slot, Size> slots_;
};

} // namespace jlm::rvsdg
