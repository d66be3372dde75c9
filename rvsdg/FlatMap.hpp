#pragma once

#include "rvsdg/Hash.hpp"

#include <algorithm>
#include <bit>
#include <memory_resource>
#include <utility>
#include <vector>

namespace jlm::rvsdg {

/// A hash map in one array, for the many small tables of a conversion. The standard one, with a
/// heap node per entry, spends most of its time on cache misses. An insertion moves the entries.
template <class Key, class Value>
class FlatMap {
public:
  explicit FlatMap(std::pmr::memory_resource *memory = std::pmr::get_default_resource())
      : cells_(memory) {}

  Value *Find(const Key &key) {
    Cell *cell = cells_.empty() ? nullptr : &CellFor(key);
    return cell && cell->isUsed ? &cell->value : nullptr;
  }

  Value &operator[](const Key &key) {
    Cell *cell = cells_.empty() ? nullptr : &CellFor(key);
    if (cell && cell->isUsed)
      return cell->value;
    if (Reserve(++size_) || !cell)
      cell = &CellFor(key);
    return (*cell = {key, true, Value()}).value;
  }

  /// Makes room for so many entries in all, and says whether that moved them.
  bool Reserve(size_t count) {
    const bool isFull = count * 4 > cells_.size() * 3;
    if (isFull)
      Rehash(std::bit_ceil(std::max<size_t>(4, (count * 4 / 3) + 1)));
    return isFull;
  }

private:
  struct Cell {
    Key key{};
    bool isUsed = false;
    Value value{};
  };

  Cell &CellFor(const Key &key) {
    const size_t mask = cells_.size() - 1;
    size_t index = MixHash(0, HashOf(key)) & mask;
    while (cells_[index].isUsed && cells_[index].key != key)
      index = (index + 1) & mask;
    return cells_[index];
  }

  void Rehash(size_t numCells) {
    std::pmr::vector<Cell> old(numCells, cells_.get_allocator());
    old.swap(cells_);
    for (const Cell &cell : old) {
      if (cell.isUsed)
        CellFor(cell.key) = cell;
    }
  }

  std::pmr::vector<Cell> cells_;
  size_t size_ = 0;
};

} // namespace jlm::rvsdg
