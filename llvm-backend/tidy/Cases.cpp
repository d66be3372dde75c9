#include "llvm-backend/tidy/Cases.hpp"

#include "llvm-backend/tidy/Conditions.hpp"

#include <llvm/IR/ProfDataUtils.h>

#include <cmath>
#include <numeric>

namespace jlm::backend {

std::optional<Cases> Cases::Of(ir::Instruction &terminator) {
  ir::Value *condition = ConditionOf(terminator);
  if (!condition)
    return std::nullopt;
  ir::SmallVector<uint32_t> weights;
  extractBranchWeights(terminator, weights);
  if (auto *choice = dyn_cast<ir::SwitchInst>(&terminator)) {
    Cases cases{condition, choice->getDefaultDest(), {}, std::move(weights)};
    for (const auto &each : choice->cases())
      cases.listed.emplace_back(each.getCaseValue(), each.getCaseSuccessor());
    return cases;
  }
  const auto *compare = dyn_cast<ir::ICmpInst>(condition);
  auto *constant = compare ? dyn_cast<ir::ConstantInt>(compare->getOperand(1)) : nullptr;
  if (!constant || !compare->isEquality())
    return std::nullopt;
  const unsigned equal = compare->getPredicate() == ir::CmpInst::ICMP_EQ ? 0 : 1;
  if (equal == 0)
    std::ranges::reverse(weights);
  return Cases{compare->getOperand(0),
               terminator.getSuccessor(1 - equal),
               {{constant, terminator.getSuccessor(equal)}},
               std::move(weights)};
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

void WeighMergedCases(ir::SwitchInst &choice, const Cases &first, const Cases &added) {
  choice.setMetadata(ir::LLVMContext::MD_prof, nullptr);
  if (first.weights.empty() || added.weights.empty())
    return;
  const auto totalOf = [](const Cases &cases) {
    return std::max(std::reduce(cases.weights.begin(), cases.weights.end(), 0.0), 1.0);
  };
  const double share = first.weights[0] / totalOf(added);
  ir::SmallVector<uint32_t> weights(choice.getNumSuccessors());
  ir::copy(first.weights, weights.begin());
  weights[0] = std::lround(share * added.weights[0]);
  for (const auto &[each, weight] : ir::zip(added.listed, ir::drop_begin(added.weights))) {
    if (const unsigned index = choice.findCaseValue(each.first)->getSuccessorIndex();
        index >= first.weights.size())
      weights[index] = std::lround(share * weight);
  }
  setBranchWeights(choice, weights, /*IsExpected=*/false);
}

} // namespace jlm::backend
