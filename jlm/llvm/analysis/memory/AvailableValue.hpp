#pragma once

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "rvsdg/Gamma.hpp"

#include <deque>

namespace jlm::llvm {

/// Where the value of a load can be had, on each way through the gammas before it. Unlike
/// `FindLastAccess`, this keeps the ways apart, and so never goes around a loop.
class AvailableValue {
public:
  /// Where the value can be had at some point.
  struct Contents {
    enum class Kind : uint8_t { Unknown, Access, Choice, AsAtEntry, NeverNeeded };

    Kind kind;
    /// A load or a store, or for a choice the gamma.
    Node *node = nullptr;
    /// For a choice, the contents at the end of each arm.
    std::vector<const Contents *> arms = {};
    /// For a choice: the index of its memory state, and the contents before it.
    size_t stateIndex = 0;
    const Contents *before = nullptr;
    /// For `AsAtEntry`, the state that enters the arm.
    Output *entry = nullptr;
  };

  /// For a plain load with one memory state.
  explicit AvailableValue(const Node &load);

  /// Those right before the load.
  const Contents &contents() const { return *contents_; }
  /// Whether the run may end on the way from a place that the search got to, to the load.
  bool MayStop() const { return mayStop_; }

private:
  /// With `staysInArm`, it ends at the argument of the arm that the state is in.
  const Contents &From(Output &start, bool staysInArm);
  const Contents &FromGamma(rvsdg::GammaNode &gamma, size_t index, bool staysInArm);
  const Contents &Add(Contents contents) { return found_.emplace_back(std::move(contents)); }

  const Node &load_;
  AliasQuery wanted_;
  size_t budget_;
  bool mayStop_ = false;
  std::deque<Contents> found_;
  const Contents *contents_;
};

} // namespace jlm::llvm
