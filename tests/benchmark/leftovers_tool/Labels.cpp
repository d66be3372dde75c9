#include "tests/benchmark/leftovers_tool/Labels.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

namespace leftovers {
namespace {

using llvm::dyn_cast;
using llvm::isa;

/// A block this short that ends in a branch is likely to hold only its condition.
constexpr size_t kLongestTest = 3;

std::string LabelOfConstant(const llvm::Constant &constant) {
  if (isa<llvm::UndefValue>(constant))
    return isa<llvm::PoisonValue>(constant) ? "poison" : "undef";
  if (constant.getType()->isPointerTy())
    return constant.isNullValue() ? "null" : "@g";
  if (constant.getType()->isIntegerTy(1))
    return constant.isNullValue() ? "false" : "true";
  if (constant.isNullValue())
    return "0";
  if (!constant.getType()->isIntOrIntVectorTy())
    return "c";
  if (constant.isOneValue())
    return "1";
  return constant.isAllOnesValue() ? "-1" : "c";
}

std::string LabelOfBlock(const llvm::BasicBlock &block) {
  const llvm::Instruction *last = block.getTerminator();
  if (&*block.getFirstNonPHIIt() == last && !isa<llvm::InvokeInst>(last)) {
    if (last->getNumSuccessors() == 0)
      return std::string(":") + last->getOpcodeName();
    if (last->getNumSuccessors() == 1)
      return ":empty";
  }
  const bool branches = isa<llvm::BranchInst, llvm::SwitchInst>(last);
  return branches && last->getNumSuccessors() > 1 && block.size() <= kLongestTest ? ":test" : ":b";
}

std::string LabelOfCall(const llvm::CallBase &call) {
  if (const auto id = call.getIntrinsicID())
    return llvm::Intrinsic::getBaseName(id).drop_front(std::strlen("llvm.")).str();
  // The C library's names are the same in each program; mangled ones are not.
  const llvm::Function *callee = call.getCalledFunction();
  if (callee && callee->isDeclaration() && !callee->getName().starts_with("_"))
    return (llvm::Twine(call.getOpcodeName()) + " " + callee->getName()).str();
  return call.getOpcodeName();
}

std::string LabelOfInstruction(const llvm::Instruction &instruction) {
  if (const auto *call = dyn_cast<llvm::CallBase>(&instruction))
    return LabelOfCall(*call);
  if (isa<llvm::GetElementPtrInst>(instruction))
    return "gep";
  const std::string name = instruction.getOpcodeName();
  if (const auto *compare = dyn_cast<llvm::CmpInst>(&instruction))
    return name + " " + llvm::CmpInst::getPredicateName(compare->getPredicate()).str();
  return instruction.getType()->isIntegerTy(1) ? name + ".i1" : name;
}

void PrintFlags(const llvm::Instruction &instruction, llvm::raw_ostream &out) {
  if (isa<llvm::OverflowingBinaryOperator, llvm::TruncInst>(instruction)) {
    out << (instruction.hasNoUnsignedWrap() ? " nuw" : "");
    out << (instruction.hasNoSignedWrap() ? " nsw" : "");
  } else if (isa<llvm::PossiblyExactOperator>(instruction)) {
    out << (instruction.isExact() ? " exact" : "");
  } else if (isa<llvm::PossiblyNonNegInst>(instruction)) {
    out << (instruction.hasNonNeg() ? " nneg" : "");
  } else if (const auto *bits = dyn_cast<llvm::PossiblyDisjointInst>(&instruction)) {
    out << (bits->isDisjoint() ? " disjoint" : "");
  } else if (const auto *address = dyn_cast<llvm::GetElementPtrInst>(&instruction)) {
    out << (address->isInBounds() ? " inbounds " : " ");
    address->getSourceElementType()->print(out, false, /*NoDetails=*/true);
  }
}

} // namespace

std::string LabelOf(const llvm::Value &value) {
  if (const auto *instruction = dyn_cast<llvm::Instruction>(&value))
    return LabelOfInstruction(*instruction);
  if (const auto *block = dyn_cast<llvm::BasicBlock>(&value))
    return LabelOfBlock(*block);
  if (const auto *constant = dyn_cast<llvm::Constant>(&value))
    return LabelOfConstant(*constant);
  return "argument";
}

std::string DetailOf(const llvm::Value &value) {
  std::string text;
  llvm::raw_string_ostream out(text);
  // LLVM's printer walks the whole module to number a value that has no name.
  if (value.hasName())
    out << (isa<llvm::GlobalValue>(value) ? "@" : "%") << value.getName();
  else if (isa<llvm::ConstantData, llvm::ConstantVector>(value))
    value.printAsOperand(out, /*PrintType=*/false);
  else if (!isa<llvm::Instruction>(value))
    out << LabelOf(value);

  if (const auto *instruction = dyn_cast<llvm::Instruction>(&value)) {
    out << (value.hasName() ? "=" : "") << LabelOf(value);
    PrintFlags(*instruction, out);
    if (!value.getType()->isVoidTy() && !value.getType()->isIntegerTy(1))
      value.getType()->print(out << " ", false, /*NoDetails=*/true);
  }
  return text;
}

} // namespace leftovers
