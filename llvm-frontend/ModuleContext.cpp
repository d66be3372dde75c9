#include "llvm-frontend/ModuleContext.hpp"

#include "jlm/llvm/ir/Labels.hpp"
#include "llvm-frontend/Replaceability.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ProfileSummaryInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace jlm::frontend {
namespace {

/// Whether the call lets other code get at the frame, in a way that no alloca shows.
bool ExposesFrame(const ir::CallBase &call) {
  switch (call.getIntrinsicID()) {
  case ir::Intrinsic::localescape:
  case ir::Intrinsic::icall_branch_funnel:
  case ir::Intrinsic::eh_sjlj_setjmp:
  case ir::Intrinsic::experimental_deoptimize:
  case ir::Intrinsic::experimental_convergence_entry: return true;
  default: return call.hasFnAttr(ir::Attribute::ReturnsTwice);
  }
}

bool NeedsOwnFrame(const ir::CallBase &call) {
  return ExposesFrame(call) || call.getIntrinsicID() == ir::Intrinsic::vastart ||
         call.getCalledOperand()->getName().starts_with(LabelNumberingPrefix) ||
         (call.isMustTailCall() && call.getFunction()->isVarArg());
}

bool UsesX87(const ir::Function &function) {
  const ir::Triple &triple = function.getParent()->getTargetTriple();
  // On 32 bits, even code for SSE returns its floats there.
  return triple.isX86() &&
         (triple.isArch32Bit() ||
          ir::is_contained(
              ir::split(function.getFnAttribute("target-features").getValueAsString(), ','),
              "-sse2"));
}

/// On AArch64, such a function's prologue clears the matrix registers, or changes the mode.
bool SetsUpMatrixState(const ir::Function &function) {
  return ir::any_of(std::array{"aarch64_new_za", "aarch64_new_zt0", "aarch64_pstate_sm_body"},
                    [&](const char *name) { return function.hasFnAttribute(name); });
}

FunctionTraits TraitsOf(const ir::Function &function) {
  FunctionTraits traits;
  traits.isCold = function.hasFnAttribute(ir::Attribute::Cold) || function.doesNotReturn();
  traits.isHot = function.hasFnAttribute(ir::Attribute::Hot);
  const auto forbidsBuiltin = [](const ir::Attribute &a) {
    return a.isStringAttribute() && a.getKindAsString().starts_with("no-builtin");
  };
  traits.mayCallLibrary = ir::none_of(function.getAttributes().getFnAttrs(), forbidsBuiltin) &&
                          !ir::is_contained({"memset", "memcpy", "memmove"}, function.getName());
  traits.favoursSize = function.hasOptSize();
  traits.minimizesSize = function.hasMinSize();
  if (function.hasFnAttribute(ir::Attribute::InlineHint))
    traits.inlineHint = InlineHint::Wanted;
  if (function.hasFnAttribute(ir::Attribute::AlwaysInline))
    traits.inlineHint = InlineHint::Always;
  if (function.hasFnAttribute(ir::Attribute::NoInline))
    traits.inlineHint = InlineHint::Never;
  traits.mustNotBeOptimized =
      function.hasOptNone() || function.hasFnAttribute(ir::Attribute::Naked);
  traits.needsOwnFrame =
      function.hasFnAttribute(ir::Attribute::Naked) || SetsUpMatrixState(function);
  traits.mayMakeTailCalls = !function.getFnAttribute("disable-tail-calls").getValueAsBool();
  for (const ir::Instruction &instruction : ir::instructions(function)) {
    if (const auto *call = dyn_cast<ir::CallBase>(&instruction)) {
      traits.needsOwnFrame |= NeedsOwnFrame(*call);
      traits.mayMakeTailCalls &= !ExposesFrame(*call);
      traits.mustNotBeCopied |= call->cannotDuplicate();
    }
  }
  traits.isNullValid = function.nullPointerIsDefined();
  traits.quietsNaNs = UsesX87(function);
  traits.mayUseTables = !function.getFnAttribute("no-jump-tables").getValueAsBool();
  // Also for a declaration, since a builder may give it a body.
  for (const ir::Argument &parameter : function.args()) {
    if (parameter.hasInAllocaAttr() || parameter.hasPreallocatedAttr() ||
        (parameter.hasByValAttr() && parameter.getParamByValType()->isScalableTy())) {
      traits.needsOwnFrame = true;
      traits.mayMakeTailCalls = false;
    }
  }
  return traits;
}

} // namespace

Symbol SymbolFor(const ir::GlobalValue &global, const Replaceability &replaceability) {
  Symbol symbol{.kind = Symbol::Kind::Alias,
                .name = {},
                .valueType = nullptr,
                .addressSpace = global.getAddressSpace(),
                .source = &global,
                .isDiscardable = global.isDeclaration() || global.isDiscardableIfUnused(),
                .isLocal = global.hasLocalLinkage(),
                .isInterposable = replaceability.IsInterposable(global),
                .isExact = replaceability.IsExact(global),
                .isDefinedInSource = !global.isDeclaration(),
                .alignment = global.getPointerAlignment(global.getDataLayout()).value(),
                .isThreadLocal = global.isThreadLocal(),
                .hasSection = global.hasSection(),
                .mayBeNull = global.hasExternalWeakLinkage() || global.isAbsoluteSymbolRef(),
                .isFromDll = global.hasDLLImportStorageClass()};
  if (const auto *function = dyn_cast<ir::Function>(&global)) {
    symbol.kind = Symbol::Kind::Function;
    symbol.traits = TraitsOf(*function);
    symbol.callingConvention = function->getCallingConv();
    if (const auto count = function->getEntryCount())
      symbol.entryCount = count->getCount();
  } else if (const auto *variable = dyn_cast<ir::GlobalVariable>(&global)) {
    symbol.kind = Symbol::Kind::Variable;
    symbol.isConstant = variable->isConstant();
  }
  return symbol;
}

void ForEachGlobalIn(const ir::Value &value,
                     ir::function_ref<void(const ir::GlobalValue &)> visit) {
  ir::SmallPtrSet<const ir::Value *, 8> seen;
  for (ir::SmallVector<const ir::Value *> pending{&value}; !pending.empty();) {
    const auto *constant = dyn_cast<ir::Constant>(pending.pop_back_val());
    if (!constant || !seen.insert(constant).second)
      continue;
    if (const auto *global = dyn_cast<ir::GlobalValue>(constant))
      visit(*global);
    else if (const auto *label = dyn_cast<ir::BlockAddress>(constant))
      pending.push_back(label->getFunction());
    else
      pending.append(constant->value_op_begin(), constant->value_op_end());
  }
}

ModuleContext::ModuleContext(ir::Module &source, llvm::Module &graph)
    : graph_(graph), metadata_(graph) {
  auto owned = std::make_unique<LlvmSource>(source, graph);
  source_ = owned.get();
  graph.SetSource(std::move(owned));
  if (const ir::ProfileSummaryInfo summary(source); summary.hasProfileSummary())
    graph.countThresholds = {summary.getOrCompHotCountThreshold(),
                             summary.getOrCompColdCountThreshold()};
  const Replaceability replaceability(source);
  for (const ir::GlobalValue &global : source.global_values())
    AddSymbol(global, replaceability);
  for (const ir::GlobalValue &global : source.global_values())
    AddFixedReferences(global);
  LinkComdats(source);
}

void ModuleContext::ResolveAliases(const ir::Module &source) const {
  for (const ir::GlobalAlias &alias : source.aliases()) {
    const auto *function = dyn_cast<ir::Function>(alias.getAliasee());
    Symbol &own = SymbolOf(alias);
    Symbol *aliasee = function ? &SymbolOf(*function) : nullptr;
    if (aliasee && !own.isInterposable && !aliasee->isInterposable &&
        (own.isExact || !aliasee->isExact))
      own.aliasee = aliasee;
  }
}

void ModuleContext::AddSymbol(const ir::GlobalValue &global, const Replaceability &replaceability) {
  Symbol symbol = SymbolFor(global, replaceability);
  symbol.name = NameFor(global);
  symbol.valueType = TypeOf(global.getValueType()).shared();
  if (const auto *function = dyn_cast<ir::Function>(&global))
    symbol.attributes = AttributesOf(function->getAttributes());
  symbols_[&global] = &graph_.AddSymbol(std::move(symbol));
}

/// A global without a name gets one in the graph alone, so that a dump can refer to it.
std::string ModuleContext::NameFor(const ir::GlobalValue &global) {
  std::string name = global.getName().str();
  while (!global.hasName() && (name.empty() || global.getParent()->getNamedValue(name)))
    name = "unnamed." + std::to_string(numUnnamed_++);
  return name;
}

void ModuleContext::AddFixedReferences(const ir::GlobalValue &global) const {
  std::vector<Symbol *> &references = SymbolOf(global).references;
  // A variable's operand is its initializer, which is in the graph.
  if (!isa<ir::GlobalVariable>(global)) {
    for (const ir::Value *operand : global.operand_values())
      CollectSymbols(*operand, references);
  }
  ir::SmallVector<std::pair<unsigned, ir::MDNode *>> attachments;
  if (const auto *object = dyn_cast<ir::GlobalObject>(&global))
    object->getAllMetadata(attachments);
  for (const auto &[kind, attachment] : attachments) {
    for (const ir::Metadata *operand : attachment->operands()) {
      if (const auto *value = ir::dyn_cast_or_null<ir::ValueAsMetadata>(operand))
        CollectSymbols(*value->getValue(), references);
    }
  }
}

/// The members of a comdat stay or go together, so each refers to the next, in a ring.
void ModuleContext::LinkComdats(const ir::Module &source) const {
  ir::DenseMap<const ir::Comdat *, std::vector<Symbol *>> members;
  for (const ir::GlobalValue &global : source.global_values()) {
    if (global.hasComdat())
      members[global.getComdat()].push_back(&SymbolOf(global));
  }
  for (const auto &[comdat, ring] : members) {
    for (size_t i = 0; ring.size() > 1 && i < ring.size(); ++i)
      ring[i]->references.push_back(ring[(i + 1) % ring.size()]);
  }
}

void ModuleContext::CollectSymbols(const ir::Value &value, std::vector<Symbol *> &symbols) const {
  ForEachGlobalIn(value,
                  [&](const ir::GlobalValue &global) { symbols.push_back(&SymbolOf(global)); });
}

void ModuleContext::KeepAliveWhatItNames(const ir::Function &function) const {
  for (const ir::Instruction &instruction : ir::instructions(function)) {
    for (const ir::Value *operand : instruction.operand_values())
      CollectSymbols(*operand, SymbolOf(function).references);
  }
}

} // namespace jlm::frontend
