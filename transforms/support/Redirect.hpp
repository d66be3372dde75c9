#pragma once

#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/Routing.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Makes the call go to another function of the same type.
inline void Redirect(Node &call, Symbol &function) {
  const rvsdg::InsertBefore position(call);
  Output *address = &CreateValue(call.region(), SymbolOperation(function));
  if (Output *io = AwaitedIOState(CallOperation::Callee(call)))
    address = &IOBarrierOperation::Create(*address, RouteTo(call.region(), *io));
  call.input(0).SetOrigin(*address);
}

} // namespace jlm::transforms
