// Calls to intrinsics.

#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

/// `floor (fpext x)  =>  fpext (floor x)`, since a whole number near a float is a float.
Output *RoundBeforeExtending(const CallOperation &call, SimpleNode &node) {
  constexpr std::array Roundings{"floor",     "ceil", "trunc",    "round",
                                 "roundeven", "rint", "nearbyint"};
  if (!call.IsPure() || CallOperation::Arguments(node).size() != 1 ||
      !Is<Module>(node.region().graph()))
    return nullptr;
  const Node *widening = TraceOrigin(CallOperation::Arguments(node)[0].origin()).node();
  const auto *cast = As<CastOperation>(widening);
  if (!cast || cast->kind() != CastKind::FPExt ||
      cast->argument(0) != FloatType::Create(FloatFormat::Float))
    return nullptr;
  for (const std::string name : Roundings) {
    if (!CallsIntrinsic(&node, name + ".f64"))
      continue;
    Output &rounded =
        CreatePureIntrinsic(static_cast<Module &>(node.region().graph()), "llvm." + name + ".f32",
                            {&RouteTo(node.region(), widening->operand(0))});
    rounded.node()->annotations.flags = node.annotations.flags;
    return &CastOperation::Create(CastKind::FPExt, rounded, node.output(0).type());
  }
  return nullptr;
}

} // namespace

void AddIntrinsicRules(RuleSet &rules) {
  rules.Add<CallOperation>("round-narrow", "a float is rounded before it is extended",
                           RoundBeforeExtending);
}

} // namespace jlm::llvm
