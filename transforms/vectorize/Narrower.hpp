#pragma once

#include "transforms/vectorize/LaneOperation.hpp"
#include "transforms/vectorize/Recipe.hpp"

#include <llvm/ADT/DenseMap.h>

namespace jlm::transforms::vectors {

class Widener;

/// Computes integers in fewer bits than C gave them, so that more lanes fit a register. That works
/// where only their low bits are used, or where they are known to be small.
class Narrower {
public:
  /// Even if it is not enabled, it truncates inductions.
  Narrower(Widener &widener, bool isEnabled) : widener_(widener), isEnabled_(isEnabled) {}

  /// The recipe for a truncation or a comparison on narrow operands, or null.
  Recipe *Replace(const Node &node, const LaneOperation &operation);
  /// If adding all lanes of a term up in each iteration pays, because their sum is much narrower
  /// than the term: the bits of that sum.
  std::optional<uint32_t> BitsOfSum(Output &term);
  /// The low bits of an integer that has at least so many.
  Recipe &Low(Output &routed, uint32_t bits);

  bool IsEnabled() const { return isEnabled_; }
  /// A plan without it would differ.
  bool HasNarrowed() const { return hasNarrowed_; }

private:
  /// For a sum or difference that is clamped to what those bits hold.
  Recipe *Saturate(Output &value, uint32_t bits);
  Recipe *LowOfOperation(Output &value, uint32_t bits);
  /// For an operation whose low bits depend on the high bits of its operands.
  Recipe *LowOfExact(const Node &node, const LaneOperation &operation, uint32_t bits);
  Recipe *Compare(const Node &node, Relation relation);
  Recipe &Apply(const Node &node, const LaneOperation &operation, uint32_t bits);

  Widener &widener_;
  bool isEnabled_;
  bool hasNarrowed_ = false;
  ::llvm::DenseMap<std::pair<Output *, uint32_t>, Recipe *> lows_;
};

} // namespace jlm::transforms::vectors
