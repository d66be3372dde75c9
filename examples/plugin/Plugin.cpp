// A rule, an analysis and a pass, for `jlm-opt --load-plugin`.

#include "transforms/Plugin.hpp"

#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/rules/Pattern.hpp"
#include "rvsdg/Traversal.hpp"

using namespace jlm::transforms;

namespace {

RuleSet Rules() {
  using namespace pattern;
  RuleSet rules;
  Identity(rules, "or-minus-xor", Sub(Or(x, y), Xor(x, y)), And(x, y));
  return rules;
}

/// The calls of `void trace(...)` in one function.
struct TraceCalls : Analysis {
  explicit TraceCalls(const PassContext &context) {
    ForEachNode(context.body(), [&](Node &node) {
      const auto *call = As<CallOperation>(&node);
      if (!call || call->landing_pad() || CallOperation::Value(node))
        return;
      if (const Symbol *callee = CallOperation::DirectCallee(node);
          callee && callee->name == "trace")
        nodes.push_back(&node);
    });
  }

  std::string Describe() const override { return std::to_string(nodes.size()) + " calls of trace"; }

  std::vector<Node *> nodes;
};

void DropTraces(PassContext &context) {
  const auto calls = context.Ask<TraceCalls>();
  if (!calls)
    return;
  for (Node *call : calls->nodes) {
    if (!context.changes.TryChange())
      return;
    context.Remark(*call, "dropped a trace");
    BypassStates(*call);
    call->region().Remove(*call);
  }
}

} // namespace

JLM_PLUGIN(registry) {
  registry.AddRules(Rules());
  registry.AddAnalysis<TraceCalls>("trace-calls", "find the calls of trace");
  registry.AddPass({"drop-traces", "remove the calls of trace", Pass::Scope::Function, DropTraces});
}
