#include "tools/driver/text/AnnotationReader.hpp"

#include "jlm/llvm/ir/InternPool.hpp"
#include "jlm/llvm/ir/TidyBlocks.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"

#include <llvm/IR/DebugInfoMetadata.h>

namespace jlm::driver::text {
namespace {

using rvsdg::GammaNode;
using rvsdg::Selector;
using rvsdg::ThetaNode;
using Kinds = ir::LLVMContext;

bool IsBranch(const Node &node) {
  return Is<GammaNode>(&node) || Is<ThetaNode>(&node);
}

void SetSelector(Node &branch, const Selector &selector) {
  if (auto *gamma = As<GammaNode>(&branch))
    gamma->SetPredicate(gamma->predicate().origin(), selector);
  else if (auto *theta = As<ThetaNode>(&branch))
    theta->SetPredicate(theta->predicate().origin(), selector);
}

/// The cases in their order. Each keeps the arm that the node's lines give it.
Selector ReadCases(const Node &branch, Scanner &details) {
  const Scanner start = details;
  const auto &old = static_cast<const rvsdg::BranchOperation &>(branch.operation()).selector();
  std::vector<Selector::Case> cases;
  while (!details.AtEnd() && details.Peek() != "," && details.Peek() != "default") {
    const Selector::Value value = details.Number();
    cases.emplace_back(value, old.ArmFor(value).value_or(old.NumArms()));
  }
  const bool hasDefault = details.Take("default");
  const std::optional<uint32_t> fallback =
      Is<ThetaNode>(&branch) ? old.default_arm().value_or(ThetaNode::Exit) : old.default_arm();
  Selector selector(old.NumArms(), std::move(cases), hasDefault ? fallback : std::nullopt);
  if (!std::ranges::all_of(old.cases(),
                           [&](auto each) { return selector.ArmFor(each.first) == each.second; }))
    start.Fail("the cases must be those of the arms");
  return selector;
}

const ir::ConstantInt *IntegerIn(const ir::Metadata *operand) {
  return ir::mdconst::dyn_extract_or_null<ir::ConstantInt>(operand);
}

bool IsRange(const ir::MDNode &node) {
  const auto bound = [&](unsigned index) { return IntegerIn(node.getOperand(index)); };
  bool isRange = node.getNumOperands() > 0 && node.getNumOperands() % 2 == 0;
  for (unsigned i = 0; isRange && i < node.getNumOperands(); i += 2)
    isRange = bound(i) && bound(i + 1) && bound(i) != bound(i + 1) &&
              bound(i)->getType() == bound(0)->getType() &&
              bound(i + 1)->getType() == bound(0)->getType();
  return isRange;
}

bool IsNode(const ir::Metadata *operand) {
  return ir::isa_and_nonnull<ir::MDNode>(operand);
}

bool IsScope(const ir::Metadata *operand) {
  const auto *scope = ir::dyn_cast_or_null<ir::MDNode>(operand);
  return scope && scope->getNumOperands() > 1 && IsNode(scope->getOperand(1));
}

bool IsProfile(const ir::MDNode &node) {
  const auto isText = [](const ir::Metadata *each) {
    return ir::isa_and_nonnull<ir::MDString>(each);
  };
  const auto isWeight = [](const ir::Metadata *each) {
    return IntegerIn(each) && IntegerIn(each)->getValue().isIntN(32);
  };
  const auto *weights = ir::find_if_not(node.operands(), isText);
  if (weights == node.op_begin())
    return false;
  return !node.getOperand(0).equalsStr("branch_weights") ||
         (weights != node.op_end() && weights - node.op_begin() <= 2 &&
          std::all_of(weights, node.op_end(), isWeight));
}

bool IsAccuracy(const ir::MDNode &node) {
  const auto *ulps = node.getNumOperands() == 1
                         ? ir::mdconst::dyn_extract_or_null<ir::ConstantFP>(node.getOperand(0))
                         : nullptr;
  return ulps && ulps->getType()->isFloatTy() && ulps->getValue().isFiniteNonZero();
}

} // namespace

void AnnotationReader::Read(Node &node, Scanner &details) {
  if (Is<ThetaNode>(&node) && !ir::is_contained(details.tokens(), "cases"))
    SetSelector(node, UsualSelector(node));
  metadata_.clear();
  ReadDetails(details, [&] { return Take(node, details); });
  node.annotations.metadata = part_.graph().Intern(metadata_);
  if (!details.AtEnd())
    details.FailExpecting("a detail of this node");
}

bool AnnotationReader::Take(Node &node, Scanner &details) {
  if (details.Take("!dbg"))
    node.annotations.location = &part_.Read<ir::DILocation>(details, "a location");
  else if (details.Peek().starts_with('!'))
    ReadAttachment(node, details);
  else if (const auto entry = marks_.TakeDetail(node, details))
    Add(*entry);
  else if (details.Take("tag"))
    node.annotations.tag = ReadSmallNumber(details);
  else if (Is<rvsdg::LambdaNode>(&node) && details.Take("tidy-blocks"))
    node.annotations.flags |= llvm::TidyBlocks;
  else if (IsBranch(node) && details.Take("cases"))
    SetSelector(node, ReadCases(node, details));
  else
    return false;
  return true;
}

void AnnotationReader::Add(const rvsdg::Metadata::value_type &entry) {
  const auto place =
      std::ranges::lower_bound(metadata_, entry.first, {}, &rvsdg::Metadata::value_type::first);
  if (place != metadata_.end() && place->first == entry.first)
    throw rvsdg::Error("this node has two details of one kind");
  metadata_.insert(place, entry);
}

unsigned AnnotationReader::ReadKind(Scanner &details) {
  const std::string_view word = details.Next().substr(1);
  ir::LLVMContext &context = part_.module().getContext();
  if (word.empty())
    return context.getMDKindID(details.Bytes());
  const auto [known, isNew] = kinds_.try_emplace(word);
  return isNew ? known->second = context.getMDKindID(word) : known->second;
}

void AnnotationReader::ReadAttachment(Node &node, Scanner &details) {
  const unsigned kind = ReadKind(details);
  const Scanner start = details;
  const ir::MDNode &attached = part_.ReadNode(details);
  if (kind == Kinds::MD_loop)
    return Add({static_cast<uint32_t>(LoopHints::Kind),
                &part_.graph().pool().Intern(frontend::ImportLoopHints(attached))});
  auto &entry = entries_[{kind, &attached}];
  if (!entry.second) {
    if (!IsWellFormed(kind, attached))
      start.Fail("this metadata does not have the form that LLVM requires of its kind");
    entry = part_.context().metadata().Import(kind, attached);
  }
  Add(entry);
  if (kind == Kinds::MD_range && (node.noutputs() == 0 || node.output(0).type().IsState() ||
                                  part_.Export(node.output(0).type())->getScalarType() !=
                                      IntegerIn(attached.getOperand(0))->getType()))
    start.Fail("this range is not of the type of the node's value");
}

/// LLVM's verifier would say so only of an instruction. These are the kinds that the graph decodes.
bool AnnotationReader::IsWellFormed(unsigned kind, const ir::MDNode &node) {
  switch (kind) {
  case Kinds::MD_dbg: return false;
  case Kinds::MD_tbaa: return typeTags_.visitTBAAMetadata(nullptr, &node);
  case Kinds::MD_range: return IsRange(node);
  case Kinds::MD_prof: return IsProfile(node);
  case Kinds::MD_fpmath: return IsAccuracy(node);
  case Kinds::MD_alias_scope:
  case Kinds::MD_noalias: return ir::all_of(node.operands(), IsScope);
  case Kinds::MD_access_group: return ir::all_of(node.operands(), IsNode);
  case Kinds::MD_DIAssignID: return isa<ir::DIAssignID>(node);
  default: return true;
  }
}

} // namespace jlm::driver::text
