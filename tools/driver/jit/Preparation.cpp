#include "tools/driver/jit/Preparation.hpp"

#include "rvsdg/Error.hpp"
#include "rvsdg/TextDump.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/TargetParser/Host.h>

namespace jlm::driver::jit {

using rvsdg::Error;

void CheckTarget(ir::Module &module) {
  const ir::Triple host(ir::sys::getProcessTriple());
  const ir::Triple &own = module.getTargetTriple();
  if (!own.empty() && (own.getArch() != host.getArch() || own.getOS() != host.getOS()))
    throw Error("expected a module for this machine, but got one for " + own.str());
  module.setTargetTriple(host);
  if (module.getDataLayoutStr().empty())
    module.setDataLayout(host.computeDataLayout());
}

std::vector<const ir::GlobalObject *> FunctionsIn(const ir::Module &module, ir::StringRef name) {
  std::multimap<uint64_t, const ir::GlobalObject *> byPriority;
  const ir::GlobalVariable *list = module.getNamedGlobal(name);
  for (unsigned i = 0; list && i < list->getInitializer()->getNumOperands(); ++i) {
    const ir::Constant *entry = list->getInitializer()->getAggregateElement(i);
    if (auto *function = ir::dyn_cast<ir::GlobalValue>(entry->getAggregateElement(1)))
      byPriority.emplace(entry->getAggregateElement(0U)->getUniqueInteger().getZExtValue(),
                         function->getAliaseeObject());
  }
  const auto functions = std::views::values(byPriority);
  return {functions.begin(), functions.end()};
}

void SetLinkage(ir::GlobalObject &global, ir::GlobalValue::LinkageTypes linkage) {
  global.setComdat(nullptr);
  global.setVisibility(ir::GlobalValue::DefaultVisibility);
  global.setLinkage(linkage);
  // Other modules may lie anywhere in the address space.
  global.setDSOLocal(global.hasLocalLinkage());
}

void RemoveListsAndAliases(ir::Module &module) {
  for (ir::GlobalVariable &variable : ir::make_early_inc_range(module.globals())) {
    if (variable.hasAppendingLinkage())
      variable.eraseFromParent();
  }
  for (ir::GlobalAlias &alias : ir::make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (ir::GlobalObject &global : module.global_objects())
    global.removeDeadConstantUsers();
}

void RefuseThreadLocals(ir::Module &module) {
  for (ir::GlobalVariable &variable : ir::make_early_inc_range(module.globals())) {
    if (!variable.isThreadLocal())
      continue;
    if (!variable.use_empty())
      throw Error("cannot compile code that uses the thread-local variable @" +
                  rvsdg::QuoteName(variable.getName()));
    variable.eraseFromParent();
  }
}

} // namespace jlm::driver::jit
