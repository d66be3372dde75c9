#include "llvm-backend/tidy/Cases.hpp"

#include "llvm-backend/tidy/Conditions.hpp"

namespace jlm::backend {

std::optional<Cases> Cases::Of(ir::Instruction &terminator) {
  ir::Value *condition = ConditionOf(terminator);
  if (!condition || terminator.hasMetadata(ir::LLVMContext::MD_prof))
    return std::nullopt;
  if (auto *choice = dyn_cast<ir::SwitchInst>(&terminator)) {
    Cases cases{condition, choice->getDefaultDest()};
    for (const auto &each : choice->cases())
      cases.listed.emplace_back(each.getCaseValue(), each.getCaseSuccessor());
    return cases;
  }
  const auto *compare = dyn_cast<ir::ICmpInst>(condition);
  auto *constant = compare ? dyn_cast<ir::ConstantInt>(compare->getOperand(1)) : nullptr;
  if (!constant || !compare->isEquality())
    return std::nullopt;
  const unsigned equal = compare->getPredicate() == ir::CmpInst::ICMP_EQ ? 0 : 1;
  return Cases{compare->getOperand(0),
               terminator.getSuccessor(1 - equal),
               {{constant, terminator.getSuccessor(equal)}}};
}

ir::SwitchInst &AsSwitch(ir::Instruction &terminator, const Cases &cases) {
  if (auto *choice = dyn_cast<ir::SwitchInst>(&terminator))
    return *choice;
  auto *choice = ir::SwitchInst::Create(cases.value, cases.otherwise, 2, terminator.getIterator());
  choice->addCase(cases.listed[0].first, cases.listed[0].second);
  choice->copyMetadata(terminator);
  terminator.eraseFromParent();
  return *choice;
}

} // namespace jlm::backend
