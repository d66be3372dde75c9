#include "transforms/specialize/SplitOnOperand.hpp"

#include "jlm/llvm/ir/Frozen.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "transforms/support/Remake.hpp"

namespace jlm::transforms::specialize {

SimpleNode &SplitOnOperand(SimpleNode &node, size_t operand,
                           const rvsdg::SimpleOperation &constant) {
  const rvsdg::InsertBefore position(node);
  // Unlike a callee, an argument may be poison.
  Output &actual = operand == 0 ? node.operand(0) : Frozen(node.operand(operand));
  Output &isConstant =
      CompareOperation::Create(Relation::Eq, actual, CreateValue(node.region(), constant));
  auto &gamma = rvsdg::GammaNode::Create(isConstant, rvsdg::Selector::IfElse());
  isConstant.node()->annotations.location = gamma.annotations.location = node.annotations.location;

  std::array<SimpleNode *, 2> versions{};
  for (Region &arm : gamma.arms()) {
    Outputs operands;
    for (const Input &input : node.inputs())
      operands.push_back(arm.index() == 0 && input.index() == operand
                             ? &CreateValue(arm, constant)
                             : &RouteTo(arm, input.origin()));
    versions[arm.index()] = &Remake(node, arm, operands);
  }
  DropMetadata<ValueProfile>(versions[0]->annotations, node.region().graph());
  Outputs results;
  for (size_t i = 0; i < node.noutputs(); ++i)
    results.push_back(&gamma.AddExit(Outputs{&versions[0]->output(i), &versions[1]->output(i)}));
  ReplaceNode(node, results);
  return *versions[1];
}

} // namespace jlm::transforms::specialize
