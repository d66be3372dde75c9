#pragma once

#include "llvm-backend/Vocabulary.hpp"

#include <llvm/IR/Instructions.h>

namespace jlm::backend {

/// What a switch tests, or a branch on equality with a constant, which is like a switch with one
/// case.
struct Cases {
  /// Nothing for any other terminator, and for one with weights.
  static std::optional<Cases> Of(ir::Instruction &terminator);

  ir::Value *value;
  ir::BasicBlock *otherwise;
  ir::SmallVector<std::pair<ir::ConstantInt *, ir::BasicBlock *>, 2> listed = {};
};

/// The terminator with those cases if it is a switch, and else a switch that replaces it.
ir::SwitchInst &AsSwitch(ir::Instruction &terminator, const Cases &cases);

} // namespace jlm::backend
