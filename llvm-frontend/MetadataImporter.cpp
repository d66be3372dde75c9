#include "llvm-frontend/MetadataImporter.hpp"

#include "jlm/llvm/ir/InternPool.hpp"
#include "llvm-frontend/Annotations.hpp"
#include "llvm-frontend/DivisorProfile.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/ProfDataUtils.h>

namespace jlm::frontend {
namespace {

using Kinds = ir::LLVMContext;

uint64_t NumberAt(const ir::MDNode &node, unsigned index) {
  return index < node.getNumOperands()
             ? ir::mdconst::extract<ir::ConstantInt>(node.getOperand(index))->getZExtValue()
             : 0;
}

// LangRef, "tbaa Metadata": a tag is (base type, access type, offset). A type is its name and then
// (field type, offset) pairs; a scalar has its parent as its one field, and the root has none.
std::optional<TypeTag> TypeTagOf(const ir::MDNode &tag) {
  const auto *type = tag.getNumOperands() >= 3 ? dyn_cast<ir::MDNode>(tag.getOperand(0)) : nullptr;
  // The experimental format with sizes has a parent where this one has the name.
  if (!type || type->getNumOperands() == 0 || !isa<ir::MDString>(type->getOperand(0)))
    return std::nullopt;
  uint64_t offset = NumberAt(tag, 2);
  TypeTag imported{{{type, offset}}, &tag};
  while (type->getNumOperands() > 1) {
    unsigned field = 1;
    while (field + 2 < type->getNumOperands() && NumberAt(*type, field + 3) <= offset)
      field += 2;
    offset -= NumberAt(*type, field + 1);
    type = cast<ir::MDNode>(type->getOperand(field));
    imported.path.emplace_back(type, offset);
  }
  return imported;
}

/// An access names one group, or a list of them.
AccessGroups GroupsOf(const ir::MDNode &node) {
  if (node.getNumOperands() == 0)
    return {{&node}};
  AccessGroups imported;
  for (const ir::Metadata *group : node.operands())
    imported.groups.push_back(cast<ir::MDNode>(group));
  return imported;
}

/// Empty for an operand that is no hint, such as a location.
std::string_view NameOf(const ir::Metadata *operand) {
  const auto *hint = ir::dyn_cast_or_null<ir::MDTuple>(operand);
  const auto *name = hint && hint->getNumOperands() > 0
                         ? ir::dyn_cast_or_null<ir::MDString>(hint->getOperand(0))
                         : nullptr;
  return name ? name->getString() : "";
}

/// The first operand is a name, or the node itself.
ir::ArrayRef<ir::MDOperand> ContentsOf(const ir::MDNode *node) {
  return node && node->getNumOperands() > 0 ? node->operands().drop_front()
                                            : ir::ArrayRef<ir::MDOperand>();
}

/// Where pragmas ask for several transformations, each one's hints hold those for the later ones.
struct FollowUp {
  std::string_view name;
  /// The hints in it that start so only say that this transformation is done.
  std::string_view done;
};

/// In the order in which they nest, which is also that of the passes.
constexpr std::array FollowUps = std::to_array<FollowUp>({
    {"llvm.loop.distribute.followup_all", "llvm.loop.distribute."},
    {"llvm.loop.vectorize.followup_all", "llvm.loop.isvectorized"},
    {"llvm.loop.unroll_and_jam.followup_outer", "llvm.loop.unroll_and_jam."},
});

/// The loop's own hints, with the contents of each follow-up in place of it.
ir::SmallVector<ir::Metadata *> AllHintsOf(const ir::MDNode &loop) {
  ir::SmallVector<ir::Metadata *> all(ContentsOf(&loop));
  for (const auto &[name, done] : FollowUps) {
    auto *const found = std::ranges::find(all, name, NameOf);
    if (found == all.end())
      continue;
    ir::ArrayRef<ir::MDOperand> later = ContentsOf(cast<ir::MDNode>(*found));
    all.erase(found);
    // Older compilers wrap them in the node of a loop.
    if (later.size() == 1 && NameOf(later[0]).empty())
      later = ContentsOf(ir::dyn_cast_or_null<ir::MDTuple>(later[0]));
    for (ir::Metadata *hint : later) {
      if (!NameOf(hint).starts_with(done) && !ir::is_contained(all, hint))
        all.push_back(hint);
    }
  }
  return all;
}

/// False if the graph has no data for the hint.
bool Understand(const ir::MDNode &hint, LoopHints &loop) {
  const ir::ArrayRef<ir::MDOperand> contents = ContentsOf(&hint);
  if (NameOf(&hint) == LoopHints::ParallelAccesses) {
    for (const ir::Metadata *group : contents) {
      if (const auto *node = ir::dyn_cast_or_null<ir::MDNode>(group))
        loop.parallelGroups.push_back(node);
    }
    return true;
  }
  const auto spellings = LoopHints::Spellings();
  const auto spelling = std::ranges::find(spellings, NameOf(&hint), &LoopHints::Spelling::name);
  if (spelling == spellings.end() || contents.size() > 1)
    return false;
  const auto *number =
      contents.empty() ? nullptr : ir::mdconst::dyn_extract_or_null<ir::ConstantInt>(contents[0]);
  if ((spelling->bits > 0) != (number != nullptr))
    return false;
  loop.hints.emplace_back(static_cast<LoopHint>(spelling - spellings.begin()),
                          number ? number->getLimitedValue(ir::maxUIntN(spelling->bits)) : 1);
  return true;
}

/// "VP", the kind of operand, the total, and then each value and its count.
std::optional<ValueProfile> ValueProfileOf(const ir::MDNode &node) {
  if (node.getNumOperands() < 3 || node.getNumOperands() % 2 == 0 ||
      !node.getOperand(0).equalsStr("VP"))
    return std::nullopt;
  std::vector<uint64_t> numbers;
  for (const ir::Metadata *operand : ir::drop_begin(node.operands())) {
    const auto *number = ir::mdconst::dyn_extract_or_null<ir::ConstantInt>(operand);
    if (!number)
      return std::nullopt;
    numbers.push_back(number->getLimitedValue());
  }
  if (numbers[0] > static_cast<uint64_t>(ValueProfile::Operand::Size))
    return std::nullopt;
  ValueProfile profile{static_cast<ValueProfile::Operand>(numbers[0]), numbers[1], {}};
  for (size_t i = 2; i < numbers.size(); i += 2)
    profile.counts.emplace_back(numbers[i], numbers[i + 1]);
  return profile;
}

} // namespace

rvsdg::Annotations MetadataImporter::Import(const ir::Instruction &instruction) {
  ir::SmallVector<std::pair<unsigned, ir::MDNode *>> attachments;
  instruction.getAllMetadataOtherThanDebugLoc(attachments);
  rvsdg::Metadata metadata;
  uint32_t tag = 0;
  for (const auto &[kind, node] : attachments) {
    if (const uint32_t found = TagIn(*node)) {
      tag = found;
    } else if (kind != Kinds::MD_loop) {
      const auto [entry, isNew] = known_.try_emplace({kind, node});
      if (isNew)
        entry->second = Import(kind, *node);
      metadata.push_back(entry->second);
    }
  }
  std::ranges::sort(metadata, {}, &Entry::first);
  return {instruction.getDebugLoc().get(), graph_.Intern(metadata), ImportFlags(instruction), tag};
}

template <class T>
MetadataImporter::Entry MetadataImporter::EntryFor(T metadata) const {
  return {static_cast<uint32_t>(T::Kind), &graph_.pool().Intern(std::move(metadata))};
}

MetadataImporter::Entry MetadataImporter::Import(unsigned kind, const ir::MDNode &node) const {
  switch (kind) {
  case Kinds::MD_tbaa:
    if (auto tag = TypeTagOf(node))
      return EntryFor(std::move(*tag));
    break;
  case Kinds::MD_range:
    if (ir::ConstantRange range = ir::getConstantRangeFromMetadata(node);
        node.getNumOperands() == 2 && range.getBitWidth() <= 64)
      return EntryFor(ValueRange{std::move(range)});
    break;
  case Kinds::MD_prof:
    if (ir::SmallVector<uint32_t> weights; ir::extractBranchWeights(&node, weights))
      return EntryFor(
          BranchWeights{{weights.begin(), weights.end()}, ir::hasBranchWeightOrigin(&node)});
    if (auto values = ValueProfileOf(node))
      return EntryFor(std::move(*values));
    break;
  case Kinds::MD_fpmath:
    return EntryFor(Accuracy{
        ir::mdconst::extract<ir::ConstantFP>(node.getOperand(0))->getValue().convertToFloat()});
  case Kinds::MD_alias_scope: return EntryFor(AliasScopes{ScopesIn(node)});
  case Kinds::MD_noalias: return EntryFor(ExcludedScopes{ScopesIn(node)});
  case Kinds::MD_access_group: return EntryFor(GroupsOf(node));
  case Kinds::MD_nonnull: return EntryFor(NonNullValue());
  default:
    if (auto values = ValueProfileOf(node);
        values && kind == node.getContext().getMDKindID(DivisorsName))
      return EntryFor(std::move(*values));
  }
  return {kind, &node};
}

std::vector<const AliasScope *> MetadataImporter::ScopesIn(const ir::MDNode &list) const {
  InternPool &pool = graph_.pool();
  std::vector<const AliasScope *> scopes;
  for (const ir::Metadata *operand : list.operands()) {
    const auto *scope = cast<ir::MDNode>(operand);
    const AliasScope &domain =
        pool.Intern(AliasScope{nullptr, ir::AliasScopeNode(scope).getDomain()});
    scopes.push_back(&pool.Intern(AliasScope{&domain, scope}));
  }
  return scopes;
}

LoopHints ImportLoopHints(const ir::MDNode &loop) {
  LoopHints imported;
  for (const ir::Metadata *operand : AllHintsOf(loop)) {
    if (const auto *location = ir::dyn_cast_or_null<ir::DILocation>(operand))
      imported.locations.push_back(location);
    else if (NameOf(operand).empty() || !Understand(*cast<ir::MDNode>(operand), imported))
      imported.others.push_back(operand);
  }
  if (!ir::equal(AllHintsOf(loop), ContentsOf(&loop))) {
    ir::copy_if(
        ContentsOf(&loop), std::back_inserter(imported.nested),
        [](const ir::Metadata *hint) { return !ir::isa_and_present<ir::DILocation>(hint); });
    imported.nestedHints = imported.hints;
  }
  return imported;
}

} // namespace jlm::frontend
