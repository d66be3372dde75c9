#include "transforms/support/Speculation.hpp"

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"

namespace jlm::transforms {

bool MayRunSpeculatively(Node &node) {
  // The barrier may stand outside the gamma that guards the node, once equal ones have merged.
  if (const auto *binary = As<BinaryOperation>(&node))
    return !binary->MayTrap() || IsSafeAnywhere(BinaryOperation::Right(node));
  const OperationInfo &info = InfoOf(&node);
  const auto *call = As<CallOperation>(&node);
  // An intrinsic that may become a call or a long sequence would cost more than it gains.
  return info.Has(trait::Speculatable) &&
         (!call || (call->IsPure() && !call->site().forbidsPoison &&
                    (info.cost == CostClass::Simple || info.cost == CostClass::Slow)));
}

bool MayBeRecomputed(Node &node) {
  return Is<IOBarrierOperation>(&node) ||
         (MayRunSpeculatively(node) && !Is<FreezeOperation>(&node));
}

} // namespace jlm::transforms
