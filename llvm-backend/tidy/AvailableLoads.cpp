#include "llvm-backend/tidy/AvailableLoads.hpp"

#include "llvm-backend/tidy/Twins.hpp"

#include <llvm/IR/CFG.h>

namespace jlm::backend {

void AvailableLoads::Enter(const ir::BasicBlock &block) {
  const auto versionAfter = [&](const ir::BasicBlock *source) { return versions_.lookup(source); };
  const auto incoming = ir::map_range(predecessors(&block), versionAfter);
  const Version common = !incoming.empty() && ir::all_equal(incoming) ? *incoming.begin() : 0;
  versions_[&block] = common != 0 ? common : ++latest_;
}

void AvailableLoads::Visit(ir::Instruction &instruction) {
  auto *load = dyn_cast<ir::LoadInst>(&instruction);
  if (!load && !instruction.mayWriteToMemory())
    return;
  Version &version = versions_[instruction.getParent()];
  if (!load || !load->isSimple()) {
    version = ++latest_;
    if (auto *store = dyn_cast<ir::StoreInst>(&instruction); store && store->isSimple())
      accesses_[{store->getPointerOperand(), store->getAccessType(), version}] = store;
    return;
  }
  ir::Instruction *&earlier = accesses_[{load->getPointerOperand(), load->getType(), version}];
  if (!earlier || !dominance_.Dominates(*earlier->getParent(), *load->getParent())) {
    earlier = load;
  } else if (auto *store = dyn_cast<ir::StoreInst>(earlier)) {
    load->replaceAllUsesWith(store->getValueOperand());
    load->eraseFromParent();
  } else {
    Absorb(*earlier, *load);
  }
}

} // namespace jlm::backend
