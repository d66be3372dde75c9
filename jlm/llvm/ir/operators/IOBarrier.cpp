#include "jlm/llvm/ir/operators/IOBarrier.hpp"

#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {

Output &TraceThroughBarriers(Output &value) {
  Output *origin = &TraceOrigin(value);
  while (Is<IOBarrierOperation>(origin->node()))
    origin = &TraceOrigin(IOBarrierOperation::ValueInput(*origin->node()).origin());
  return *origin;
}

bool IsSafeAnywhere(Output &value) {
  const APInt *divisor = IntegerValueOf(value);
  return divisor && !divisor->isZero() && !divisor->isAllOnes();
}

} // namespace jlm::llvm
