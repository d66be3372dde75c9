#include "transforms/specialize/SplitCall.hpp"

#include "jlm/llvm/ir/Frozen.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "transforms/support/Remake.hpp"

namespace jlm::transforms::specialize {

SimpleNode &SplitCall(SimpleNode &call, size_t operand, const rvsdg::SimpleOperation &constant) {
  const rvsdg::InsertBefore position(call);
  // Unlike a callee, an argument may be poison.
  Output &actual = operand == 0 ? call.operand(0) : Frozen(call.operand(operand));
  Output &isConstant =
      CompareOperation::Create(Relation::Eq, actual, CreateValue(call.region(), constant));
  auto &gamma = rvsdg::GammaNode::Create(isConstant, rvsdg::Selector::IfElse());
  isConstant.node()->annotations.location = gamma.annotations.location = call.annotations.location;

  std::array<SimpleNode *, 2> calls{};
  for (Region &arm : gamma.arms()) {
    Outputs operands;
    for (const Input &input : call.inputs())
      operands.push_back(arm.index() == 0 && input.index() == operand
                             ? &CreateValue(arm, constant)
                             : &RouteTo(arm, input.origin()));
    calls[arm.index()] = &Remake(call, arm, operands);
  }
  DropMetadata<ValueProfile>(calls[0]->annotations, call.region().graph());
  Outputs results;
  for (size_t i = 0; i < call.noutputs(); ++i)
    results.push_back(&gamma.AddExit(Outputs{&calls[0]->output(i), &calls[1]->output(i)}));
  ReplaceNode(call, results);
  return *calls[1];
}

} // namespace jlm::transforms::specialize
