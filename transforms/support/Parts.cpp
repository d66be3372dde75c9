#include "transforms/support/Parts.hpp"

#include "jlm/llvm/ir/Surroundings.hpp"

namespace jlm::transforms {

Symbol &DeclarePartOf(Module &module, const Symbol &original, std::string_view suffix,
                      const TypePtr &result, const Types &parameters) {
  Symbol &part = module.AddSymbol({.kind = Symbol::Kind::Function,
                                   .name = original.name + std::string(suffix),
                                   .valueType = FunctionType::Create(result, parameters),
                                   .addressSpace = original.addressSpace,
                                   .isDiscardable = true,
                                   .isLocal = true,
                                   .isExact = true,
                                   .traits = original.traits});
  part.traits.inlineHint = InlineHint::None;
  part.traits.needsOwnFrame = false;
  module.source().DeclarePart(part, original);
  return part;
}

Handle LocationOfCallFor(const Node &node, const Symbol &function) {
  const Handle own = node.annotations.location;
  return own ? own : ModuleOf(node.region()).source().EntryLocationOf(function);
}

} // namespace jlm::transforms
