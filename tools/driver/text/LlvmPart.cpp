#include "tools/driver/text/LlvmPart.hpp"

#include "rvsdg/text/Lines.hpp"
#include "tools/driver/Nesting.hpp"
#include "tools/driver/VerifierReport.hpp"

#include <fmt/core.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

namespace jlm::driver::text {
namespace {

/// LLVM's checks see only what a module uses, but the graph may use any node and type in the text.
ir::NamedMDNode &UseEverything(ir::Module &module, const ir::SlotMapping &slots) {
  ir::NamedMDNode &all = *module.getOrInsertNamedMetadata("jlm.everything");
  for (const auto &[number, node] : slots.MetadataNodes)
    all.addOperand(node);
  for (const auto &named : slots.NamedTypes) {
    if (named.second->isStructTy())
      all.addOperand(ir::MDTuple::get(
          module.getContext(), ir::ConstantAsMetadata::get(ir::PoisonValue::get(named.second))));
  }
  return all;
}

/// The block around a block, or the call that a location is inlined at. Null for any other node.
const ir::Metadata *OuterOf(const ir::Metadata *node) {
  if (const auto *block = ir::dyn_cast<ir::DILexicalBlockBase>(node))
    return block->getRawScope();
  const auto *location = ir::dyn_cast<ir::DILocation>(node);
  return location ? location->getRawInlinedAt() : nullptr;
}

/// LLVM's verifier would follow such a cycle for ever.
void CheckScopes(const ir::SlotMapping &slots) {
  ir::DenseMap<const ir::Metadata *, uint64_t> reachedFrom;
  for (const auto &[number, start] : slots.MetadataNodes) {
    const ir::Metadata *node = start;
    while (node && reachedFrom.try_emplace(node, number).second)
      node = OuterOf(node);
    if (node && reachedFrom.at(node) == number)
      throw rvsdg::Error(fmt::format(
          "LLVM's part of the text is not valid: the scopes around !{} form a cycle", number));
  }
}

/// Takes out the declarations that only spell attributes, which may be those of a call alone, and
/// checks the rest.
ir::StringMap<ir::AttributeList> Prepare(ir::Module &module, const ir::SlotMapping &slots) {
  CheckScopes(slots);
  ir::NamedMDNode &everything = UseEverything(module, slots);
  CheckNesting(module, module.getModuleIdentifier());
  ir::StringMap<ir::AttributeList> lists;
  for (ir::Function &function : ir::make_early_inc_range(module)) {
    if (ir::StringRef name = function.getName();
        name.consume_front(AttributesPrefix) && function.use_empty()) {
      lists[name] = function.getAttributes();
      function.eraseFromParent();
    }
  }
  std::string report;
  if (ir::raw_string_ostream stream(report); ir::verifyModule(module, &stream))
    throw rvsdg::Error("LLVM's part of the text is not valid: " + FirstFaultIn(report));
  everything.eraseFromParent();
  return lists;
}

/// Takes all from an opening parenthesis to the one that closes it, and gives that text.
std::string_view TakeParenthesized(Scanner &tokens) {
  const char *start = tokens.position();
  tokens.Expect("(");
  std::string_view last;
  for (size_t depth = 1; depth > 0; depth = depth + (last == "(") - (last == ")"))
    last = tokens.Next();
  return {start, std::to_address(last.end())};
}

[[noreturn]] void FailIn(const Scanner &tokens, std::string_view what) {
  tokens.Fail(fmt::format("LLVM's part of the text does not define {}", what));
}

} // namespace

LlvmPart::LlvmPart(ir::Module &module, const ir::SlotMapping &slots)
    : module_(module), slots_(slots), attributes_(Prepare(module, slots)), importer_(module) {
  nodes_.reserve(slots.MetadataNodes.size());
  for (const auto &[number, node] : slots.MetadataNodes)
    nodes_[number] = node;
}

void LlvmPart::CheckAttributes(const Attributes *attributes, const FunctionType &signature) {
  const ir::AttributeList list = exporter_.AttributesOf(attributes);
  const auto *type = cast<ir::FunctionType>(Export(signature));
  const auto fits = [](ir::AttributeSet set, ir::Type *own) {
    return !set.hasAttributes() || !ir::AttrBuilder(own->getContext(), set)
                                        .overlaps(ir::AttributeFuncs::typeIncompatible(own, set));
  };
  // The sets of the function and of the result count too.
  bool isFitting = list.getNumAttrSets() <= type->getNumParams() + 2 &&
                   fits(list.getRetAttrs(), type->getReturnType());
  for (unsigned i = 0; isFitting && i < type->getNumParams(); ++i)
    isFitting = fits(list.getParamAttrs(i), type->getParamType(i)) &&
                (!list.getParamByValType(i) || list.getParamByValType(i)->isSized());
  if (!isFitting)
    throw rvsdg::Error("the attributes do not fit the type " + signature.debug_string());
}

ir::SyncScope::ID LlvmPart::SyncScopeNamed(const std::string &name) const {
  ir::SmallVector<ir::StringRef> known;
  module_.getContext().getSyncScopeNames(known);
  if (known.size() >= UINT8_MAX && !ir::is_contained(known, name))
    throw rvsdg::Error("LLVM has no room for another syncscope");
  return module_.getContext().getOrInsertSyncScopeID(name);
}

const Type &LlvmPart::ReadNamedType(Scanner &tokens) {
  ir::Type *type = slots_.NamedTypes.lookup(NameIn(tokens.Peek()));
  if (!type || !type->isStructTy())
    FailIn(tokens, "the struct " + rvsdg::Excerpted(tokens.Peek()));
  tokens.Next();
  return context().TypeOf(type);
}

const Type &LlvmPart::ReadTargetType(Scanner &tokens) {
  const Scanner start = tokens;
  tokens.Expect("target");
  const std::string_view parameters = TakeParenthesized(tokens);
  const Type *&known = targetTypes_[parameters];
  if (known)
    return *known;
  ir::SMDiagnostic fault;
  ir::Type *type = ir::parseType("target" + std::string(parameters), fault, module_, &slots_);
  if (!type)
    start.Fail(fault.getMessage().str());
  return *(known = &context().TypeOf(type));
}

const Attributes *LlvmPart::ReadAttributes(Scanner &tokens) {
  const auto found = attributes_.find(tokens.Peek());
  if (found == attributes_.end())
    FailIn(tokens, fmt::format("@{}{}", AttributesPrefix, rvsdg::Excerpted(tokens.Peek())));
  tokens.Next();
  return context().AttributesOf(found->second);
}

ir::MDNode &LlvmPart::ReadNode(Scanner &tokens) {
  const Scanner start = tokens;
  if (tokens.Take("!DIExpression")) {
    const std::string_view body = TakeParenthesized(tokens);
    ir::MDNode *&known = expressions_[body];
    if (known)
      return *known;
    ir::SMDiagnostic fault;
    unsigned length = 0;
    ir::DIExpression *expression =
        ir::parseDIExpressionBodyAtBeginning(std::string(body), length, fault, module_, nullptr);
    if (!expression || !expression->isValid())
      start.Fail(expression ? "this expression is not valid" : fault.getMessage().str());
    return *(known = expression);
  }
  uint32_t number = 0;
  if (ir::StringRef word = tokens.Peek(); !word.consume_front("!") || word.getAsInteger(10, number))
    tokens.FailExpecting("metadata such as !12");
  ir::MDNode *node = nodes_.lookup(number);
  if (!node)
    FailIn(tokens, fmt::format("!{}", number));
  tokens.Next();
  return *node;
}

ir::Metadata &LlvmPart::ReadWrapped(Scanner &tokens) {
  const Scanner start = tokens;
  const ir::MDNode &node = ReadNode(tokens);
  if (!isa<ir::MDTuple>(node) || node.getNumOperands() != 1 || !node.getOperand(0))
    start.FailExpecting("a tuple with one operand");
  return *node.getOperand(0);
}

ir::Constant &LlvmPart::ReadConstant(Scanner &tokens) {
  const Scanner start = tokens;
  auto *constant = ir::mdconst::dyn_extract<ir::Constant>(&ReadWrapped(tokens));
  if (!constant)
    start.FailExpecting("a tuple that holds a constant");
  return *constant;
}

} // namespace jlm::driver::text
