#include "transforms/cleanup/DeadSymbols.hpp"

namespace jlm::transforms {
namespace {

void RemoveUnreached(PassContext &context, bool (*isCandidate)(const Symbol &)) {
  const auto symbols = context.module.symbols();
  std::vector<bool> isReached(symbols.size());
  std::vector<const Symbol *> pending;
  for (const Symbol &symbol : symbols) {
    isReached[symbol.index] = symbol.isRemoved || !symbol.isDiscardable || !isCandidate(symbol);
    if (isReached[symbol.index] && !symbol.isRemoved)
      pending.push_back(&symbol);
  }
  size_t numUnreached = std::ranges::count(isReached, false);
  while (numUnreached > 0 && !pending.empty()) {
    const Symbol &symbol = *pending.back();
    pending.pop_back();
    for (const Symbol *reference : context.module.ReferencesOf(symbol)) {
      if (!isReached[reference->index]) {
        isReached[reference->index] = true;
        pending.push_back(reference);
        --numUnreached;
      }
    }
  }

  // They may refer to each other, so they go all at once.
  if (numUnreached == 0 || !context.changes.TryChange())
    return;
  for (Symbol &symbol : symbols)
    symbol.isRemoved = symbol.isRemoved || !isReached[symbol.index];
  context.module.Link();
}

} // namespace

void RemoveDeadSymbols(PassContext &context) {
  RemoveUnreached(context, [](const Symbol &) { return true; });
}

void RemoveInlinedFunctions(PassContext &context) {
  RemoveUnreached(context, [](const Symbol &symbol) {
    return symbol.definition && symbol.traits.inlineHint == InlineHint::Always;
  });
}

} // namespace jlm::transforms
