#include "llvm-backend/MetadataExporter.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/MDBuilder.h>

namespace jlm::backend {
namespace {

using Operands = ir::SmallVector<ir::Metadata *>;

template <class NodeClass>
void Append(Operands &operands, const std::vector<Handle> &handles) {
  for (const Handle handle : handles)
    operands.push_back(FromHandle<NodeClass>(handle));
}

template <class T>
const T &DataOf(Handle data) {
  return *static_cast<const T *>(data);
}

void AppendHints(Operands &operands, const LoopHints &loop, ir::LLVMContext &context) {
  for (const auto &[hint, value] : loop.hints) {
    const auto &[name, bits] = LoopHints::Spellings()[static_cast<size_t>(hint)];
    Operands parts{ir::MDString::get(context, name)};
    if (bits > 0)
      parts.push_back(ir::ConstantAsMetadata::get(ir::ConstantInt::get(
          ir::IntegerType::get(context, bits), std::min(value, ir::maxUIntN(bits)))));
    operands.push_back(ir::MDNode::get(context, parts));
  }
  if (!loop.parallelGroups.empty()) {
    Operands parts{ir::MDString::get(context, LoopHints::ParallelAccesses)};
    Append<ir::MDNode>(parts, loop.parallelGroups);
    operands.push_back(ir::MDNode::get(context, parts));
  }
  Append<ir::Metadata>(operands, loop.others);
}

ir::MDNode *MakeProfile(const ValueProfile &profile, ir::LLVMContext &context) {
  if (profile.counts.empty())
    return nullptr;
  Operands operands{ir::MDString::get(context, "VP")};
  const auto add = [&](unsigned bits, uint64_t number) {
    operands.push_back(ir::ConstantAsMetadata::get(
        ir::ConstantInt::get(ir::IntegerType::get(context, bits), number)));
  };
  add(32, static_cast<uint64_t>(profile.operand));
  add(64, profile.total);
  for (const auto &[value, count] : profile.counts) {
    add(64, value);
    add(64, count);
  }
  return ir::MDNode::get(context, operands);
}

} // namespace

std::pair<unsigned, ir::MDNode *>
MetadataExporter::Lower(const rvsdg::Metadata::value_type &entry) {
  const auto [kind, data] = entry;
  if (kind < FirstOwnKind)
    return {kind, FromHandle<ir::MDNode>(data)};
  if (kind >= static_cast<uint32_t>(MetadataKind::Loop))
    return {};
  auto &lowered = entries_[data];
  if (!lowered.second)
    lowered = Make(static_cast<MetadataKind>(kind), data);
  return lowered;
}

std::pair<unsigned, ir::MDNode *> MetadataExporter::Make(MetadataKind kind, Handle data) {
  using Kinds = ir::LLVMContext;
  ir::MDBuilder builder(context_);
  switch (kind) {
  case MetadataKind::TypeTag:
    return {Kinds::MD_tbaa, FromHandle<ir::MDNode>(DataOf<TypeTag>(data).source)};
  case MetadataKind::Scopes:
    return {Kinds::MD_alias_scope, ListOf(DataOf<AliasScopes>(data).scopes)};
  case MetadataKind::ExcludedScopes:
    return {Kinds::MD_noalias, ListOf(DataOf<ExcludedScopes>(data).scopes)};
  case MetadataKind::AccessGroups: {
    Operands groups;
    Append<ir::MDNode>(groups, DataOf<AccessGroups>(data).groups);
    return {Kinds::MD_access_group,
            groups.size() == 1 ? cast<ir::MDNode>(groups[0]) : ir::MDNode::get(context_, groups)};
  }
  case MetadataKind::Range: {
    const ir::ConstantRange &range = DataOf<ValueRange>(data).range;
    return {Kinds::MD_range, builder.createRange(range.getLower(), range.getUpper())};
  }
  case MetadataKind::NonNull: return {Kinds::MD_nonnull, ir::MDNode::get(context_, {})};
  case MetadataKind::Accuracy:
    return {Kinds::MD_fpmath, builder.createFPMath(DataOf<Accuracy>(data).ulps)};
  case MetadataKind::Weights: {
    const auto &[weights, isExpected] = DataOf<BranchWeights>(data);
    return {Kinds::MD_prof,
            weights.empty() ? nullptr : builder.createBranchWeights(weights, isExpected)};
  }
  case MetadataKind::Values:
    return {Kinds::MD_prof, MakeProfile(DataOf<ValueProfile>(data), context_)};
  default: return {};
  }
}

ir::MDNode *MetadataExporter::NodeOf(const AliasScope &scope) {
  if (scope.source)
    return FromHandle<ir::MDNode>(scope.source);
  ir::MDNode *domain = scope.domain ? NodeOf(*scope.domain) : nullptr;
  ir::MDNode *&node = scopes_[&scope];
  if (ir::MDBuilder builder(context_); !node)
    node = domain ? builder.createAnonymousAliasScope(domain)
                  : builder.createAnonymousAliasScopeDomain();
  return node;
}

ir::MDNode *MetadataExporter::ListOf(const std::vector<const AliasScope *> &scopes) {
  Operands nodes;
  for (const AliasScope *scope : scopes)
    nodes.push_back(NodeOf(*scope));
  return ir::MDNode::get(context_, nodes);
}

ir::MDNode *MetadataExporter::HintsOf(const Node &theta) {
  const auto *loop = MetadataOf<LoopHints>(theta.annotations);
  if (ir::MDNode *known = loop ? loops_.lookup(&theta) : nullptr; known || !loop)
    return known;
  return loops_[&theta] = MakeLoop(*loop);
}

ir::MDNode *MetadataExporter::MakeLoop(const LoopHints &loop) const {
  // A loop's identity is a node that names itself, then its source range and its hints.
  Operands operands{nullptr};
  Append<ir::DILocation>(operands, loop.locations);
  if (!loop.nested.empty() && loop.hints == loop.nestedHints)
    Append<ir::Metadata>(operands, loop.nested);
  else
    AppendHints(operands, loop, context_);
  ir::MDNode *node = ir::MDNode::getDistinct(context_, operands);
  node->replaceOperandWith(0, node);
  return node;
}

} // namespace jlm::backend
