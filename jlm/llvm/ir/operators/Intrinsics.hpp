#pragma once

// Calls to the intrinsics that passes add. Each continues the given states.

#include "jlm/llvm/ir/Module.hpp"

namespace jlm::llvm {

struct CurrentStates {
  Output *io;
  Output *memory;
};

SimpleNode &CreateMemoryCopy(Module &module, Output &target, Output &source, uint64_t size,
                             CurrentStates &states);
Output &CreateStackSave(Module &module, CurrentStates &states);
void CreateStackRestore(Module &module, Output &saved, CurrentStates &states);

} // namespace jlm::llvm
