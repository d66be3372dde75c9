#include "transforms/memory/Globals.hpp"

#include "jlm/llvm/analysis/memory/AddressUsers.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/ByValue.hpp"

namespace jlm::transforms {
namespace {

struct Uses {
  bool escapes = false;
  bool isRead = false;
  bool isGivenToCall = false;
  std::vector<Node *> stores;
  std::vector<Node *> addresses;
  /// The function that has all these, if there is one.
  const Symbol *owner = nullptr;

  void AddUsersOf(const Output &address, const Symbol &function) {
    owner = addresses.empty() || owner == &function ? &function : nullptr;
    addresses.push_back(address.node());
    escapes = escapes || !AllAddressUsers(address, [&](const Input &user) {
                const bool isStore =
                    IsWriteTarget(user) && Is<StoreNonVolatileOperation>(user.node());
                if (isStore)
                  stores.push_back(user.node());
                isRead = isRead || !isStore;
                isGivenToCall = isGivenToCall || !IsPlainLoadOrStore(user.node());
                return isStore || IsReadSource(user);
              });
  }
};

bool IsCandidate(const Symbol &symbol) {
  return Is<rvsdg::DeltaNode>(symbol.definition) && symbol.isLocal && !symbol.isConstant &&
         !symbol.isInterposable;
}

std::vector<Uses> FindUses(Module &module) {
  std::vector<Uses> uses(module.symbols().size());
  const auto escape = [&](std::span<Symbol *const> symbols) {
    for (const Symbol *symbol : symbols)
      uses[symbol->index].escapes = true;
  };
  for (const Symbol &symbol : module.symbols()) {
    if (symbol.isRemoved)
      continue;
    const std::vector<Symbol *> &references = module.ReferencesOf(symbol);
    const bool isOpaque = !symbol.lambda() || symbol.traits.mustNotBeOptimized;
    escape(isOpaque ? references : symbol.references);
    if (isOpaque ||
        std::ranges::none_of(references, [](const Symbol *s) { return IsCandidate(*s); }))
      continue;
    ForEachNode(symbol.definition->body(), [&](Node &node) {
      if (const auto *address = As<SymbolOperation>(&node))
        uses[address->symbol().index].AddUsersOf(node.output(0), symbol);
      else
        escape(SymbolsNamedBy(node.operation()));
    });
  }
  return uses;
}

Output &InitialValueOf(const Symbol &variable) {
  return variable.definition->body().result(0).origin();
}

bool MayMoveIntoFrame(const Module &module, const Symbol &variable, const Uses &uses) {
  const Type &type = *variable.valueType;
  return uses.isRead && uses.owner && IsEnteredOnce(*uses.owner) &&
         !uses.owner->traits.needsOwnFrame && (Is<IntegerType>(type) || Is<FloatType>(type)) &&
         !variable.hasSection && !variable.isThreadLocal && variable.addressSpace == 0 &&
         module.layout().StackAddressSpace() == 0 &&
         ConstantOperationOf(InitialValueOf(variable)) && !uses.isGivenToCall;
}

/// Gives a scalar a place in the frame of a function that runs only once, and is its only user.
void MoveIntoFrame(const Symbol &variable, const Uses &uses) {
  const rvsdg::LambdaNode &lambda = *uses.owner->lambda();
  const SimpleNode &alloca = CreateAlloca({variable.valueType, variable.alignment}, lambda);
  const rvsdg::InsertBefore position(*alloca.next());
  Output &initial = CreateValue(lambda.body(), *ConstantOperationOf(InitialValueOf(variable)));
  SimpleNode &store =
      StoreNonVolatileOperation::CreateNode(AllocaOperation::Address(alloca), initial,
                                            {&AllocaOperation::State(alloca)}, variable.alignment);
  MergeIntoEntryState(lambda, {&store.output(0)});
  for (Node *address : uses.addresses) {
    address->output(0).ReplaceWith(RouteTo(address->region(), AllocaOperation::Address(alloca)));
    address->region().Remove(*address);
  }
}

} // namespace

bool KeepsObjectReachable(const Node *store) {
  return Is<PointerType>(StoreOperation::StoredValueInput(*store).type()) &&
         !Is<AllocaOperation>(LocationOf(*store).address.object().node());
}

void SimplifyGlobals(PassContext &context) {
  const std::vector<Uses> allUses = FindUses(context.module);
  for (Symbol &symbol : context.module.symbols()) {
    const Uses &uses = allUses[symbol.index];
    if (!IsCandidate(symbol) || uses.escapes)
      continue;
    if (uses.stores.empty() && uses.isRead && context.changes.TryChange())
      symbol.isConstant = true;
    else if (MayMoveIntoFrame(context.module, symbol, uses) && context.changes.TryChange())
      MoveIntoFrame(symbol, uses);
    if (uses.isRead || uses.stores.empty() ||
        std::ranges::any_of(uses.stores, KeepsObjectReachable) || !context.changes.TryChange())
      continue;
    for (Node *store : uses.stores)
      BypassAndRemove(*store);
  }
}

} // namespace jlm::transforms
