#include "jlm/llvm/ir/Metadata.hpp"

#include "jlm/llvm/ir/InternPool.hpp"
#include "jlm/llvm/ir/MemoryMarks.hpp"
#include "jlm/llvm/ir/Restrict.hpp"

#include <llvm/ADT/STLExtras.h>

namespace jlm::llvm {
namespace {

using enum LoopHint;
using ::llvm::is_contained;

LoopHints Replacing(LoopHints loop, std::initializer_list<LoopHint> old, LoopHint added) {
  std::erase_if(loop.hints, [&](const auto &hint) { return is_contained(old, hint.first); });
  loop.hints.emplace_back(added, 1);
  return loop;
}

} // namespace

bool TypeTag::MayAlias(const TypeTag &other) const {
  return path.back().first != other.path.back().first || is_contained(path, other.path.front()) ||
         is_contained(other.path, path.front());
}

const AliasScope &AliasScope::Create(Module &module, const AliasScope *domain) {
  static std::atomic<uint64_t> numCreated = 0;
  return module.pool().Intern(AliasScope{domain, nullptr, ++numCreated});
}

bool ExcludedScopes::Excludes(const AliasScopes &other) const {
  return std::ranges::any_of(other.scopes, [&](const AliasScope *first) {
    return std::ranges::all_of(other.scopes, [&](const AliasScope *scope) {
      return scope->domain != first->domain || is_contained(scopes, scope);
    });
  });
}

const LoopHints &LoopHints::Of(const Node &theta) {
  static const LoopHints none;
  const auto *own = MetadataOf<LoopHints>(theta.annotations);
  return own ? *own : none;
}

std::optional<uint64_t> LoopHints::ValueOf(LoopHint hint) const {
  const auto found = std::ranges::find(hints, hint, &std::pair<LoopHint, uint64_t>::first);
  return found == hints.end() ? std::nullopt : std::optional(found->second);
}

bool LoopHints::HasAny(std::initializer_list<LoopHint> wanted) const {
  return std::ranges::any_of(wanted, [&](LoopHint hint) { return Has(hint); });
}

bool LoopHints::IsParallel(const Node &access) const {
  const auto *own = MetadataOf<AccessGroups>(access.annotations);
  return own && std::ranges::find_first_of(own->groups, parallelGroups) != own->groups.end();
}

LoopHints LoopHints::AsVectorized() const {
  LoopHints done = Replacing(*this,
                             {VectorizeEnable, VectorizeWidth, VectorizeScalable,
                              VectorizePredicate, InterleaveCount, IsVectorized},
                             IsVectorized);
  done.parallelGroups.clear();
  return done;
}

LoopHints LoopHints::AsUnrolled() const {
  return Replacing(*this,
                   {UnrollEnable, UnrollFull, UnrollDisable, UnrollCount, UnrollRuntimeDisable},
                   UnrollDisable);
}

std::span<const LoopHints::Spelling> LoopHints::Spellings() {
  static constexpr auto spellings = std::to_array<Spelling>({
      {"llvm.loop.mustprogress", 0},
      {"llvm.loop.disable_nonforced", 0},
      {"llvm.loop.isvectorized", 32},
      {"llvm.loop.distribute.enable", 1},
      {"llvm.loop.vectorize.enable", 1},
      {"llvm.loop.vectorize.width", 32},
      {"llvm.loop.vectorize.scalable.enable", 1},
      {"llvm.loop.vectorize.predicate.enable", 1},
      {"llvm.loop.interleave.count", 32},
      {"llvm.loop.unroll.enable", 0},
      {"llvm.loop.unroll.full", 0},
      {"llvm.loop.unroll.disable", 0},
      {"llvm.loop.unroll.count", 32},
      {"llvm.loop.unroll.runtime.disable", 0},
      {"llvm.loop.unroll_and_jam.enable", 0},
      {"llvm.loop.unroll_and_jam.disable", 0},
      {"llvm.loop.unroll_and_jam.count", 32},
  });
  static_assert(spellings.size() == static_cast<size_t>(UnrollAndJamCount) + 1);
  return spellings;
}

template <class T>
void SetMetadata(rvsdg::Annotations &annotations, Module &module, T metadata) {
  annotations.Set(static_cast<uint32_t>(T::Kind), &module.pool().Intern(std::move(metadata)),
                  module);
}

template void SetMetadata(rvsdg::Annotations &, Module &, TypeTag);
template void SetMetadata(rvsdg::Annotations &, Module &, AliasScopes);
template void SetMetadata(rvsdg::Annotations &, Module &, ExcludedScopes);
template void SetMetadata(rvsdg::Annotations &, Module &, AccessGroups);
template void SetMetadata(rvsdg::Annotations &, Module &, ValueRange);
template void SetMetadata(rvsdg::Annotations &, Module &, NonNullValue);
template void SetMetadata(rvsdg::Annotations &, Module &, Accuracy);
template void SetMetadata(rvsdg::Annotations &, Module &, BranchWeights);
template void SetMetadata(rvsdg::Annotations &, Module &, ValueProfile);
template void SetMetadata(rvsdg::Annotations &, Module &, LoopHints);
template void SetMetadata(rvsdg::Annotations &, Module &, MemoryMarks);
template void SetMetadata(rvsdg::Annotations &, Module &, Activations);

rvsdg::Annotations ForDuplicate(rvsdg::Annotations annotations, rvsdg::Graph &graph) {
  // Scopes speak of the accesses of one run through the code.
  DropMetadata<AliasScopes>(annotations, graph);
  DropMetadata<ExcludedScopes>(annotations, graph);
  DropMetadata<Activations>(annotations, graph);
  return annotations;
}

rvsdg::Annotations ForVector(const rvsdg::Annotations &annotations, Module &module) {
  rvsdg::Metadata kept;
  if (annotations.metadata)
    std::ranges::copy_if(*annotations.metadata, std::back_inserter(kept), [](const auto &entry) {
      return is_contained({MetadataKind::TypeTag, MetadataKind::Accuracy, MetadataKind::Marks},
                          static_cast<MetadataKind>(entry.first));
    });
  rvsdg::Annotations wide{annotations.location, module.Intern(kept), annotations.flags,
                          annotations.tag};
  WidenMarksToObjects(wide, module);
  return wide;
}

} // namespace jlm::llvm
