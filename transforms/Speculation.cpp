#include "transforms/Speculation.hpp"

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"

namespace jlm::transforms {

bool MayRunSpeculatively(Node &node) {
  const SimpleNode *simple = As<SimpleNode>(&node);
  if (!simple || !simple->operation().IsPure() || Is<IOBarrierOperation>(&node))
    return false;
  // The barrier may stand outside the gamma that guards the node, once equal ones have merged.
  if (const auto *binary = As<BinaryOperation>(&node); binary && binary->MayTrap())
    return IsSafeAnywhere(BinaryOperation::Right(node));
  if (!Is<CallOperation>(&node))
    return true;
  // Other calls may have attributes that make a poison argument undefined behaviour.
  const auto isCalled = [&](std::string_view name) { return CallsIntrinsic(&node, name); };
  return std::ranges::any_of(std::array{"fabs.", "fmuladd.", "smin.", "smax.", "umin.", "umax.",
                                        "fshl.", "fshr.", "bswap."},
                             isCalled);
}

} // namespace jlm::transforms
