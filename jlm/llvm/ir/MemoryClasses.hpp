#pragma once

// What points-to analysis leaves on the graph. It sorts all objects into at most 63 classes, and
// marks each node with the classes that it may touch. The marks are metadata, so they follow a node
// through inlining and every other copy. A node without one may touch anything.

#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/Vocabulary.hpp"
#include "rvsdg/Graph.hpp"

#include <bit>

namespace jlm::llvm {

/// A set of classes, as bits.
using MemoryClasses = uint64_t;
constexpr size_t NumMemoryClasses = 63;
constexpr MemoryClasses AllMemory = (MemoryClasses{1} << NumMemoryClasses) - 1;

enum class MemoryUse : uint32_t {
  Touches = static_cast<uint32_t>(MetadataKind::TouchedClasses),
  Writes = static_cast<uint32_t>(MetadataKind::WrittenClasses),
};

inline MemoryClasses ClassesOf(const Node &node, MemoryUse use) {
  const Handle mark = node.annotations.Find(static_cast<uint32_t>(use));
  return mark ? std::bit_cast<uint64_t>(mark) & AllMemory : AllMemory;
}

/// The entry for a node's metadata. Its handle is null if it says nothing.
inline rvsdg::Metadata::value_type MarkFor(MemoryUse use, MemoryClasses classes) {
  // The top bit keeps the empty set apart from no mark.
  return {static_cast<uint32_t>(use),
          classes == AllMemory ? nullptr : std::bit_cast<Handle>(classes | ~AllMemory)};
}

inline void SetClasses(Node &node, MemoryUse use, MemoryClasses classes) {
  const auto [kind, mark] = MarkFor(use, classes);
  node.annotations.Set(kind, mark, node.region().graph());
}

} // namespace jlm::llvm
