#include "jlm/llvm/analysis/points-to/PointsTo.hpp"

#include "jlm/llvm/ir/InternPool.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>

namespace jlm::llvm {

using namespace points_to;

namespace {

/// Nodes with the same key get the same marks. Most have one.
using MarksKey = std::tuple<const void *, uint32_t, int64_t, uint64_t, uint64_t, uint8_t>;

std::optional<MarksKey> KeyOf(const NodeEffects &effects, const Solver &solver,
                              const Wrappers &wrappers) {
  if (effects.indirectCall || effects.accesses.size() > 1 ||
      (effects.callee && wrappers.Allocates(effects.node)))
    return std::nullopt;
  const auto kind = (2 * static_cast<uint8_t>(effects.outside)) + IsPlainAccess(effects.node);
  if (effects.accesses.empty())
    return MarksKey(effects.callee, 0, 0, 0, 0, kind);
  const auto &[address, size, writes, reads] = effects.accesses.front();
  if (solver.TargetsOf(address.variable).empty())
    return MarksKey(nullptr, solver.IsUnknown(address.variable) ? Outside : Nothing, 0, 0, 1,
                    (2 * kind) + writes);
  return MarksKey(nullptr, address.variable, address.shift.first(), address.shift.stride(), size,
                  (2 * kind) + writes);
}

} // namespace

PointsTo::PointsTo(Module &module, PointsToMethod method, Bodies bodies)
    : module_(module), method_(method), solver_(method), constraints_(module, solver_, bodies) {
  solver_.Solve();
  summaries_.emplace(module, solver_, constraints_);
  objects_.resize(solver_.NumObjects());
}

const MemoryObject &PointsTo::ObjectFor(Object object) {
  if (objects_[object])
    return *objects_[object];
  constexpr std::array ByImpact{Exposure::Private, Exposure::ReadOutside, Exposure::WrittenOutside,
                                Exposure::WrittenOutside};
  const Exposure exposure =
      solver_.HasEscaped(object)
          ? Exposure::Escaped
          : ByImpact[static_cast<size_t>(summaries_->ImpactFromOutside(object))];
  const Origin origin = constraints_.OriginOf(object);
  const std::string name = MemoryObject::NameOf(*origin.symbol, origin.address) +
                           (solver_.IsAlone(object) ? "" : " and others");
  return *(objects_[object] = &module_.pool().Intern(MemoryObject{object, name, exposure}));
}

MemorySet PointsTo::SetOf(const Summary &summary, Impact least) {
  std::vector<MemorySet::Part> parts;
  for (const Summary::Part &part : summary.parts) {
    if (part.impact < least)
      continue;
    // Once a wrapper is inlined, its accesses stand beside those of its caller.
    ::llvm::SmallSetVector<Object, 4> objects;
    objects.insert(part.object);
    for (size_t i = 0; i < objects.size(); ++i) {
      parts.push_back({&ObjectFor(objects[i]), part.bytes});
      for (const Object heir : solver_.HeirsOf(objects[i]))
        objects.insert(solver_.Find(heir));
    }
  }
  Exposure others = summary.escaped >= least ? Exposure::Escaped : Exposure::None;
  if (summary.outside >= least)
    others = least == Impact::Reads ? Exposure::ReadOutside : Exposure::WrittenOutside;
  return {std::move(parts), summary.everything >= least ? Exposure::Private : others};
}

const MemoryMarks *PointsTo::MarksFor(const NodeEffects &effects) {
  // To go through a pointer to nothing is undefined, and best left alone.
  const auto isDangling = [&](points_to::Variable pointer) {
    return !solver_.IsUnknown(pointer) && solver_.TargetsOf(pointer).empty();
  };
  if (IsPlainAccess(effects.node) && isDangling(effects.accesses.front().address.variable))
    return nullptr;
  const Summary summary = summaries_->Of(effects);
  InternPool &pool = module_.pool();
  return &pool.Intern(MemoryMarks{&pool.Intern(SetOf(summary, Impact::Reads)),
                                  &pool.Intern(SetOf(summary, Impact::Writes))});
}

void PointsTo::Mark() {
  ::llvm::DenseMap<MarksKey, const MemoryMarks *> known;
  ::llvm::DenseMap<std::pair<const rvsdg::Metadata *, const MemoryMarks *>, const rvsdg::Metadata *>
      lists;
  const auto marksFor = [&](const NodeEffects &effects) {
    const auto key = KeyOf(effects, solver_, constraints_.wrappers());
    if (!key)
      return MarksFor(effects);
    const auto [entry, isNew] = known.try_emplace(*key);
    return isNew ? entry->second = MarksFor(effects) : entry->second;
  };
  for (const NodeEffects &effects : constraints_.effects() | std::views::join) {
    if (!effects.node)
      continue;
    const bool isMarked = !effects.isUnmarked && NumMemoryStateInputs(*effects.node) > 0;
    const MemoryMarks *marks = isMarked ? marksFor(effects) : nullptr;
    rvsdg::Annotations &annotations = effects.node->annotations;
    const auto [list, isNew] = lists.try_emplace({annotations.metadata, marks});
    if (isNew)
      annotations.Set(static_cast<uint32_t>(MemoryMarks::Kind), marks, module_);
    annotations.metadata = isNew ? list->second = annotations.metadata : list->second;
  }
  module_.markedBy = method_;
}

std::vector<std::pair<Node *, Symbol *>> PointsTo::ResolvedCalls() const {
  std::vector<std::pair<Node *, Symbol *>> calls;
  for (const NodeEffects &effects : constraints_.effects() | std::views::join) {
    if (!effects.indirectCall || solver_.IsUnknown(effects.indirectCall->callee))
      continue;
    const auto targets = solver_.TargetsOf(effects.indirectCall->callee);
    if (targets.size() == 1 && targets[0].offsets == Offsets() &&
        solver_.StorageOf(targets[0].object) == Storage::Function)
      calls.emplace_back(effects.node, &module_.symbols()[targets[0].object]);
  }
  return calls;
}

std::vector<Node *> PointsTo::UnreadStores() {
  Summary reads{.escaped = Impact::Reads};
  std::vector<const NodeEffects *> stores;
  for (const NodeEffects &effects : constraints_.effects() | std::views::join) {
    for (const NodeEffects::Access &access : effects.accesses) {
      if (access.reads && !solver_.TargetsOf(access.address.variable).empty())
        reads.Add(access, Impact::Reads, solver_);
    }
    if (Is<StoreNonVolatileOperation>(effects.node) &&
        !solver_.IsUnknown(effects.accesses.front().address.variable))
      stores.push_back(&effects);
  }
  reads.DropRepeats();
  const MemorySet read = SetOf(reads, Impact::Reads);
  std::vector<Node *> unread;
  for (const NodeEffects *store : stores) {
    const MemorySet written = SetOf(summaries_->Of(*store), Impact::Writes);
    if (!written.IsEmpty() && !written.Overlaps(read))
      unread.push_back(store->node);
  }
  return unread;
}

std::optional<PointsTo::FieldAccess> PointsTo::AsFieldAccess(const NodeEffects &effects) const {
  if (!IsPlainLoadOrStore(effects.node))
    return std::nullopt;
  const auto &address = effects.accesses.front().address;
  const auto targets = solver_.TargetsOf(address.variable);
  if (solver_.IsUnknown(address.variable) || targets.size() != 1 ||
      !solver_.IsAlone(targets[0].object))
    return std::nullopt;
  const Origin origin = constraints_.OriginOf(targets[0].object);
  const Offsets offset = targets[0].offsets + address.shift;
  if (!origin.symbol || origin.address || !offset.IsExact() ||
      !Is<rvsdg::DeltaNode>(origin.symbol->definition) || !origin.symbol->isLocal ||
      origin.symbol->isInterposable || origin.symbol->hasSection)
    return std::nullopt;
  return FieldAccess{effects.node, origin.symbol, offset.first()};
}

std::vector<PointsTo::FieldAccess>
PointsTo::UnchangedLoads(::llvm::function_ref<bool(const FieldAccess &)> keepsValue) {
  Summary writes{.escaped = Impact::Writes};
  std::vector<std::pair<FieldAccess, const NodeEffects *>> loads;
  for (const NodeEffects &effects : constraints_.effects() | std::views::join) {
    const auto field = AsFieldAccess(effects);
    if (field && !Is<StoreNonVolatileOperation>(effects.node))
      loads.emplace_back(*field, &effects);
    else if (field && keepsValue(*field))
      continue;
    for (const NodeEffects::Access &access : effects.accesses) {
      if (access.writes && !solver_.TargetsOf(access.address.variable).empty())
        writes.Add(access, Impact::Writes, solver_);
    }
  }
  writes.DropRepeats();
  const MemorySet written = SetOf(writes, Impact::Writes);
  std::vector<FieldAccess> unchanged;
  for (const auto &[field, effects] : loads) {
    if (!SetOf(summaries_->Of(*effects), Impact::Reads).Overlaps(written))
      unchanged.push_back(field);
  }
  return unchanged;
}

} // namespace jlm::llvm
