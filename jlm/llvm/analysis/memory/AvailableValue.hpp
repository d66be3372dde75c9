#pragma once

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"

#include <deque>
#include <forward_list>

namespace jlm::llvm {

/// Where the value of a load can be had, on each way through the gammas and thetas before it.
/// Unlike `FindLastAccess`, this keeps the ways apart, and so never goes around a loop.
///
/// It leaves out a way that sets a predicate to a constant which leads elsewhere, as that of an
/// exception does. It follows an address into the gamma or theta that gives it (phi translation).
class AvailableValue {
public:
  /// Where the value can be had at some point.
  struct Contents {
    enum class Kind : uint8_t { Unknown, Access, Choice, LastIteration, AsAtEntry, NeverNeeded };

    /// Whether it can be had on all ways. `atEntry` says so for the start of the innermost arm.
    bool IsKnown(bool atEntry = false) const;

    Kind kind;
    /// A load or a store, the gamma of a choice, or the theta of a last iteration.
    Node *node = nullptr;
    /// For a gamma or a theta, the contents at the end of each region.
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
  /// On the way to the load, the selector takes that arm for the value.
  struct Turn {
    Output *value;
    const rvsdg::Selector *selector;
    size_t arm;
  };
  /// What holds of the ways from some point to the load.
  struct Way {
    /// What the base of the load's address is there, and the query for the bytes at that.
    Output *base;
    const AliasQuery *wanted;
    ::llvm::SmallVector<Turn, 4> turns = {};
  };

  /// With `staysInArm`, it ends at the argument of the region that the state is in. `way` is then
  /// left as what holds of all ways that get there.
  const Contents &From(Output &start, Way &way, bool staysInArm);
  const Contents &FromGamma(rvsdg::GammaNode &gamma, size_t index, Way &way, bool staysInArm);
  const Contents *FromLastIteration(rvsdg::ThetaNode &theta, size_t index, Way way);
  /// Restates the way for the end of an arm or a loop's body. False if that cannot take its turns.
  bool Enter(const Region &region, Way &way);
  bool HasValue(const Node &node, const Way &way) const;
  const Contents &Add(Contents contents) { return found_.emplace_back(std::move(contents)); }

  const Node &load_;
  AliasQuery wanted_;
  std::forward_list<AliasQuery> translated_;
  size_t budget_;
  bool mayStop_ = false;
  std::deque<Contents> found_;
  const Contents *contents_ = nullptr;
};

} // namespace jlm::llvm
