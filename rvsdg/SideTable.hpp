#pragma once

// Where an analysis keeps its facts.

#include <algorithm>
#include <vector>

namespace jlm::rvsdg {

/// What an analysis knows about each node, or each output, of one arena. Indexed by dense ids.
template <class Key, class Value>
class SideTable {
public:
  Value &operator[](const Key &key) {
    if (key.id() >= cells_.size())
      cells_.resize(std::max<size_t>(key.id() + 1, cells_.size() * 2));
    return cells_[key.id()].value;
  }

  /// A default value if nothing was stored.
  Value Get(const Key &key) const {
    return key.id() < cells_.size() ? cells_[key.id()].value : Value();
  }

private:
  // The wrapper keeps `std::vector<bool>` away.
  struct Cell {
    Value value{};
  };
  std::vector<Cell> cells_;
};

} // namespace jlm::rvsdg
