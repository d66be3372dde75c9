#pragma once

// What the intrinsics on numbers compute, for the constant folder and the interpreter.

#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"

#include <llvm/ADT/ArrayRef.h>

namespace jlm::llvm::meaning {

/// One lane of a call: the bits of each argument, and the types of the first one and the result.
struct IntrinsicCall {
  ::llvm::ArrayRef<APInt> arguments;
  const Type &type;
  const Type &resultType;

  const APInt &operator[](size_t index) const { return arguments[index]; }
};

/// Gives the bits of the result, or nothing for poison.
using IntrinsicFunction = std::function<std::optional<APInt>(const IntrinsicCall &)>;

/// Null unless the intrinsic computes one number from numbers.
IntrinsicFunction FindIntrinsic(const OperationInfo &intrinsic);

} // namespace jlm::llvm::meaning
