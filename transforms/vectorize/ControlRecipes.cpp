#include "transforms/vectorize/ControlRecipes.hpp"

#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "rvsdg/Copy.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/History.hpp"
#include "transforms/vectorize/Execution.hpp"
#include "transforms/vectorize/Pause.hpp"

namespace jlm::transforms::vectors {
namespace {

/// The values that all the joins take from one predecessor, in a row.
Outputs Incoming(const Block &joins, size_t predecessor, const Execution &execution) {
  Outputs values;
  for (const Recipe *join : joins.recipes)
    std::ranges::copy(execution.ValuesOf(*join->operands[predecessor]), std::back_inserter(values));
  return values;
}

/// Shares such a row out among the joins.
void Bind(const Block &joins, const Outputs &values, Execution &execution) {
  auto next = values.begin();
  for (const Recipe *join : joins.recipes) {
    const auto first = std::exchange(next, next + static_cast<ptrdiff_t>(join->NumValues()));
    execution.Bind(*join, Outputs(first, next));
  }
}

/// A variable that the scalar loop assigns has no one value in a vector loop.
void ForgetVariables(const Region &scalar, Region &vector) {
  const auto forget = [&](const rvsdg::Note &note) {
    rvsdg::Note &stale = rvsdg::Note::Create(vector.arena(), note.subject, note.location,
                                             Outputs(note.values.size()));
    stale.isStale = true;
    vector.notes.Append(stale);
  };
  scalar.notes.ForEach(forget);
  ForEachNode(scalar, [&](Node &node) {
    node.notes.ForEach(forget);
    if (const auto *structural = As<rvsdg::StructuralNode>(&node)) {
      for (const Region &inner : structural->subregions())
        inner.notes.ForEach(forget);
    }
  });
}

void MarkAsDone(rvsdg::ThetaNode &theta, Module &module) {
  theta.annotations.flags |= history::Inverted | history::Vectorized;
  SetMetadata(theta.annotations, module, LoopHints::Of(theta).AsVectorized());
}

} // namespace

Outputs Join::Execute(Execution &execution) const {
  return execution.ValuesOf(*this);
}

Outputs AfterLoop::Execute(Execution &execution) const {
  return execution.ValuesOf(*operands[0]);
}

Cost Loop::CostOn(const Target &target) const {
  return CostOf(blocks_[0], target) +
         (estimate_.iterations * std::max(WorkOn(target), estimate_.latency));
}

Outputs Loop::Execute(Execution &execution) const {
  const auto &[before, joins, body] = blocks_;
  execution.Run(before.recipes);
  const auto exit = std::ranges::find_if(
      body.recipes, [](const Recipe *recipe) { return dynamic_cast<const Break *>(recipe); });
  // Both give the next values, and then whether to repeat.
  const auto finish = [&] {
    execution.Run({exit, body.recipes.end()});
    Outputs next = Incoming(joins, 1, execution);
    next.push_back(&execution.ValueOf(*operands[0]));
    return next;
  };
  const auto leave = [&] {
    Outputs kept;
    for (const Recipe *join : joins.recipes)
      std::ranges::copy(execution.ValuesOf(*join), std::back_inserter(kept));
    kept.push_back(&execution.Constant(BoolType(), 0));
    return kept;
  };
  Outputs values = Incoming(joins, 0, execution);
  rvsdg::ThetaNode &theta = execution.Loop(values, [&](Outputs &current) -> Output & {
    Bind(joins, current, execution);
    execution.Run({body.recipes.begin(), exit});
    current = exit == body.recipes.end()
                  ? finish()
                  : execution.If(execution.ValueOf(*(*exit)->operands[0]),
                                 1 / (2 + estimate_.iterations), leave, finish);
    Output &repeats = *current.back();
    current.pop_back();
    return repeats;
  });
  Bind(joins, values, execution);
  theta.annotations = {.location = annotations.location, .metadata = annotations.metadata};
  MarkAsDone(theta, execution.module());
  if (HasProfile(theta.region()))
    StateTripCount(theta, estimate_.iterations);
  ForgetVariables(execution.theta().body(), theta.body());
  execution.loops[this] = &theta;
  return {};
}

Outputs Branch::Execute(Execution &execution) const {
  const auto &[body, joins] = blocks_;
  const auto taken = [&] {
    execution.Run(body.recipes);
    return Incoming(joins, 0, execution);
  };
  const auto skipped = [&] { return Incoming(joins, 1, execution); };
  Bind(joins, execution.If(execution.ValueOf(*operands[0]), share_, taken, skipped), execution);
  return {};
}

ScalarLoop::ScalarLoop(std::span<Recipe *const> resumed, const Recipes &stretch, Traits traits,
                       Cost costOfOne)
    : Recipe(Form::Scalar, nullptr), traits_(traits), costOfOne_(costOfOne) {
  for (size_t i = 0; i < resumed.size(); ++i) {
    if (resumed[i]) {
      operands.push_back(resumed[i]);
      indices_.push_back(i);
    }
  }
  operands.append(stretch);
}

Outputs ScalarLoop::Execute(Execution &execution) const {
  rvsdg::ThetaNode &theta = execution.theta();
  Outputs inputs = execution.SplitStates();
  for (size_t i = 0; i < indices_.size(); ++i)
    inputs[indices_[i]] = &execution.ValueOf(*operands[i]);
  for (size_t i = 0; i < inputs.size(); ++i)
    inputs[i] = inputs[i] ? inputs[i] : &RouteTo(execution.region(), theta.operand(i));

  rvsdg::ThetaNode &copy = rvsdg::ThetaNode::Create(execution.region());
  rvsdg::Copier copier;
  for (size_t i = 0; i < inputs.size(); ++i)
    copier.Substitute(theta.body().argument(i), copy.AddLoopValue(*inputs[i]).pre);
  const Outputs results = copier.CopyContents(theta.body(), copy.body());
  copy.SetPredicate(*results[0], theta.selector());
  for (size_t i = 0; i < inputs.size(); ++i)
    copy.loop_value(i).post.SetOrigin(*results[i + 1]);
  copy.annotations = theta.annotations;
  copy.annotations.flags &= ~history::Fallback;
  copy.annotations.flags |= traits_.isFallback ? history::Fallback : 0;
  MarkAsDone(copy, execution.module());
  if (IsStretch()) {
    const Nest &nest = execution.nest();
    const auto arms = nest.repeat_arms();
    PauseAt(copy, execution.ValueOf(*operands[indices_.size()]),
            execution.ValueOf(*operands.back()),
            std::ranges::find(arms, nest.counted_arm()) - arms.begin());
  }
  if (HasProfile(copy.region()))
    StateTripCount(copy, traits_.iterations);
  execution.MergeStates(copy.Results());
  execution.scalarLoop = &copy;
  return {};
}

Outputs ScalarResult::Execute(Execution &execution) const {
  return {&execution.scalarLoop->output(index_)};
}

} // namespace jlm::transforms::vectors
