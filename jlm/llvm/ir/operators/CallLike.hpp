#pragma once

// Calls, and the operations that are lowered to one.

#include "jlm/llvm/ir/operators/Blas.hpp"

namespace jlm::llvm {

/// The call that has the operation's effects, states and landing pad; or null.
inline const CallOperation *CallMadeBy(const rvsdg::Operation &operation) {
  const auto *routine = As<blas::BlasOperation>(operation);
  return routine ? &routine->call() : As<CallOperation>(operation);
}

/// Such an operation with that landing pad.
inline std::unique_ptr<rvsdg::SimpleOperation> WithLandingPad(const rvsdg::Operation &operation,
                                                              LandingPad pad) {
  if (const auto *routine = As<blas::BlasOperation>(operation))
    return std::make_unique<blas::BlasOperation>(routine->WithPad(std::move(pad)));
  const CallOperation &call = *As<CallOperation>(operation);
  return std::make_unique<CallOperation>(call.site(), call.ValueOperandTypes(), std::move(pad));
}

} // namespace jlm::llvm
