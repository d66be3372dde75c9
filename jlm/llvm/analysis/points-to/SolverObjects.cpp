// What the solver knows of objects: their cells, their calls, and which have become one.

#include "jlm/llvm/analysis/points-to/Solver.hpp"

#include <llvm/ADT/STLExtras.h>

namespace jlm::llvm::points_to {
namespace {

/// Further bytes of an object share one cell, which overlaps all.
constexpr size_t MaxCells = 96;

/// The part of a range that lies in the window, or a little more.
ByteRange Clipped(const ByteRange &bytes, const ByteRange &window) {
  if (bytes == ByteRange::Whole())
    return window;
  // One element of an array is copied.
  const bool isOnce = window.start == Offsets() && window.size <= bytes.start.stride() &&
                      std::cmp_less_equal(bytes.start.first() + bytes.size, bytes.start.stride());
  return isOnce ? ByteRange{{bytes.start.first(), 0}, bytes.size} : bytes;
}

} // namespace

Object Solver::AddObject(Storage storage, std::optional<Signature> signature) {
  objects_.push_back({storage, std::move(signature)});
  return parents_.emplace_back(parents_.size());
}

void Solver::AddHeir(Object origin, Object heir) {
  if (!IsAlone(origin) || HasEscaped(origin))
    return Unify(origin, heir);
  At(origin).heirs.push_back(heir);
  AddLink(origin, {heir, {}, ByteRange::Whole()});
}

Object Solver::Find(Object object) const {
  while (parents_[object] != object)
    object = parents_[object] = parents_[parents_[object]];
  return object;
}

bool Solver::IsWrittenOutside(Object object) const {
  const ObjectState &state = At(object);
  return state.hasEscaped && state.storage == Storage::Writable;
}

std::vector<Object> Solver::ContentsOf(Object object) const {
  std::vector<Object> contents;
  for (const Cell &cell : At(object).stores) {
    for (const Target &target : TargetsOf(cell.variable))
      contents.push_back(Find(target.object));
  }
  return contents;
}

Variable Solver::CellOf(Object object, ByteRange bytes, bool isStore) {
  ObjectState &state = At(object);
  auto &cells = isStore ? state.stores : state.loads;
  const auto find = [&] { return std::ranges::find(cells, bytes, &Cell::bytes); };
  if (method_ == PointsToMethod::Steensgaard || (cells.size() >= MaxCells && find() == cells.end()))
    bytes = ByteRange::Whole();
  if (const Cell *known = find(); known != cells.end())
    return known->variable;

  const Cell added = cells.emplace_back(bytes, AddVariable());
  for (const Cell &other : isStore ? state.loads : state.stores) {
    if (other.bytes.Overlaps(bytes))
      AddCopy((isStore ? other : added).variable, {(isStore ? added : other).variable});
  }
  for (size_t i = 0; isStore && i < state.links.size(); ++i)
    toCopy_.emplace_back(state.links[i], added);
  return added.variable;
}

void Solver::AddContents(Object object, ByteRange bytes, Pointer value) {
  if (value.variable != Nothing)
    AddCopy(CellOf(object, bytes, /*isStore=*/true), value);
}

void Solver::AddLink(Object from, const Link &link) {
  At(from).links.push_back(link);
  for (const Cell &cell : At(from).stores)
    toCopy_.emplace_back(link, cell);
}

void Solver::CopyAlong(const Link &link, const Cell &cell) {
  const ByteRange bytes = ByteRange::Of(cell.bytes.start + link.shift, cell.bytes.size);
  if (!bytes.Overlaps(link.window))
    return;
  if (IsWrittenOutside(link.to))
    MarkLeaks(cell.variable);
  else
    AddContents(link.to, Clipped(bytes, link.window), {cell.variable});
}

void Solver::Bind(Call &call, Object callee) {
  ObjectState &state = At(callee);
  if (!state.signature) {
    if (state.hasEscaped)
      LeaveModule(call);
    else
      state.calls.push_back(&call);
    return;
  }
  // A call through a cast pointer may have other types, or more arguments than are used.
  const std::vector<Variable> &parameters = state.signature->parameters;
  for (const auto &[i, argument] : ::llvm::enumerate(call.arguments))
    AddCopy(i < parameters.size()         ? parameters[i]
            : state.signature->isVariadic ? Outside
                                          : Nothing,
            argument);
  AddCopy(call.result, {state.signature->result});
}

void Solver::LeaveModule(Call &call) {
  if (std::exchange(call.leavesModule, true))
    return;
  for (const Pointer &argument : call.arguments)
    MarkLeaks(argument.variable);
  MarkUnknown(call.result);
}

void Solver::Escape(Object object) {
  if (!std::exchange(At(object).hasEscaped, true))
    toExpose_.push_back(object);
}

void Solver::Unify(Object one, Object other) {
  one = Find(one);
  other = Find(other);
  if (one == other)
    return;
  if (objects_[one].numMembers < objects_[other].numMembers)
    std::swap(one, other);
  parents_[other] = one;
  objects_[one].numMembers += objects_[other].numMembers;
  toAbsorb_.push_back(other);
}

bool Solver::CatchUp() {
  const auto take = [](auto &pending) {
    const auto last = pending.back();
    pending.pop_back();
    return last;
  };
  for (bool hadAny = false;; hadAny = true) {
    if (!toAbsorb_.empty())
      Absorb(take(toAbsorb_));
    else if (!toExpose_.empty())
      Expose(take(toExpose_));
    else if (!toCopy_.empty())
      std::apply(std::bind_front(&Solver::CopyAlong, this), take(toCopy_));
    else
      return hadAny;
  }
}

void Solver::Absorb(Object old) {
  const ObjectState gone = std::move(objects_[old]);
  // An access that is marked with the whole could no longer tell the heirs.
  for (const Object heir : std::exchange(At(old).heirs, {}))
    Unify(old, heir);
  for (const Object heir : gone.heirs)
    Unify(old, heir);
  ObjectState &kept = At(old);
  ::llvm::append_range(kept.calls, gone.calls);
  kept.hasEscaped |= gone.hasEscaped;
  if (kept.hasEscaped)
    toExpose_.push_back(old);
  for (const Cell &cell : gone.stores)
    AddContents(old, cell.bytes, {cell.variable});
  for (const Cell &cell : gone.loads)
    AddCopy(cell.variable, {CellOf(old, cell.bytes, /*isStore=*/false)});
  for (const Link &link : gone.links)
    AddLink(old, link);
}

void Solver::Expose(Object object) {
  ObjectState &state = At(object);
  for (const Object heir : state.heirs)
    Escape(heir);
  for (Call *call : std::exchange(state.calls, {}))
    LeaveModule(*call);
  if (state.signature) {
    for (const Variable parameter : state.signature->parameters)
      MarkUnknown(parameter);
    MarkLeaks(state.signature->result);
  }
  if (state.storage != Storage::Function)
    MarkLeaks(CellOf(object, ByteRange::Whole(), /*isStore=*/false));
  if (state.storage == Storage::Writable)
    MarkUnknown(CellOf(object, ByteRange::Whole(), /*isStore=*/true));
}

} // namespace jlm::llvm::points_to
