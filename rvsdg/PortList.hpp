#pragma once

/// \file
/// The storage of ports that come and go.

#include "rvsdg/Arena.hpp"

#include <algorithm>

namespace jlm::rvsdg {

/// The ports of a structural node or region. These come and go, and each keeps its address.
template <class P>
class PortList {
public:
  size_t size() const { return size_; }
  P &operator[](size_t index) const { return *ports_[index]; }

  template <class Owner, class... Arguments>
  P &Add(Arena &arena, Owner &owner, const Arguments &...arguments) {
    if (size_ == capacity_) {
      capacity_ = std::max(2U, capacity_ * 2);
      P **grown = arena.Allocate<P *>(capacity_);
      std::copy_n(ports_, size_, grown);
      ports_ = grown;
    }
    P *port = new (arena.Allocate<P>(1)) P(owner, size_, arguments...);
    ports_[size_++] = port;
    return *port;
  }

  /// Drops the chosen ports and renumbers the rest. `isChosen` sees each port's old index.
  template <class Predicate>
  void RemoveIf(const Predicate &isChosen) {
    uint32_t kept = 0;
    for (P *port : std::span(ports_, size_)) {
      if (isChosen(*port))
        continue;
      port->index_ = kept;
      ports_[kept++] = port;
    }
    size_ = kept;
  }

private:
  friend class Compactor;
  P **ports_ = nullptr;
  uint32_t size_ = 0;
  uint32_t capacity_ = 0;
};

} // namespace jlm::rvsdg
