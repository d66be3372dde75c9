#pragma once

#include "llvm-backend/tidy/Dominance.hpp"

#include <llvm/IR/Instructions.h>

namespace jlm::backend {

/// A comparison of two integers or pointers.
struct Test {
  /// The test that a truth value passes when it is true.
  static Test Of(ir::Value &condition);
  /// One that holds on the edges between the two blocks.
  static std::optional<Test> Between(ir::BasicBlock &source, ir::BasicBlock &target);

  Test Swapped() const { return {ir::CmpInst::getSwappedPredicate(predicate), right, left}; }
  /// The outcome, if it follows from the operands alone.
  std::optional<bool> Outcome() const;
  /// The outcome, if it follows from another test that holds.
  std::optional<bool> OutcomeGiven(const Test &known) const;

  ir::CmpInst::Predicate predicate;
  ir::Value *left;
  ir::Value *right;
};

/// What the branches on the way to a block have found.
class Conditions {
public:
  explicit Conditions(const Dominance &dominance) : dominance_(dominance) {}

  /// Says that the test holds in the block, and so in all that it dominates.
  void Add(const Test &test, const ir::BasicBlock &block);
  std::optional<bool> OutcomeIn(const ir::BasicBlock &block, const Test &test) const;

private:
  struct Finding {
    Test test;
    const ir::BasicBlock *block;
  };

  const Dominance &dominance_;
  /// By the left operand.
  ir::DenseMap<const ir::Value *, ir::SmallVector<Finding, 2>> findings_;
};

/// The successor that a branch or a switch takes, if `outcomeOf` knows enough. `condition` stands
/// for its own.
ir::BasicBlock *SuccessorTaken(ir::Instruction &terminator, ir::Value &condition,
                               ir::function_ref<std::optional<bool>(const Test &)> outcomeOf);

/// That of a branch or a switch. Null for any other terminator.
ir::Value *ConditionOf(const ir::Instruction &terminator);

} // namespace jlm::backend
