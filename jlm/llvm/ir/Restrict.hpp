#pragma once

// What `restrict` promised in a function that has been inlined. The promise holds within one
// activation: one run through the inlined body. So, unlike LLVM's scopes, this says which loops lie
// within an activation, and it is not written out.

#include "jlm/llvm/ir/Metadata.hpp"

#include <llvm/ADT/DenseMap.h>

namespace jlm::llvm {

/// On a load or a store: the activations that it is part of. On a theta: those within which all its
/// iterations run.
struct Activations {
  struct Entry {
    /// Unique within the function.
    uint32_t activation;
    /// A bit for each `restrict` parameter. The address is based on one of these.
    uint32_t basedOn = 0;
    /// It is based on none of these.
    uint32_t apartFrom = 0;

    bool operator==(const Entry &) const = default;
    friend size_t hash_value(const Entry &entry) {
      return rvsdg::HashOf(std::tie(entry.activation, entry.basedOn, entry.apartFrom));
    }
  };

  /// Null if the node is not part of that one.
  static const Entry *Find(const Node &node, uint32_t activation);
  static void Add(Node &node, Entry entry);
  static uint32_t New(const Region &region) { return region.arena().NewNodeId(); }

  std::vector<Entry> entries;

  static constexpr auto Kind = MetadataKind::Activations;
  auto Key() const { return std::tie(entries); }
};

/// Whether two accesses, of which one writes, are promised to be apart. That is for all their runs
/// during one run of the region `within`, or of the function if that is null.
bool AreApartByRestrict(const Node &one, const Node &other, const Region *within);

/// Gives the copies of some code activations of their own.
class ActivationRenamer {
public:
  /// A copy of the body of `loop` stays in the activations that the loop lies within.
  explicit ActivationRenamer(const Region &target, const Node *loop = nullptr)
      : target_(target), loop_(loop) {}

  /// `copy` has lost the original's entries.
  void Restate(const rvsdg::Annotations &original, rvsdg::Annotations &copy);

private:
  const Region &target_;
  const Node *loop_;
  ::llvm::SmallDenseMap<uint32_t, uint32_t> renamed_;
};

} // namespace jlm::llvm
