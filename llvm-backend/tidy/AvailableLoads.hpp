#pragma once

#include "llvm-backend/tidy/Dominance.hpp"

#include <llvm/IR/Instructions.h>

namespace jlm::backend {

/// Finds the loads that repeat a dominating load or store, with no write between. It must see the
/// blocks in the order of `Dominance::blocks`.
class AvailableLoads {
public:
  explicit AvailableLoads(const Dominance &dominance) : dominance_(dominance) {}

  void Enter(const ir::BasicBlock &block);
  /// Takes note of an instruction in that block, and removes it if it is such a load.
  void Visit(ir::Instruction &instruction);

private:
  /// Memory gets a new one at each write, and where different ones meet. 0 is none.
  using Version = unsigned;

  const Dominance &dominance_;
  Version latest_ = 0;
  /// At the end of each block, as far as it has been visited.
  ir::DenseMap<const ir::BasicBlock *, Version> versions_;
  ir::DenseMap<std::tuple<const ir::Value *, const ir::Type *, Version>, ir::Instruction *>
      accesses_;
};

} // namespace jlm::backend
