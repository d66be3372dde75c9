#include "llvm-frontend/Annotations.hpp"

#include "jlm/llvm/ir/Flags.hpp"
#include "jlm/llvm/ir/Tag.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace jlm::frontend {

Flags ImportFlags(const ir::User &user) {
  Flags flags = 0;
  const auto set = [&](Flags flag, bool isSet) { flags |= isSet ? flag : 0; };
  const auto setWrapFlags = [&](const auto &operation) {
    set(flag::NoUnsignedWrap, operation.hasNoUnsignedWrap());
    set(flag::NoSignedWrap, operation.hasNoSignedWrap());
  };
  if (const auto *arithmetic = dyn_cast<ir::OverflowingBinaryOperator>(&user)) {
    setWrapFlags(*arithmetic);
  } else if (const auto *truncation = dyn_cast<ir::TruncInst>(&user)) {
    setWrapFlags(*truncation);
  } else if (const auto *address = dyn_cast<ir::GEPOperator>(&user)) {
    set(flag::InBounds, address->isInBounds());
    set(flag::NoSignedWrap, address->hasNoUnsignedSignedWrap());
    set(flag::NoUnsignedWrap, address->hasNoUnsignedWrap());
  } else if (const auto *division = dyn_cast<ir::PossiblyExactOperator>(&user)) {
    set(flag::Exact, division->isExact());
  } else if (const auto *bitwise = dyn_cast<ir::PossiblyDisjointInst>(&user)) {
    set(flag::Disjoint, bitwise->isDisjoint());
  } else if (const auto *extension = dyn_cast<ir::PossiblyNonNegInst>(&user)) {
    set(flag::NonNegative, extension->hasNonNeg());
  } else if (const auto *comparison = dyn_cast<ir::ICmpInst>(&user)) {
    set(flag::SameSign, comparison->hasSameSign());
  } else if (const auto *floating = dyn_cast<ir::FPMathOperator>(&user)) {
    set(flag::Reassociate, floating->hasAllowReassoc());
    set(flag::NoNaNs, floating->hasNoNaNs());
    set(flag::NoInfinities, floating->hasNoInfs());
    set(flag::NoSignedZeros, floating->hasNoSignedZeros());
    set(flag::Reciprocal, floating->hasAllowReciprocal());
    set(flag::Contract, floating->hasAllowContract());
    set(flag::Approximate, floating->hasApproxFunc());
  }
  return flags;
}

uint32_t TagIn(const ir::MDNode &attachment) {
  if (attachment.getNumOperands() != 2 || !attachment.getOperand(0) ||
      !attachment.getOperand(0).equalsStr(TagName))
    return 0;
  const auto *tag = ir::mdconst::dyn_extract_or_null<ir::ConstantInt>(attachment.getOperand(1));
  return tag ? tag->getLimitedValue(UINT32_MAX) : 0;
}

} // namespace jlm::frontend
