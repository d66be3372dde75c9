#include "transforms/vectorize/Progress.hpp"

#include "transforms/vectorize/Estimates.hpp"

namespace jlm::transforms::vectors {

Progress Progress::Start(Draft &draft, const LoopBody &body) {
  Progress start{&draft.Count(0), &draft.Constant(BoolType(), 1), {}};
  for (size_t i = 0; i < body.theta().NumLoopValues(); ++i) {
    const rvsdg::LoopValue value = body.theta().loop_value(i);
    start.values.push_back(value.IsInvariant() || Is<MemoryStateType>(value.pre.type())
                               ? nullptr
                               : &draft.Invariant(body.Resolve(value.input.origin())));
  }
  return start;
}

void Progress::Zip(const Progress &other, const std::function<void(Recipe *&, Recipe &)> &visit) {
  const auto zip = [&](Recipe *&own, Recipe *counterpart) {
    if (own && counterpart)
      visit(own, *counterpart);
    else
      own = nullptr;
  };
  zip(done, other.done);
  zip(isUnfinished, other.isUnfinished);
  for (size_t i = 0; i < values.size(); ++i)
    zip(values[i], other.values[i]);
}

void Progress::AddInductions(Draft &draft, const Subject &subject) {
  for (const Carried &value : subject.carried.all()) {
    if (const AffineValue *induction = subject.body.InductionOf(*value.pre))
      values[value.index] = &draft.InductionAt(*induction, value.pre->type(), *done);
  }
}

Progress Perhaps(Draft &draft, Recipe &condition, double share, const Progress &before,
                 const std::function<Progress(const Progress &)> &advance,
                 Join::Predecessors predecessors, std::string_view role) {
  Block &outer = draft.floor();
  auto &branch = draft.AddHere<Branch>(condition, share);
  draft.SetFloor(branch.body());
  Progress after = advance(before);
  draft.SetFloor(outer);
  after.Zip(before, [&](Recipe *&taken, Recipe &skipped) {
    if (taken != &skipped)
      taken =
          &draft.plan().Add<Join>(branch.joins(), {}, role, predecessors, Recipes{taken, &skipped});
  });
  return after;
}

Progress AddScalarLoop(Draft &draft, const Subject &subject, const Progress &start,
                       ScalarLoop::Traits traits, Recipe *stop) {
  const size_t numValues = start.values.size();
  draft.AddHere<ScalarLoop>(start.values, stop ? Recipes{start.done, stop} : Recipes(), traits,
                            IterationCost(subject.body, subject.target));
  Progress after{nullptr, stop ? &draft.AddHere<ScalarResult>(BoolType(), numValues) : nullptr,
                 start.values};
  for (size_t i = 0; i < numValues; ++i) {
    if (after.values[i])
      after.values[i] = &draft.AddHere<ScalarResult>(after.values[i]->type(), i);
  }
  return after;
}

} // namespace jlm::transforms::vectors
