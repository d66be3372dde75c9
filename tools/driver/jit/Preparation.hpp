#pragma once

// What a module needs before the JIT can take it. Refusals throw an `rvsdg::Error`.

#include <llvm/IR/Module.h>

namespace jlm::driver::jit {

namespace ir = ::llvm;

/// Refuses a module for another machine, and gives any other this one's target.
void CheckTarget(ir::Module &module);
/// The constructors or the destructors, by rising priority.
std::vector<const ir::GlobalObject *> FunctionsIn(const ir::Module &module, ir::StringRef name);
void SetLinkage(ir::GlobalObject &global, ir::GlobalValue::LinkageTypes linkage);
/// What the linker and the loader would act on has no use here.
void RemoveListsAndAliases(ir::Module &module);
/// They would need a runtime that ORC's linker does not bring along. Those that nothing uses go.
void RefuseThreadLocals(ir::Module &module);

} // namespace jlm::driver::jit
