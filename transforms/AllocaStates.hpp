#pragma once

#include "jlm/llvm/ir/Module.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"

namespace jlm::transforms {

/// For allocas that a pass has put, one by one, at the start of a function. With their states in
/// the function's first one, every later state stands for them too.
inline void MergeIntoEntryState(const rvsdg::LambdaNode &function, llvm::Outputs states) {
  if (states.empty())
    return;
  llvm::Output &entry = llvm::EntryMemoryState(function);
  const rvsdg::InsertBefore position(*states[0]->node()->next());
  states.push_back(&entry);
  llvm::Output &merged = *llvm::MemoryStateMergeOperation::Create(states);
  for (llvm::Input &user : entry.users()) {
    if (user.node() != merged.node())
      user.SetOrigin(merged);
  }
}

} // namespace jlm::transforms
