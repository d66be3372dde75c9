#pragma once

/// \file
/// What would fold in a copy of some code that knows more than the original does.

#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Gamma.hpp"

#include <llvm/ADT/DenseMap.h>

namespace jlm::llvm {

/// A copy of a function's or a loop's body that is not made, as inlining, specialization and
/// unrolling would make it. It is a guess: what seems to fold may not.
class ImaginedCopy {
public:
  /// What a value is in the copy.
  struct Known {
    enum class Kind : uint8_t {
      Constant,
      /// A constant address in a table whose contents are known.
      InTable,
      /// A constant offset in an alloca, whose loads and stores will become values.
      InLocal,
    };

    /// What a value of the original's surroundings tells, or nothing.
    static std::optional<Known> From(Output &outer);

    Kind kind = Kind::Constant;
    /// The constant, if it is an integer that is known by now.
    std::optional<APInt> integer = std::nullopt;
    /// Bits that the user gives to its assumptions. A result has those of all its operands.
    uint64_t sources = 0;
  };

  void Assume(const Output &value, Known known) { known_.try_emplace(&value, std::move(known)); }
  bool AssumesAnything() const { return !known_.empty(); }
  /// By the assumptions, and by the nodes that `Folds` has seen.
  std::optional<Known> Of(Output &value) const;

  /// Whether the simple node disappears in the copy. It notes what the node's result is there.
  bool Folds(const Node &node);
  /// The `CodeSize` of what is left of a region. Counting stops once it is past `limit`.
  size_t SizeOf(const Region &region, size_t limit = SIZE_MAX) { return Add(region, 0, limit); }
  /// Whether a load from a table has folded.
  bool ReadsTable() const { return readsTable_; }

private:
  size_t Add(const Region &region, size_t spent, size_t limit);
  size_t Add(const rvsdg::GammaNode &gamma, size_t spent, size_t limit);
  bool FoldsAccess(const Node &access);

  ::llvm::DenseMap<const Output *, Known> known_;
  bool readsTable_ = false;
};

} // namespace jlm::llvm
