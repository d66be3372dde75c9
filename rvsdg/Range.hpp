#pragma once

/// \file
/// The ranges over nodes, ports and users.

#include <cstddef>
#include <iterator>
#include <utility>

namespace jlm::rvsdg {

/// The elements of an intrusive list. The loop body may unlink the element that it is given.
template <class T, T *(T::*Next)() const>
class ListRange {
public:
  class Iterator {
  public:
    using value_type = T;
    using difference_type = std::ptrdiff_t;

    explicit Iterator(T *at = nullptr) : at_(at), next_(at ? (at->*Next)() : nullptr) {}
    T &operator*() const { return *at_; }
    Iterator &operator++() { return *this = Iterator(next_); }
    Iterator operator++(int) { return std::exchange(*this, Iterator(next_)); }
    bool operator==(const Iterator &other) const { return at_ == other.at_; }

  private:
    T *at_;
    T *next_;
  };

  explicit ListRange(T *first) : first_(first) {}
  Iterator begin() const { return Iterator(first_); }
  Iterator end() const { return Iterator(); }

private:
  T *first_;
};

/// A run of the ports of a node or region.
template <class Owner, class Port, Port &(Owner::*At)(size_t) const>
class PortRange {
public:
  class Iterator {
  public:
    using value_type = Port;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(const Owner *owner, size_t index) : owner_(owner), index_(index) {}
    Port &operator*() const { return (owner_->*At)(index_); }
    Port *operator->() const { return &**this; }
    Iterator &operator++() { return *this = Iterator(owner_, index_ + 1); }
    Iterator operator++(int) { return {owner_, index_++}; }
    bool operator==(const Iterator &other) const { return index_ == other.index_; }

  private:
    const Owner *owner_ = nullptr;
    size_t index_ = 0;
  };

  PortRange(const Owner &owner, size_t first, size_t last)
      : owner_(&owner), first_(first), last_(last) {}
  Iterator begin() const { return {owner_, first_}; }
  Iterator end() const { return {owner_, last_}; }
  size_t size() const { return last_ - first_; }
  bool empty() const { return first_ == last_; }
  Port &operator[](size_t index) const { return (owner_->*At)(first_ + index); }

private:
  const Owner *owner_;
  size_t first_;
  size_t last_;
};

} // namespace jlm::rvsdg
