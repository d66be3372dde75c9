// How targets flow between variables. `SolverObjects.cpp` has what becomes of the objects.

#include "jlm/llvm/analysis/points-to/Solver.hpp"

namespace jlm::llvm::points_to {
namespace {

constexpr size_t MaxTargets = 24;
/// A pointer to more functions lets them escape.
constexpr size_t MaxCallees = 96;

} // namespace

Solver::Solver(PointsToMethod method) : method_(method), variables_(Outside + 1) {
  variables_[Outside].isUnknown = true;
}

Variable Solver::AddVariable() {
  variables_.emplace_back().unifies = method_ == PointsToMethod::Steensgaard;
  return variables_.size() - 1;
}

void Solver::Enqueue(Variable variable) {
  if (!std::exchange(variables_[variable].isQueued, true))
    queue_.push_back(variable);
}

void Solver::MarkUnknown(Variable pointer) {
  if (pointer != Nothing && !std::exchange(variables_[pointer].isUnknown, true))
    Enqueue(pointer);
}

void Solver::MarkLeaks(Variable pointer) {
  if (std::exchange(variables_[pointer].leaks, true))
    return;
  for (const Target &target : variables_[pointer].targets)
    Escape(target.object);
}

bool Solver::Unifies(const VariableState &state, Object one, Object other) const {
  return (state.isDifference || (state.unifies && HasEscaped(one) == HasEscaped(other))) &&
         StorageOf(one) == StorageOf(other) && StorageOf(one) != Storage::Function;
}

// NOLINTNEXTLINE(misc-no-recursion): only once, when the variable begins to unify.
void Solver::AddAddress(Variable pointer, Object object, Offsets offsets) {
  VariableState &state = variables_[pointer];
  const bool overflows = StorageOf(object) == Storage::Function &&
                         (state.isDifference || state.targets.size() >= MaxCallees);
  if (state.leaks || pointer == Outside || overflows)
    Escape(object);
  if (overflows || (state.unifies && IsWrittenOutside(object)))
    MarkUnknown(pointer);
  if (pointer == Nothing || (state.isUnknown && HasEscaped(object)))
    return;
  object = Find(object);
  offsets = method_ == PointsToMethod::Steensgaard ? Offsets::Any() : offsets;
  for (Target &known : state.targets) {
    if (Unifies(state, known.object, object))
      Unify(known.object, object);
    else if (Find(known.object) != object)
      continue;
    if (const Offsets both = known.offsets.Or(offsets); both != known.offsets) {
      known = {object, both};
      Enqueue(pointer);
    }
    return;
  }
  state.targets.push_back({object, offsets});
  Enqueue(pointer);
  if (state.targets.size() > MaxTargets && !state.unifies) {
    state.unifies = true;
    for (const Target &target : std::exchange(state.targets, {}))
      AddAddress(pointer, target.object, target.offsets);
  }
}

void Solver::AddCopy(Variable to, Pointer from) {
  AddEdge(to, from);
  if (method_ == PointsToMethod::Steensgaard && to != Outside && from.variable != Outside)
    AddEdge(from.variable, {to});
}

void Solver::AddEdge(Variable to, Pointer from) {
  if (to == Nothing || from.variable == Nothing)
    return;
  if (IsUnknown(from.variable))
    MarkUnknown(to);
  if (to == Outside)
    return MarkLeaks(from.variable);
  if (from.variable == Outside)
    return;
  VariableState &source = variables_[from.variable];
  source.copiesTo.push_back({to, from.shift});
  for (const Target &target : ::llvm::to_vector<MaxTargets>(source.targets)) {
    if (!target.isNew)
      AddAddress(to, target.object, target.offsets + from.shift);
  }
}

void Solver::AddUse(Variable pointer, const Use &use) {
  if (pointer == Outside)
    ApplyToUnknown(use);
  else if (pointer != Nothing)
    variables_[pointer].uses.push_back(use);
}

void Solver::AddLoad(Variable to, Pointer address, uint64_t size) {
  AddUse(address.variable, {Use::Kind::Load, ByteRange::Of(address.shift, size), {to}});
}

void Solver::AddStore(Pointer address, uint64_t size, Pointer value) {
  if (value.variable != Nothing)
    AddUse(address.variable, {Use::Kind::Store, ByteRange::Of(address.shift, size), value});
}

void Solver::AddBlockCopy(Pointer to, Pointer from, uint64_t size) {
  // With a buffer between them, sources and targets are not linked pair by pair.
  const Object buffer = AddObject(Storage::Writable);
  const uint32_t bytes = ByteRange::Of({}, size).size;
  AddUse(from.variable, {Use::Kind::CopyFrom, {from.shift, bytes}, {}, buffer});
  AddUse(to.variable, {Use::Kind::CopyTo, {to.shift, bytes}, {}, buffer});
}

void Solver::AddDifference(Variable one, Variable other) {
  const Variable both = AddVariable();
  variables_[both].isDifference = true;
  AddCopy(both, {one});
  AddCopy(both, {other});
  differences_.emplace_back(one, other);
}

const Call &Solver::AddCall(Call call) {
  const auto index = static_cast<uint32_t>(calls_.size());
  AddUse(calls_.emplace_back(std::move(call)).callee, {.kind = Use::Kind::Call, .index = index});
  return calls_.back();
}

void Solver::Solve() {
  const auto settle = [&] {
    while (CatchUp() || !queue_.empty()) {
      if (queue_.empty())
        continue;
      const Variable variable = queue_.front();
      queue_.pop_front();
      Propagate(variable);
    }
  };
  settle();
  // The distance from null is the address itself.
  const auto isNull = [&](Variable side) { return !IsUnknown(side) && TargetsOf(side).empty(); };
  for (const auto &[one, other] : differences_) {
    if (isNull(one) || isNull(other))
      MarkLeaks(isNull(one) ? other : one);
  }
  settle();
}

void Solver::Propagate(Variable variable) {
  VariableState &state = variables_[variable];
  state.isQueued = false;
  if (state.isUnknown && !std::exchange(state.hasSaidUnknown, true)) {
    if (state.isDifference)
      MarkLeaks(variable);
    for (const Pointer &to : state.copiesTo)
      MarkUnknown(to.variable);
    for (const Use &use : state.uses)
      ApplyToUnknown(use);
  }
  ::llvm::SmallVector<Target, MaxTargets> fresh;
  for (Target &target : state.targets) {
    if (std::exchange(target.isNew, false) && !(state.isUnknown && HasEscaped(target.object)))
      fresh.push_back(target);
  }
  // A copy that is added meanwhile gets these targets at once.
  const size_t numCopies = state.copiesTo.size();
  for (const Target &target : fresh) {
    for (size_t i = 0; i < numCopies; ++i)
      AddAddress(state.copiesTo[i].variable, target.object,
                 target.offsets + state.copiesTo[i].shift);
    for (const Use &use : state.uses)
      Apply(use, target.object, target.offsets + use.bytes.start);
  }
}

void Solver::Apply(const Use &use, Object object, Offsets offsets) {
  using enum Use::Kind;
  if (use.kind == Call)
    return Bind(calls_[use.index], object);
  if (IsWrittenOutside(object))
    return ApplyToUnknown(use);
  if ((use.kind == Store || use.kind == CopyTo) && StorageOf(object) != Storage::Writable)
    return;
  const ByteRange bytes = ByteRange::Of(offsets, use.bytes.size);
  if (use.kind == Load)
    AddCopy(use.value.variable, {CellOf(object, bytes, /*isStore=*/false)});
  else if (use.kind == Store)
    AddContents(object, bytes, use.value);
  else if (use.kind == CopyFrom)
    AddLink(object, {use.index, Offsets() - offsets, {{}, use.bytes.size}});
  else
    AddLink(use.index, {object, offsets, bytes});
}

void Solver::ApplyToUnknown(const Use &use) {
  switch (use.kind) {
  case Use::Kind::Load: return MarkUnknown(use.value.variable);
  case Use::Kind::Store: return MarkLeaks(use.value.variable);
  case Use::Kind::CopyFrom:
    return MarkUnknown(CellOf(use.index, ByteRange::Whole(), /*isStore=*/true));
  case Use::Kind::CopyTo:
    return MarkLeaks(CellOf(use.index, ByteRange::Whole(), /*isStore=*/false));
  case Use::Kind::Call: return LeaveModule(calls_[use.index]);
  }
}

} // namespace jlm::llvm::points_to
