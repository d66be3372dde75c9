#include "llvm-backend/tidy/Conditions.hpp"

#include "llvm-backend/tidy/Edits.hpp"

#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/Constants.h>

namespace jlm::backend {
namespace {

/// Only the latest findings about a value are looked at, which keeps a long chain of tests linear.
constexpr size_t MaxFindings = 8;

} // namespace

Test Test::Of(ir::Value &condition) {
  if (const auto *compare = dyn_cast<ir::ICmpInst>(&condition))
    return {compare->getPredicate(), compare->getOperand(0), compare->getOperand(1)};
  return {ir::CmpInst::ICMP_EQ, &condition, ir::ConstantInt::getTrue(condition.getContext())};
}

std::optional<Test> Test::Between(ir::BasicBlock &source, ir::BasicBlock &target) {
  ir::Instruction &terminator = *source.getTerminator();
  ir::Value *condition = ConditionOf(terminator);
  if (auto *choice = dyn_cast<ir::SwitchInst>(&terminator)) {
    ir::ConstantInt *value =
        choice->getNumCases() <= MaxEdgesSearched ? choice->findCaseDest(&target) : nullptr;
    return value ? std::optional(Test{ir::CmpInst::ICMP_EQ, condition, value}) : std::nullopt;
  }
  if (!condition || terminator.getSuccessor(0) == terminator.getSuccessor(1))
    return std::nullopt;
  Test test = Of(*condition);
  if (terminator.getSuccessor(1) == &target)
    test.predicate = ir::CmpInst::getInversePredicate(test.predicate);
  return test;
}

std::optional<bool> Test::Outcome() const {
  if (left == right)
    return ir::CmpInst::isTrueWhenEqual(predicate);
  const auto *first = dyn_cast<ir::ConstantInt>(left);
  const auto *second = dyn_cast<ir::ConstantInt>(right);
  if (first && second)
    return ir::ICmpInst::compare(first->getValue(), second->getValue(), predicate);
  return std::nullopt;
}

std::optional<bool> Test::OutcomeGiven(const Test &known) const {
  if (left != known.left)
    return std::nullopt;
  const auto *bound = dyn_cast<ir::ConstantInt>(right);
  const auto *knownBound = dyn_cast<ir::ConstantInt>(known.right);
  if (!bound)
    return right == known.right ? ir::ICmpInst::isImpliedByMatchingCmp(known.predicate, predicate)
                                : std::nullopt;
  // What is greater than any number is not the least.
  const auto range = ir::ConstantRange::makeAllowedICmpRegion(
      known.predicate,
      knownBound ? knownBound->getValue() : ir::ConstantRange::getFull(bound->getBitWidth()));
  const auto passing = ir::ConstantRange::makeExactICmpRegion(predicate, bound->getValue());
  if (passing.contains(range))
    return true;
  return passing.inverse().contains(range) ? std::optional(false) : std::nullopt;
}

void Conditions::Add(const Test &test, const ir::BasicBlock &block) {
  findings_[test.left].push_back({test, &block});
  if (!isa<ir::Constant>(test.right))
    findings_[test.right].push_back({test.Swapped(), &block});
}

std::optional<bool> Conditions::OutcomeIn(const ir::BasicBlock &block, const Test &test) const {
  if (const auto outcome = test.Outcome())
    return outcome;
  const auto found = findings_.find(test.left);
  if (found == findings_.end())
    return std::nullopt;
  for (const Finding &finding : ir::ArrayRef(found->second).take_back(MaxFindings)) {
    if (!dominance_.Dominates(*finding.block, block))
      continue;
    if (const auto outcome = test.OutcomeGiven(finding.test))
      return outcome;
  }
  return std::nullopt;
}

ir::BasicBlock *SuccessorTaken(ir::Instruction &terminator, ir::Value &condition,
                               ir::function_ref<std::optional<bool>(const Test &)> outcomeOf) {
  if (auto *choice = dyn_cast<ir::SwitchInst>(&terminator)) {
    const auto *value = dyn_cast<ir::ConstantInt>(&condition);
    return value ? choice->findCaseValue(value)->getCaseSuccessor() : nullptr;
  }
  const auto outcome = outcomeOf(Test::Of(condition));
  return outcome ? terminator.getSuccessor(*outcome ? 0 : 1) : nullptr;
}

ir::Value *ConditionOf(const ir::Instruction &terminator) {
  if (const auto *choice = dyn_cast<ir::SwitchInst>(&terminator))
    return choice->getCondition();
  const auto *branch = dyn_cast<ir::BranchInst>(&terminator);
  return branch && branch->isConditional() ? branch->getCondition() : nullptr;
}

} // namespace jlm::backend
