#pragma once

/// \file
/// The metadata that passes read and state, as data of the module. It means what it does in LLVM.
/// Any other metadata passes through as a handle.
///
///     if (const auto *weights = MetadataOf<BranchWeights>(gamma.annotations))
///       ...
///     SetMetadata(load.annotations, module, NonNullValue());

#include "jlm/llvm/ir/Module.hpp"

#include <llvm/IR/ConstantRange.h>

namespace jlm::llvm {

/// \cond internal
/// Lower numbers are LLVM's.
enum class MetadataKind : uint32_t {
  // clang-format off
  TypeTag = 1U << 30U, Scopes, ExcludedScopes, AccessGroups, Range, NonNull, Accuracy, Weights,
  Values, Loop, Marks, Activations
  // clang-format on
};
constexpr uint32_t FirstOwnKind = static_cast<uint32_t>(MetadataKind::TypeTag);
/// \endcond

/// `!tbaa`: the type as which an access takes its bytes. A pass may copy one, but not make one.
struct TypeTag {
  /// False if the two types cannot be at the same address.
  bool MayAlias(const TypeTag &other) const;

  /// \cond internal
  static constexpr auto Kind = MetadataKind::TypeTag;
  auto Key() const { return std::tie(source); }

  /// A type and an offset in it, then the same for the field there, and so on up to the root.
  std::vector<std::pair<Handle, uint64_t>> path;
  Handle source;
  /// \endcond
};

/// A scope for `!alias.scope` and `!noalias`, or a domain of such. Each is distinct by its address.
struct AliasScope {
  /// A new scope in the domain; with null, a new domain.
  static const AliasScope &Create(Module &module, const AliasScope *domain);

  const AliasScope *domain;
  /// \cond internal
  Handle source;
  uint64_t serial = 0;
  auto Key() const { return std::tie(source, serial); }
  /// \endcond
};

/// `!alias.scope`: the scopes that an access is in.
struct AliasScopes {
  std::vector<const AliasScope *> scopes;

  /// \cond internal
  static constexpr auto Kind = MetadataKind::Scopes;
  auto Key() const { return std::tie(scopes); }
  /// \endcond
};

/// `!noalias`: the scopes whose accesses this one does not overlap.
struct ExcludedScopes {
  std::vector<const AliasScope *> scopes;

  /// Whether, in some domain, it has all the scopes of the other access.
  bool Excludes(const AliasScopes &other) const;

  /// \cond internal
  static constexpr auto Kind = MetadataKind::ExcludedScopes;
  auto Key() const { return std::tie(scopes); }
  /// \endcond
};

/// `!llvm.access.group`: the groups of an access, which `LoopHints` may name.
struct AccessGroups {
  std::vector<Handle> groups;

  /// \cond internal
  static constexpr auto Kind = MetadataKind::AccessGroups;
  auto Key() const { return std::tie(groups); }
  /// \endcond
};

/// `!range`: the load or the call gives poison for an integer outside it.
struct ValueRange {
  /// Of at most 64 bits, and neither full nor empty.
  ::llvm::ConstantRange range;

  /// \cond internal
  static constexpr auto Kind = MetadataKind::Range;
  auto Key() const {
    return std::tuple(range.getBitWidth(), range.getLower().getZExtValue(),
                      range.getUpper().getZExtValue());
  }
  /// \endcond
};

/// `!nonnull`: the load gives poison for a null pointer.
struct NonNullValue {
  /// \cond internal
  static constexpr auto Kind = MetadataKind::NonNull;
  static std::tuple<> Key() { return {}; }
  /// \endcond
};

/// `!fpmath`: the error that a result may have.
struct Accuracy {
  float ulps;

  /// \cond internal
  static constexpr auto Kind = MetadataKind::Accuracy;
  auto Key() const { return std::tie(ulps); }
  /// \endcond
};

/// `!prof`: how often a gamma or theta goes each way. On an `i1` there is a weight for each case of
/// its selector. On a wider integer, that of the default comes before those.
struct BranchWeights {
  std::vector<uint32_t> weights;
  /// They come from `llvm.expect`, and not from a profile.
  bool isExpected = false;

  /// \cond internal
  static constexpr auto Kind = MetadataKind::Weights;
  auto Key() const { return std::tie(weights, isExpected); }
  /// \endcond
};

/// `!prof` on a call: the values that an operand had most often.
struct ValueProfile {
  /// With LLVM's numbers.
  enum class Operand : uint8_t { Callee, Size };

  Operand operand;
  /// How often the call ran, also with other values.
  uint64_t total;
  /// Each value with its count, the most frequent first. A callee is a hash of its name.
  std::vector<std::pair<uint64_t, uint64_t>> counts;

  /// \cond internal
  static constexpr auto Kind = MetadataKind::Values;
  auto Key() const { return std::tie(operand, total, counts); }
  /// \endcond
};

/// What `#pragma clang loop` and earlier passes say of a loop.
enum class LoopHint : uint8_t {
  // clang-format off
  MustProgress, DisableNonForced, IsVectorized, DistributeEnable,
  VectorizeEnable, VectorizeWidth, VectorizeScalable, VectorizePredicate, InterleaveCount,
  UnrollEnable, UnrollFull, UnrollDisable, UnrollCount, UnrollRuntimeDisable,
  UnrollAndJamEnable, UnrollAndJamDisable, UnrollAndJamCount
  // clang-format on
};

/// `!llvm.loop`, on a theta.
struct LoopHints {
  /// Empty ones if it has none.
  static const LoopHints &Of(const Node &theta);

  /// 1 for a hint that takes no number.
  std::optional<uint64_t> ValueOf(LoopHint hint) const;
  bool Has(LoopHint hint) const { return ValueOf(hint).has_value(); }
  bool HasAny(std::initializer_list<LoopHint> wanted) const;
  /// Whether they promise that the access depends on none in other iterations.
  bool IsParallel(const Node &access) const;

  /// For a loop that has been vectorized, so that no compiler does that again.
  LoopHints AsVectorized() const;
  /// The same for one that has been unrolled.
  LoopHints AsUnrolled() const;

  std::vector<std::pair<LoopHint, uint64_t>> hints = {};
  /// The `AccessGroups` that are parallel.
  std::vector<Handle> parallelGroups = {};
  /// \cond internal
  /// Where the loop starts and ends in the source.
  std::vector<Handle> locations = {};
  /// The hints that only LLVM understands.
  std::vector<Handle> others = {};
  /// Where a loop has several pragmas, the hints for one hold those for the next. These are the
  /// handles in that form, and the `hints` that they amount to. They serve until those change.
  std::vector<Handle> nested = {};
  std::vector<std::pair<LoopHint, uint64_t>> nestedHints = {};

  static constexpr auto Kind = MetadataKind::Loop;
  auto Key() const {
    return std::tie(hints, parallelGroups, locations, others, nested, nestedHints);
  }

  /// How LLVM writes a hint: its name, and the width of its number, or 0 if it has none.
  struct Spelling {
    std::string_view name;
    uint32_t bits;
  };
  /// By `LoopHint`.
  static std::span<const Spelling> Spellings();
  static constexpr std::string_view ParallelAccesses = "llvm.loop.parallel_accesses";
  /// \endcond
};

/// The metadata of that class, or null.
template <class T>
const T *MetadataOf(const rvsdg::Annotations &annotations) {
  return static_cast<const T *>(annotations.Find(static_cast<uint32_t>(T::Kind)));
}

/// States the metadata, in place of any of its class.
template <class T>
void SetMetadata(rvsdg::Annotations &annotations, Module &module, T metadata);

/// Removes the metadata of that class. That is always correct.
template <class T>
void DropMetadata(rvsdg::Annotations &annotations, rvsdg::Graph &graph) {
  annotations.Set(static_cast<uint32_t>(T::Kind), nullptr, graph);
}

/// What still holds of a node once its function has several copies of it.
rvsdg::Annotations ForDuplicate(rvsdg::Annotations annotations, rvsdg::Graph &graph);
/// \cond internal
/// What still holds of a node that now works on a vector of such values.
rvsdg::Annotations ForVector(const rvsdg::Annotations &annotations, Module &module);
/// \endcond

} // namespace jlm::llvm
