#include "llvm-backend/tidy/ValueNumbering.hpp"

#include "jlm/llvm/ir/operators/Meaning.hpp"
#include "llvm-backend/tidy/AvailableLoads.hpp"
#include "llvm-backend/tidy/Conditions.hpp"
#include "llvm-backend/tidy/Edits.hpp"
#include "llvm-backend/tidy/Twins.hpp"
#include "rvsdg/Hash.hpp"

namespace jlm::backend {
namespace {

/// Tells apart the instructions that differ in nothing else.
size_t HashOfDetail(const ir::Instruction &instruction) {
  if (const auto *compare = dyn_cast<ir::CmpInst>(&instruction))
    return compare->getPredicate();
  if (const auto *address = dyn_cast<ir::GetElementPtrInst>(&instruction))
    return rvsdg::HashOf(address->getSourceElementType());
  if (const auto *part = dyn_cast<ir::ExtractValueInst>(&instruction))
    return hash_value(part->getIndices());
  if (const auto *shuffle = dyn_cast<ir::ShuffleVectorInst>(&instruction))
    return hash_value(shuffle->getShuffleMask());
  return rvsdg::HashOf(instruction.getType());
}

/// Arithmetic on the constants that phis have turned out to be.
ir::Value *Folded(const ir::Instruction &instruction) {
  if (!isa<ir::BinaryOperator, ir::TruncInst, ir::ZExtInst, ir::SExtInst>(instruction) ||
      !instruction.getType()->isIntegerTy() ||
      !ir::all_of(instruction.operand_values(), ir::IsaPred<ir::ConstantInt>))
    return nullptr;
  ir::Type *type = instruction.getType();
  const APInt &first = cast<ir::ConstantInt>(instruction.getOperand(0))->getValue();
  if (instruction.isCast()) {
    const auto kind = static_cast<CastKind>(instruction.getOpcode() - ir::Instruction::Trunc);
    return ir::ConstantInt::get(type, meaning::Resize(kind, first, type->getIntegerBitWidth()));
  }
  const APInt &second = cast<ir::ConstantInt>(instruction.getOperand(1))->getValue();
  const auto kind = static_cast<BinaryKind>(instruction.getOpcode() - ir::Instruction::Add);
  return meaning::HasResult(kind, first, second)
             ? ir::ConstantInt::get(type, meaning::Compute(kind, first, second))
             : nullptr;
}

/// That of the branch which ends the block, or else of the one which leads to it; or null.
ir::Value *ConditionBefore(const ir::BasicBlock &block) {
  const ir::BasicBlock *chooser =
      block.getSingleSuccessor() ? block.getSinglePredecessor() : &block;
  return chooser ? ConditionOf(*chooser->getTerminator()) : nullptr;
}

class Numbering {
public:
  explicit Numbering(const Dominance &dominance)
      : dominance_(dominance), conditions_(dominance), loads_(dominance) {}

  bool Run() {
    for (ir::BasicBlock *block : dominance_.blocks()) {
      if (!Enter(*block)) {
        Clear(*block);
        continue;
      }
      loads_.Enter(*block);
      for (ir::Instruction &instruction : ir::make_early_inc_range(*block)) {
        UseDecidedChoices(instruction);
        if (isa<ir::BranchInst, ir::SwitchInst>(instruction))
          Decide(instruction);
        else if (IsPure(instruction))
          Number(instruction);
        else
          loads_.Visit(instruction);
      }
    }
    return hasRemovedEdge_;
  }

private:
  /// False if nothing leads to the block any more.
  bool Enter(ir::BasicBlock &block) {
    ir::BasicBlock *source = nullptr;
    for (ir::BasicBlock *predecessor : predecessors(&block)) {
      if (!dominance_.Dominates(block, *predecessor) && std::exchange(source, predecessor))
        return true;
    }
    if (const auto test = source ? Test::Between(*source, block) : std::nullopt)
      conditions_.Add(*test, block);
    return source || block.isEntryBlock();
  }

  /// For the operands that are selects on a condition which is known where they are used.
  void UseDecidedChoices(ir::Instruction &user) const {
    for (ir::Use &operand : user.operands()) {
      auto *select = dyn_cast<ir::SelectInst>(operand);
      if (!select || select->getCondition()->getType()->isVectorTy())
        continue;
      const Test test = Test::Of(*select->getCondition());
      auto *phi = dyn_cast<ir::PHINode>(&user);
      if (const auto outcome =
              phi ? OutcomeOnEdge(test, *phi->getIncomingBlock(operand), *phi->getParent())
                  : conditions_.OutcomeIn(*user.getParent(), test))
        operand.set(*outcome ? select->getTrueValue() : select->getFalseValue());
    }
  }

  std::optional<bool> OutcomeOnEdge(const Test &test, ir::BasicBlock &source,
                                    ir::BasicBlock &target) const {
    const auto known = Test::Between(source, target);
    const auto outcome = known ? test.OutcomeGiven(*known) : std::nullopt;
    return outcome ? outcome : conditions_.OutcomeIn(source, test);
  }

  void Decide(ir::Instruction &terminator) {
    const auto outcomeOf = [&](const Test &test) {
      return conditions_.OutcomeIn(*terminator.getParent(), test);
    };
    ir::Value *condition = ConditionOf(terminator);
    if (auto *taken = condition ? SuccessorTaken(terminator, *condition, outcomeOf) : nullptr) {
      JumpInstead(terminator, *taken);
      hasRemovedEdge_ = true;
    }
  }

  void Number(ir::Instruction &instruction) {
    // In a cycle that is cut off, an instruction may be its own operand.
    if (ir::Value *known = KnownValueOf(instruction); known && known != &instruction) {
      instruction.replaceAllUsesWith(known);
      instruction.eraseFromParent();
      return;
    }
    size_t hash = rvsdg::MixHash(instruction.getOpcode(), HashOfDetail(instruction));
    for (const ir::Value *operand : instruction.operand_values())
      hash = rvsdg::MixHash(hash, rvsdg::HashOf(operand));
    // The map reserves the greatest keys.
    ir::Instruction *&earlier = available_[hash >> 1U];
    if (earlier && MayStandFor(*earlier, instruction))
      Absorb(*earlier, instruction);
    else
      earlier = &instruction;
  }

  bool MayStandFor(const ir::Instruction &earlier, const ir::Instruction &later) const {
    return earlier.isIdenticalToWhenDefined(&later) &&
           (isa<ir::PHINode>(later)
                ? earlier.getParent() == later.getParent()
                : dominance_.Dominates(*earlier.getParent(), *later.getParent()));
  }

  ir::Value *KnownValueOf(ir::Instruction &instruction) const {
    if (auto *phi = dyn_cast<ir::PHINode>(&instruction))
      return OnlyValueOf(*phi);
    auto *select = dyn_cast<ir::SelectInst>(&instruction);
    if (!select && !isa<ir::ICmpInst>(instruction))
      return Folded(instruction);
    ir::Value &condition = select ? *select->getCondition() : instruction;
    const auto outcome = condition.getType()->isVectorTy()
                             ? std::nullopt
                             : conditions_.OutcomeIn(*instruction.getParent(), Test::Of(condition));
    if (!outcome)
      return nullptr;
    if (select)
      return *outcome ? select->getTrueValue() : select->getFalseValue();
    return ir::ConstantInt::getBool(instruction.getContext(), *outcome);
  }

  /// The value that every edge brings, be it as a constant that it equals there, or as poison.
  ir::Value *OnlyValueOf(ir::PHINode &phi) const {
    ir::Value *only = nullptr;
    for (ir::Value *value : phi.incoming_values()) {
      if (value != &phi && !isa<ir::PoisonValue>(value) && (!only || isa<ir::ConstantData>(only)))
        only = value;
    }
    if (!only)
      return ir::PoisonValue::get(phi.getType());
    if (IsOnEveryEdge(*only, phi))
      return only;
    ir::Value *condition =
        phi.getType()->isIntegerTy(1) ? ConditionBefore(*phi.getIncomingBlock(0)) : nullptr;
    return condition && condition->getType() == phi.getType() && IsOnEveryEdge(*condition, phi)
               ? condition
               : nullptr;
  }

  bool IsOnEveryEdge(ir::Value &only, ir::PHINode &phi) const {
    bool isNamedByAll = true;
    for (const auto [source, value] : ir::zip(phi.blocks(), phi.incoming_values())) {
      if (value == &only || value == &phi)
        continue;
      if (!isa<ir::PoisonValue>(value) && !IsEqualOnEdge(only, *value, *source, *phi.getParent()))
        return false;
      isNamedByAll = false;
    }
    return isNamedByAll || IsDefinedBefore(only, *phi.getParent());
  }

  /// Equal pointers may be for different objects, but null is for none.
  bool IsEqualOnEdge(ir::Value &value, ir::Value &constant, ir::BasicBlock &source,
                     ir::BasicBlock &target) const {
    if (!isa<ir::ConstantInt, ir::ConstantPointerNull>(constant) || isa<ir::Constant>(value) ||
        value.getType()->isVectorTy())
      return false;
    Test test{ir::CmpInst::ICMP_EQ, &value, &constant};
    bool wanted = true;
    if (value.getType()->isIntegerTy(1)) {
      test = Test::Of(value);
      wanted = cast<ir::ConstantInt>(constant).isOne();
      // With such a flag it may be poison, although the same test without it has been made.
      if (const auto *compare = dyn_cast<ir::ICmpInst>(&value); compare && compare->hasSameSign())
        return false;
    }
    return OutcomeOnEdge(test, source, target) == wanted;
  }

  bool IsDefinedBefore(const ir::Value &value, const ir::BasicBlock &block) const {
    if (const auto *invoke = dyn_cast<ir::InvokeInst>(&value)) {
      const ir::BasicBlock &returned = *invoke->getNormalDest();
      return returned.getSinglePredecessor() && dominance_.Dominates(returned, block);
    }
    const auto *instruction = dyn_cast<ir::Instruction>(&value);
    return !instruction || (instruction->getParent() != &block &&
                            dominance_.Dominates(*instruction->getParent(), block));
  }

  const Dominance &dominance_;
  Conditions conditions_;
  AvailableLoads loads_;
  /// By hash. One that does not dominate the present block dominates no later one.
  ir::DenseMap<size_t, ir::Instruction *> available_;
  bool hasRemovedEdge_ = false;
};

} // namespace

bool NumberValues(const Dominance &dominance) {
  return Numbering(dominance).Run();
}

} // namespace jlm::backend
