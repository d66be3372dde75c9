#include "tools/pass-plugin/DivisorProbes.hpp"

#include "llvm-frontend/DivisorProfile.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/ProfileData/InstrProf.h>

namespace jlm::plugin {
namespace {

namespace ir = ::llvm;

constexpr const char *ProbeName = "jlm.probe";

/// A divisor that is computed, as in Euclid's algorithm, seldom repeats, and is slow to record.
bool HasSteadyDivisor(const ir::Instruction &division) {
  if (!division.isIntDivRem() || !division.getType()->isIntegerTy() ||
      division.getType()->getIntegerBitWidth() > 64)
    return false;
  const ir::Value *divisor = division.getOperand(1);
  while (ir::isa<ir::ZExtInst, ir::SExtInst, ir::TruncInst>(divisor))
    divisor = ir::cast<ir::Instruction>(divisor)->getOperand(0);
  return ir::isa<ir::Argument, ir::LoadInst>(divisor);
}

/// The runtime's function for sizes rounds them to ranges. The one for callees takes any number.
void RecordExactly(ir::Instruction &probe) {
  auto *record = ir::dyn_cast_or_null<ir::CallInst>(probe.getPrevNode());
  const ir::Function *callee = record ? record->getCalledFunction() : nullptr;
  if (callee && callee->getName() == ir::getInstrProfValueProfMemOpFuncName())
    record->setCalledFunction(probe.getModule()->getOrInsertFunction(
        ir::getInstrProfValueProfFuncName(), callee->getFunctionType(), callee->getAttributes()));
}

} // namespace

ir::PreservedAnalyses AddDivisorProbes::run(ir::Module &module,
                                            ir::ModuleAnalysisManager & /*analyses*/) {
  for (ir::Function &function : module) {
    for (ir::Instruction &division :
         ir::make_filter_range(ir::instructions(function), HasSteadyDivisor)) {
      ir::IRBuilder<> builder(&division);
      ir::Value *size = builder.CreateZExt(division.getOperand(1), builder.getInt64Ty());
      builder.CreateMemSet(ir::PoisonValue::get(builder.getPtrTy()), builder.getInt8(0), size, {})
          ->setMetadata(ProbeName, ir::MDNode::get(module.getContext(), {}));
    }
  }
  return ir::PreservedAnalyses::none();
}

ir::PreservedAnalyses RemoveDivisorProbes::run(ir::Module &module,
                                               ir::ModuleAnalysisManager & /*analyses*/) {
  for (ir::Function &function : module) {
    for (ir::Instruction &probe : ir::make_early_inc_range(ir::instructions(function))) {
      if (!ir::isa<ir::MemSetInst>(probe) || !probe.hasMetadata(ProbeName))
        continue;
      RecordExactly(probe);
      if (ir::Instruction *division = probe.getNextNode(); division->isIntDivRem())
        division->setMetadata(frontend::DivisorsName, probe.getMetadata(ir::LLVMContext::MD_prof));
      probe.eraseFromParent();
    }
  }
  return ir::PreservedAnalyses::none();
}

} // namespace jlm::plugin
