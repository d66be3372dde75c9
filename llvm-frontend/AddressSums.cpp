// How `LlvmSource` takes a constant expression apart.

#include "llvm-frontend/LlvmSource.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Operator.h>

namespace jlm::frontend {
namespace {

using ir::APInt;

/// Adds `factor` times the constant to the sum.
bool Add(const ir::Value &constant, int factor, const ir::DataLayout &layout, AddressSum &sum,
         size_t depth) {
  // Compilers make far less; aliases of aliases could go on and on.
  constexpr size_t MaxDepth = 8;
  const auto add = [&](const ir::Value *part, int sign = 1) {
    return depth < MaxDepth && Add(*part, factor * sign, layout, sum, depth + 1);
  };
  const auto addNumber = [&](const APInt &number) {
    sum.offset = static_cast<int64_t>(sum.offset + (number.getZExtValue() * factor));
    return true;
  };

  if (constant.getType()->isVectorTy() || constant.getType()->getScalarSizeInBits() > 64)
    return false;
  if (const auto *integer = dyn_cast<ir::ConstantInt>(&constant))
    return addNumber(integer->getValue());
  if (isa<ir::Function, ir::GlobalVariable>(constant)) {
    sum.terms.emplace_back(cast<ir::GlobalValue>(&constant), factor);
    return true;
  }
  if (isa<ir::GlobalAlias, ir::DSOLocalEquivalent, ir::NoCFIValue>(constant))
    return add(cast<ir::User>(constant).getOperand(0));
  if (const auto *address = dyn_cast<ir::GEPOperator>(&constant)) {
    APInt offset(layout.getIndexTypeSizeInBits(address->getType()), 0);
    return address->accumulateConstantOffset(layout, offset) && addNumber(offset) &&
           add(address->getPointerOperand());
  }

  const auto *expression = dyn_cast<ir::ConstantExpr>(&constant);
  switch (expression ? expression->getOpcode() : 0) {
  case ir::Instruction::Add:
    return add(expression->getOperand(0)) && add(expression->getOperand(1));
  case ir::Instruction::Sub:
    return add(expression->getOperand(0)) && add(expression->getOperand(1), -1);
  case ir::Instruction::IntToPtr:
    return (isa<ir::ConstantInt>(expression->getOperand(0)) ||
            expression->getOperand(0)->getType()->isIntegerTy(64)) &&
           add(expression->getOperand(0));
  case ir::Instruction::Trunc:
  case ir::Instruction::PtrToInt:
  case ir::Instruction::PtrToAddr:
  case ir::Instruction::AddrSpaceCast: return add(expression->getOperand(0));
  default: return isa<ir::ConstantPointerNull>(constant);
  }
}

} // namespace

std::optional<AddressSum> LlvmSource::SumOf(Handle constant) const {
  // LLVM's data layout fills a cache as it answers.
  const std::scoped_lock lock(contextMutex_);
  AddressSum sum;
  if (!Add(*static_cast<const ir::Value *>(constant), 1, module_.getDataLayout(), sum, 0))
    return std::nullopt;
  return sum;
}

} // namespace jlm::frontend
