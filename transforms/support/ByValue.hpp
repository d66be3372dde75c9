#pragma once

// The copy that a call makes of a `byval` argument, for passes that take the call away.

#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// An alloca at the start of the function. The caller merges its state in.
inline SimpleNode &CreateAlloca(const StackObject &object, const rvsdg::LambdaNode &function) {
  Region &body = function.body();
  std::optional<rvsdg::InsertBefore> position;
  if (!body.empty())
    position.emplace(*body.first_node());
  Output &one = IntegerConstantOperation::Create(body, APInt(32, 1));
  return SimpleNode::Create(body, AllocaOperation(object, one.type()), {&one});
}

inline SimpleNode &CreateRoomFor(const ByValueParameter &parameter,
                                 const rvsdg::LambdaNode &function) {
  return CreateAlloca({parameter.type, parameter.alignment, parameter.addressSpace}, function);
}

inline SimpleNode &CopyByValue(Module &module, const ByValueParameter &parameter, Output &room,
                               Output &argument, CurrentStates &states) {
  Output &size = IntegerConstantOperation::Create(
      room.region(), APInt(64, module.layout().StoreSize(*parameter.type).value()));
  return CreateBlockWrite(module, room, argument, size, states);
}

} // namespace jlm::transforms
