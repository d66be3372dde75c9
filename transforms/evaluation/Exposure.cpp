#include "transforms/evaluation/Exposure.hpp"

#include "jlm/llvm/analysis/memory/AddressUsers.hpp"
#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::transforms {
namespace {

bool IsOpenBeforeMain(const Symbol &symbol) {
  if (symbol.isRemoved || symbol.IsOnlyDeclared() ||
      ::llvm::is_contained({"main", "llvm.global_ctors", "llvm.global_dtors"}, symbol.name))
    return false;
  // The loader runs the resolver of an ifunc, and what a section such as `.init_array` lists.
  // Another module that uses an inline function has a definition of its own, which cannot name our
  // local variables.
  return (!symbol.isLocal && !(symbol.isDiscardable && symbol.lambda())) ||
         (symbol.kind == Symbol::Kind::Alias && !symbol.aliasee) ||
         (symbol.kind == Symbol::Kind::Variable && symbol.hasSection);
}

/// The variable that an address points into, also where a loop goes through an array.
const Symbol *VariableAt(Output &address) {
  Output *object = &Address(address).object();
  if (const auto *theta = object->node() ? nullptr : As<rvsdg::ThetaNode>(object->region().owner()))
    return VariableAt(theta->loop_value(object->index()).input.origin());
  const Symbol *symbol = SymbolOf(*object);
  return symbol && symbol->kind == Symbol::Kind::Variable && !symbol->isConstant ? symbol : nullptr;
}

/// A constructor, by its mangled name, or a function whose result goes to a `noalias` address.
bool MakesFirstArgument(const Symbol &function) {
  return Attributes::Of(function).Parameter(0).Has(Attribute::NoAlias) ||
         std::ranges::any_of(
             std::array{"C1E", "C2E", "C1I", "C2I", "C1B", "C2B", "CI1", "CI2"},
             [&](const char *code) { return function.name.find(code) != std::string::npos; });
}

} // namespace

Exposure::Exposure(Module &module) {
  std::vector<const Symbol *> pending;
  for (const Symbol &symbol : module.symbols()) {
    if (IsOpenBeforeMain(symbol))
      pending.push_back(&symbol);
  }
  written_.insert_range(pending);
  while (!pending.empty()) {
    const Symbol &symbol = *pending.back();
    pending.pop_back();
    if (!reached_.insert(&symbol).second)
      continue;
    const std::vector<Symbol *> &references = module.ReferencesOf(symbol);
    ::llvm::append_range(pending, references);
    const auto isUndecided = [&](const Symbol *named) {
      return named->kind == Symbol::Kind::Variable && named->isLocal && !named->isConstant &&
             !written_.contains(named);
    };
    written_.insert_range(symbol.lambda() ? symbol.references : references);
    if (std::ranges::any_of(references, isUndecided))
      NoteWritesBy(symbol);
  }
}

void Exposure::NoteWritesBy(const Symbol &symbol) {
  ForEachNode(symbol.definition->body(), [&](Node &node) {
    if (!Is<SymbolOperation>(&node) || !AllAddressUsers(node.output(0), IsReadSource))
      written_.insert_range(SymbolsNamedBy(node.operation()));
  });
}

const Symbol *VariableInitializedBy(const Symbol &function) {
  if (!function.name.starts_with("__cxx_global_var_init"))
    return nullptr;
  // The initializer's other effects come before the last store or the constructor's call.
  const Symbol *last = nullptr;
  ForEachNode(function.definition->body(), [&](Node &node) {
    const Symbol *callee = Is<CallOperation>(&node) ? CallOperation::DirectCallee(node) : nullptr;
    const bool isConstruction = callee &&
                                (MakesFirstArgument(*callee) || IsBlockIntrinsic(&node)) &&
                                !CallOperation::Arguments(node).empty();
    if (!isConstruction && !Is<StoreNonVolatileOperation>(&node))
      return;
    if (const Symbol *variable = VariableAt(node.operand(isConstruction ? 1 : 0)))
      last = variable;
  });
  return last;
}

} // namespace jlm::transforms
