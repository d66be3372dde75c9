#include "transforms/loops/Widen.hpp"

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/loops/Evolution.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

std::vector<Node *> SignExtensionsOf(const Output &value) {
  std::vector<Node *> extensions;
  AllUsers(value, [&](const Input &user) {
    const auto *cast = As<CastOperation>(user.node());
    if (cast && cast->kind() == CastKind::SExt && As<IntegerType>(*cast->result(0))->bits() == 64)
      extensions.push_back(user.node());
    return true;
  });
  return extensions;
}

/// `narrow` is a counter's value, and `wide` its sign extension.
void UseWideValue(Output &narrow, Output &wide, ThetaNode &theta) {
  for (Node *extension : SignExtensionsOf(narrow)) {
    Output *routed = &RouteTo(extension->region(), wide);
    ReplaceNode(*extension, {&routed, 1});
  }
  // A signed comparison with a bound from outside holds just as well in the wide type.
  for (const Input &user : narrow.users()) {
    const auto *compare = As<CompareOperation>(user.node());
    Output *bound = compare && user.index() == 0
                        ? &TraceOrigin(CompareOperation::Right(*user.node()))
                        : nullptr;
    if (!bound || (&bound->region() == &theta.body() && !ConstantOperationOf(*bound)))
      continue;
    Output &wideBound =
        CastOperation::Create(CastKind::SExt, RouteTo(theta.region(), *bound), wide.type());
    Output &inside = RouteTo(theta.body(), wideBound);
    const rvsdg::InsertBefore position(*user.node());
    Output *widened = &CompareOperation::Create(compare->relation(), wide, inside);
    widened->node()->annotations.location = user.node()->annotations.location;
    ReplaceNode(*user.node(), {&widened, 1});
  }
}

void Widen(ThetaNode &theta, const LoopCounter &counter) {
  const rvsdg::InsertBefore beforeLoop(theta);
  const Type &type = *IntegerType::Create(64);
  Output &next = counter.value.post.origin();
  const rvsdg::LoopValue wide =
      theta.AddLoopValue(CastOperation::Create(CastKind::SExt, counter.value.input.origin(), type));
  Output *narrowed = nullptr;
  {
    const rvsdg::InsertBefore beforeStep(*next.node());
    Output &step = IntegerConstantOperation::Create(theta.body(), counter.step.sext(64));
    wide.post.SetOrigin(
        BinaryOperation::Create(BinaryKind::Add, wide.pre, step, flag::NoSignedWrap));
    const rvsdg::InsertBefore atStart(*theta.body().first_node());
    narrowed = &CastOperation::Create(CastKind::Trunc, wide.pre, next.type(), flag::NoSignedWrap);
  }
  UseWideValue(counter.value.pre, wide.pre, theta);
  UseWideValue(next, wide.post.origin(), theta);
  counter.value.pre.ReplaceWith(*narrowed);
}

} // namespace

void WidenCounters(PassContext &context) {
  if (context.module.layout().IndexBits(0) != 64)
    return;
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    for (size_t i = 0; theta && i < theta->NumLoopValues(); ++i) {
      const auto counter = LoopCounter::Of(*theta, i);
      if (counter && (FlagsOf(counter->value.post.origin()) & flag::NoSignedWrap) &&
          !SignExtensionsOf(counter->value.pre).empty() && context.changes.TryChange())
        Widen(*theta, *counter);
    }
  });
}

} // namespace jlm::transforms
