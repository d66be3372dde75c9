#include "transforms/control/Sink.hpp"

#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Remake.hpp"

namespace jlm::transforms {
namespace {

/// The one argument of an arm through which the value is used, if there is no other use.
rvsdg::Argument *OnlyUseInArm(const Output &value) {
  rvsdg::Argument *only = nullptr;
  for (const Input &user : value.users()) {
    rvsdg::Argument *argument = Is<rvsdg::GammaNode>(user.node())
                                    ? static_cast<const rvsdg::Entry &>(user).argument()
                                    : nullptr;
    // The entries that earlier moves have left behind do not count.
    if (argument && !argument->HasUsers())
      continue;
    if (!argument || std::exchange(only, argument))
      return nullptr;
  }
  return only;
}

void Sink(SimpleNode &node, rvsdg::Argument &argument) {
  Region &arm = argument.region();
  Outputs operands = node.Operands();
  for (Output *&operand : operands)
    operand = &RouteTo(arm, *operand);
  SimpleNode &moved = Remake(node, arm, operands);
  moved.output(0).SetName(node.output(0).name());
  if (arm.first_node() != &moved)
    arm.Move(moved, arm.first_node());
  argument.ReplaceWith(moved.output(0));
  node.output(0).ReplaceWith(rvsdg::PoisonOperation::Create(node.region(), argument.type()));
  node.region().Remove(node);
}

void SinkIn(Region &region, Counter &changes) {
  const std::vector<Node *> order = BottomUp(region);
  for (Node *node : order) {
    SimpleNode *simple = As<SimpleNode>(node);
    if (!simple || !simple->operation().IsPure() || node->ninputs() == 0 || node->noutputs() != 1)
      continue;
    if (rvsdg::Argument *argument = OnlyUseInArm(node->output(0)); argument && changes.TryChange())
      Sink(*simple, *argument);
  }
  for (Node *node : order) {
    if (const auto *structural = As<rvsdg::StructuralNode>(node)) {
      for (Region &inner : structural->subregions())
        SinkIn(inner, changes);
    }
  }
}

} // namespace

void SinkIntoArms(PassContext &context) {
  SinkIn(context.body(), context.changes);
}

} // namespace jlm::transforms
