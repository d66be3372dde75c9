#include "jlm/llvm/ir/Overwriting.hpp"

#include "jlm/llvm/ir/Alias.hpp"
#include "jlm/llvm/ir/MemoryClasses.hpp"
#include "jlm/llvm/ir/Module.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::llvm {

bool MayOverwrite(const Node &store, const Node &earlier, const Location &location) {
  if ((ClassesOf(store, MemoryUse::Writes) & ClassesOf(earlier, MemoryUse::Touches)) == 0 ||
      !LocationOf(store).MayOverlap(location))
    return false;
  // A scope may be declared anew in each iteration, and then says nothing across them.
  const auto *module = As<Module>(store.region().graph());
  return !module || IsInLoop(store) || IsInLoop(earlier) ||
         LocationOf(store).address.DistanceFrom(location.address) ||
         module->source().ScopesMayAlias(store.annotations, earlier.annotations);
}

} // namespace jlm::llvm
