#pragma once

#include "llvm-backend/Vocabulary.hpp"

#include <llvm/IR/Instructions.h>

namespace jlm::backend {

/// What a switch tests, or a branch on equality with a constant, which is like a switch with one
/// case.
struct Cases {
  /// Nothing for any other terminator.
  static std::optional<Cases> Of(ir::Instruction &terminator);

  ir::Value *value;
  ir::BasicBlock *otherwise;
  ir::SmallVector<std::pair<ir::ConstantInt *, ir::BasicBlock *>, 2> listed = {};
  /// That of `otherwise`, and then those of the listed cases; or none.
  ir::SmallVector<uint32_t> weights = {};
};

/// The terminator with those cases if it is a switch, and else a switch that replaces it.
ir::SwitchInst &AsSwitch(ir::Instruction &terminator, const Cases &cases);

/// For a switch that had the first cases, and has been given those that its default led to.
void WeighMergedCases(ir::SwitchInst &choice, const Cases &first, const Cases &added);

} // namespace jlm::backend
