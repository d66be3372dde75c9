#pragma once

#include "jlm/llvm/ir/Surroundings.hpp"
#include "transforms/nests/Prologue.hpp"
#include "transforms/vectorize/Recipe.hpp"

#include <llvm/ADT/DenseMap.h>

namespace jlm::transforms::vectors {

/// The state of the graph while a plan replaces a nest's root: the region that new nodes go into,
/// the states there, and the values of the recipes so far.
class Execution {
public:
  explicit Execution(const Nest &nest)
      : nest_(nest), theta_(*nest.roots()[0]), prologue_(nest), region_(&nest.region()) {}

  const Nest &nest() const { return nest_; }
  rvsdg::ThetaNode &theta() const { return theta_; }
  Module &module() const { return ModuleOf(*region_); }
  Region &region() const { return *region_; }
  /// It may put loads before the theta, so it must be done with before `TakeStates`.
  Prologue &prologue() { return prologue_; }

  void Run(std::span<Recipe *const> recipes);
  void Bind(const Recipe &recipe, Outputs values);
  /// The value for a part or a lane, brought to the present region. A scalar stands for all.
  Output &ValueOf(const Recipe &recipe, size_t index = 0) const;
  Outputs ValuesOf(const Recipe &recipe) const;
  Output &Constant(const Type &type, int64_t value) const;

  /// Continues the states that enter the theta, with all of memory in one.
  void TakeStates();
  /// The present state for each loop value of the theta that is one, and null for the others.
  Outputs SplitStates();
  /// Continues from such states.
  void MergeStates(const Outputs &states);
  /// Empty if the theta has no memory state.
  Outputs memory() const;
  void SetMemory(rvsdg::OutputSpan states);
  /// The I/O state before the theta. Only the scalar loops change it.
  Output &io() const;
  /// Ties a value on which an operation may trap to the I/O state.
  Output &BehindBarrier(Output &value) const;

  using Arm = std::function<Outputs()>;
  /// Makes a gamma, and gives what the chosen arm gives. `share` is how likely the first is.
  Outputs If(Output &condition, double share, const Arm &ifTrue, const Arm &ifFalse);
  /// Makes a theta. `iterate` replaces the values by those for the next iteration, and gives
  /// whether there is one. The values then are those after the loop.
  rvsdg::ThetaNode &Loop(Outputs &values, const std::function<Output &(Outputs &)> &iterate);

  /// The latest copy of the theta.
  rvsdg::ThetaNode *scalarLoop = nullptr;
  /// The theta that each `Loop` recipe has made.
  ::llvm::DenseMap<const Recipe *, rvsdg::ThetaNode *> loops;

private:
  /// Whether loop value `index` of the theta is a memory state that something in it takes.
  bool IsUsedMemory(size_t index) const;

  const Nest &nest_;
  rvsdg::ThetaNode &theta_;
  Prologue prologue_;
  Region *region_;
  std::vector<Outputs> values_;
  /// What the theta was given, for the states that stay as they are.
  Outputs entering_;
  Output *io_ = nullptr;
  Output *memory_ = nullptr;
};

} // namespace jlm::transforms::vectors
