#include "transforms/vectorize/Execution.hpp"

#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::transforms::vectors {

void Execution::Run(std::span<Recipe *const> recipes) {
  for (const Recipe *recipe : recipes)
    Bind(*recipe, recipe->Execute(*this));
}

void Execution::Bind(const Recipe &recipe, Outputs values) {
  values_.resize(std::max(values_.size(), recipe.id + 1));
  values_[recipe.id] = std::move(values);
}

Output &Execution::ValueOf(const Recipe &recipe, size_t index) const {
  return RouteTo(*region_, *values_.at(recipe.id).at(recipe.form() == Form::Scalar ? 0 : index));
}

Outputs Execution::ValuesOf(const Recipe &recipe) const {
  Outputs values = values_.at(recipe.id);
  for (Output *&value : values)
    value = &RouteTo(*region_, *value);
  return values;
}

Output &Execution::Constant(const Type &type, int64_t value) const {
  return IntegerConstantOperation::Create(*region_, type, value);
}

bool Execution::IsUsedMemory(size_t index) const {
  const rvsdg::LoopValue value = theta_.loop_value(index);
  return Is<MemoryStateType>(value.pre.type()) && value.pre.OnlyUser() != &value.post;
}

void Execution::TakeStates() {
  entering_ = theta_.Operands();
  io_ = Preheader(theta_).io_state();
  MergeStates(entering_);
}

void Execution::MergeStates(const Outputs &states) {
  Outputs used;
  for (size_t i = 0; i < entering_.size(); ++i) {
    if (IsUsedMemory(i))
      used.push_back(states[i]);
  }
  if (!used.empty())
    memory_ = used.size() == 1 ? used[0] : MemoryStateMergeOperation::Create(used);
}

Outputs Execution::SplitStates() {
  Outputs states(entering_.size());
  std::vector<size_t> used;
  for (size_t i = 0; i < states.size(); ++i) {
    if (IsUsedMemory(i))
      used.push_back(i);
    else if (entering_[i]->type().IsState())
      states[i] = &RouteTo(*region_, *entering_[i]);
  }
  const Outputs parts =
      used.size() > 1 ? MemoryStateSplitOperation::Create(*memory()[0], used.size()) : memory();
  for (size_t i = 0; i < used.size(); ++i)
    states[used[i]] = parts[i];
  return states;
}

Outputs Execution::memory() const {
  return memory_ ? Outputs{&RouteTo(*region_, *memory_)} : Outputs();
}

void Execution::SetMemory(rvsdg::OutputSpan states) {
  if (memory_)
    memory_ = states.back();
}

Output &Execution::io() const {
  return RouteTo(*region_, *io_);
}

Output &Execution::BehindBarrier(Output &value) const {
  return IOBarrierOperation::Create(value, io());
}

Outputs Execution::If(Output &condition, double share, const Arm &ifTrue, const Arm &ifFalse) {
  auto &gamma = rvsdg::GammaNode::Create(condition, rvsdg::Selector::IfElse());
  gamma.annotations.location = theta_.annotations.location;
  // Without a profile, `weigh-branches` guesses as well, unless the arm is known to be rare.
  if (HasProfile(*region_) || (share > 0 && share < 0.5))
    StateOdds(gamma, {share, 1 - share});
  Output *const memoryBefore = memory_;
  const auto fill = [&](Region &arm, const Arm &make) {
    region_ = &arm;
    memory_ = memoryBefore;
    RouteTo(arm, *io_);
    Outputs results = make();
    std::ranges::copy(memory(), std::back_inserter(results));
    return results;
  };
  Outputs results = fill(gamma.arm(0), ifTrue);
  const Outputs others = fill(gamma.arm(1), ifFalse);
  for (size_t i = 0; i < results.size(); ++i)
    results[i] = &gamma.AddExit(Outputs{results[i], others[i]});
  region_ = &gamma.region();
  SetMemory(results);
  results.resize(results.size() - (memory_ ? 1 : 0));
  return results;
}

rvsdg::ThetaNode &Execution::Loop(Outputs &values,
                                  const std::function<Output &(Outputs &)> &iterate) {
  const size_t numValues = values.size();
  const auto withMemory = [&] { std::ranges::copy(memory(), std::back_inserter(values)); };
  const auto withoutMemory = [&] {
    SetMemory(values);
    values.resize(numValues);
  };
  withMemory();
  auto &loop = rvsdg::ThetaNode::Create(*region_);
  for (Output *&value : values)
    value = &loop.AddLoopValue(*value).pre;
  // Until it is connected, routing would take a loop value for an invariant one.
  for (size_t i = 0; i < values.size(); ++i)
    loop.loop_value(i).post.Disconnect();
  withoutMemory();
  region_ = &loop.body();
  RouteTo(*region_, *io_);

  loop.SetPredicate(iterate(values), rvsdg::Selector::IfElse());

  withMemory();
  for (size_t i = 0; i < values.size(); ++i) {
    loop.loop_value(i).post.SetOrigin(*values[i]);
    values[i] = &loop.output(i);
  }
  withoutMemory();
  region_ = &loop.region();
  return loop;
}

} // namespace jlm::transforms::vectors
