#pragma once

#include "transforms/nests/Nest.hpp"
#include "transforms/vectorize/Vectors.hpp"

#include <llvm/ADT/SetVector.h>

namespace jlm::transforms::vectors {

/// The loop whose iterations become lanes.
constexpr LoopId Root = 0;

/// That a gamma takes a certain arm, or a select a certain operand.
struct Condition {
  static Condition That(Output &truth, bool holds) {
    return {&truth, &rvsdg::Selector::IfElse(), holds ? 0U : 1U};
  }

  Output *predicate;
  const rvsdg::Selector *selector;
  size_t arm;

  bool operator==(const Condition &) const = default;
};

using ValueSet = ::llvm::SmallSetVector<Output *, 8>;

/// The values that a vector loop would have to compute, and how they flow. Routing, barriers and
/// guards are looked through, and affine addresses and the test of the count need no values at all.
class LoopBody {
public:
  /// Nothing if some value cannot be computed in lanes.
  static std::optional<LoopBody> Of(const Nest &nest, const Target &target, std::string &whyNot);

  const Nest &nest() const { return nest_; }
  const Target &target() const { return target_; }
  rvsdg::ThetaNode &theta(LoopId loop = Root) const { return *nest_.loops()[loop].theta; }
  /// A loop's own accesses and inner loops, in the order in which they run.
  std::span<Node *const> StepsOf(LoopId loop) const { return steps_[loop]; }
  /// What holds in an iteration that takes no early exit, in the order in which it is tested.
  std::span<const Condition> stays() const { return stays_; }
  /// Whether the vector loop has to hand the loop value on from one iteration to the next.
  bool IsCarried(const rvsdg::LoopValue &value) const;
  /// Where the value comes from. All values that this class takes and gives are such.
  Output &Resolve(Output &value) const;
  /// Those that are needed, and not invariant.
  const ValueSet &values() const { return values_; }
  /// Grows in the order in which values are computed.
  size_t PositionOf(const Output &value) const { return positions_.lookup(value.node()); }

  bool IsInvariant(Output &value) const { return nest_.IsInvariant(value); }
  /// False if it is the same in all lanes.
  bool IsVarying(Output &value) const { return varying_.contains(&value); }
  /// Null unless the value is a loop value of the root that grows by an invariant step.
  const AffineValue *InductionOf(const Output &value) const;
  /// Whether it can be computed anywhere from the number of an iteration.
  bool FollowsFromIteration(Output &value, size_t depth = 0) const;

  /// What the value is computed from. For one that may trap, that includes when it is computed.
  Outputs SourcesOf(Output &value) const;
  /// The values that depend on these within one iteration of the root, with themselves.
  ValueSet Dependents(ValueSet values) const;
  ValueSet Dependents(Output &value) const {
    return Dependents(ValueSet(::llvm::from_range, std::array{&value}));
  }
  /// The values that these depend on, also through earlier iterations, with themselves.
  ValueSet Ancestors(const Outputs &values) const;
  /// The values that decide where and whether a store writes.
  Outputs ControlsOf(const NestAccess &access) const;
  Output &StoredBy(const NestAccess &store) const;

  /// The innermost arm around the region that only some lanes may take, or null.
  Region *MaskedArmAround(Region &region) const;
  Condition ConditionOf(const Region &arm) const;

private:
  LoopBody(const Nest &nest, const Target &target)
      : nest_(nest), target_(target), steps_(nest.loops().size()) {}
  void AddSteps(const Region &region, LoopId loop);
  void FindExits();
  Outputs NeededValues() const;
  /// Empty if lanes can compute it.
  std::string WhyNotInLanes(Output &value) const;
  bool MakesLanesDiffer(Output &value) const;
  Outputs PredicatesAround(Region &region) const;

  const Nest &nest_;
  const Target &target_;
  std::vector<std::vector<Node *>> steps_;
  std::vector<Condition> stays_;
  ::llvm::DenseMap<const Node *, size_t> positions_;
  ValueSet values_;
  ValueSet varying_;
  ::llvm::DenseMap<Output *, ::llvm::SmallVector<Output *, 2>> users_;
};

/// Whether the node is a division that some divisor makes trap.
bool MayTrap(const Node *node);

} // namespace jlm::transforms::vectors
