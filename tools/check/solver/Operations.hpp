#pragma once

// The formulas for the operations that need no state.

#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "tools/check/solver/Behaviour.hpp"

namespace jlm::solver {

/// The result of a constant or a computation. Nothing if the operation is neither.
std::optional<Scalars> Compute(const rvsdg::SimpleOperation &operation, Flags flags,
                               std::span<const Scalars> operands, Behaviour &behaviour);

/// The same for an intrinsic that may run anywhere.
Scalars ComputeIntrinsic(const OperationInfo &intrinsic, const Type &result, Flags flags,
                         std::span<const Scalars> arguments, Behaviour &behaviour);

/// The value once it has passed the attributes of a parameter, an argument or a result.
Scalars Constrain(Scalars value, const AttributeSet &attributes, Behaviour &behaviour);
Truth IsIn(const Bits &value, const ::llvm::ConstantRange &range);

// For the files that implement these.

/// Calls `compute` with the scalars of each lane. An operand that is no vector is in all of them.
Scalars ForEachLane(const Type &result, std::span<const Scalars> operands,
                    const std::function<Scalar(const Type &, const Scalars &)> &compute);
/// A result that is poison if an operand is.
Scalar Derived(const Type &type, const Bits &bits, const Scalars &operands, const World &world);
/// The same for a float. If it is a NaN, its sign and payload are a choice.
Scalar Derived(const Type &type, const Number &number, const Scalars &operands,
               Behaviour &behaviour);
/// What fast-math flags make of the result of an operation on these operands.
Scalar WithFastMath(Scalar result, const Scalars &operands, Flags flags, Behaviour &behaviour);
/// A result of which only this is known: equal operands give an equal one.
Scalar Uninterpreted(std::string_view name, const Type &type, const Scalars &operands,
                     Behaviour &behaviour);
Scalar ComputeBinary(BinaryKind kind, const Scalars &operands, Flags flags, Behaviour &behaviour);
Scalar Negated(Scalar number);

} // namespace jlm::solver
