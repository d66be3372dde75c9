#pragma once

/// \file
/// Hashes for the keys of types and operations.

#include <cstddef>
#include <functional>
#include <ranges>
#include <tuple>

namespace jlm::rvsdg {

/// Adds a value to a hash; the order matters.
inline size_t MixHash(size_t seed, size_t value) {
  const auto scramble = [](size_t bits) {
    bits *= 0x9e3779b97f4a7c15U;
    return bits ^ (bits >> 29U);
  };
  // The seed may be an address too. Tables that hold one node for each hash would otherwise miss
  // equal nodes, depending on where things lie.
  return scramble(scramble(seed) ^ value);
}

/// Hashes whatever has `std::hash` or `hash_value`, and ranges and tuples of such things.
template <class T>
size_t HashOf(const T &value) {
  size_t hash = 0;
  if constexpr (requires { std::hash<T>{}(value); }) {
    hash = std::hash<T>{}(value);
  } else if constexpr (requires { hash_value(value); }) {
    hash = hash_value(value);
  } else if constexpr (std::ranges::range<T>) {
    for (const auto &element : value)
      hash = MixHash(hash, HashOf(element));
  } else {
    std::apply([&](const auto &...field) { ((hash = MixHash(hash, HashOf(field))), ...); }, value);
  }
  return hash;
}

} // namespace jlm::rvsdg
