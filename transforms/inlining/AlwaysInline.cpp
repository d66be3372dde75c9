#include "transforms/inlining/AlwaysInline.hpp"

#include "jlm/llvm/ir/operators/Call.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/inlining/Inline.hpp"

namespace jlm::transforms {
namespace {

struct Candidate {
  SimpleNode *call;
  const Symbol *callee;
  /// The candidate whose inlining brought this one in.
  const Candidate *origin;

  bool RepeatsAnOrigin() const {
    for (const Candidate *outer = origin; outer; outer = outer->origin) {
      if (outer->callee == callee)
        return true;
    }
    return false;
  }
};

} // namespace

void InlineRequiredCalls(PassContext &context) {
  std::deque<Candidate> candidates;
  const auto consider = [&](Node &node, const Candidate *origin) {
    const auto *call = As<CallOperation>(&node);
    const Symbol *callee = call ? CallOperation::DirectCallee(node) : nullptr;
    if (!callee)
      return;
    const InlineHint hint = call->site().inlineHint;
    if ((hint == InlineHint::None ? callee->traits.inlineHint : hint) == InlineHint::Always)
      candidates.push_back({As<SimpleNode>(&node), callee, origin});
  };
  ForEachNode(context.body(), [&](Node &node) { consider(node, nullptr); });

  // NOLINTNEXTLINE(modernize-loop-convert): inlining adds candidates.
  for (size_t i = 0; i < candidates.size(); ++i) {
    const Candidate &candidate = candidates[i];
    if (candidate.RepeatsAnOrigin() ||
        WhyNotInlinable(context.module, *context.function, *candidate.call) ||
        !context.changes.TryChange())
      continue;
    for (SimpleNode *inner : InlineCall(context.module, *context.function, *candidate.call))
      consider(*inner, &candidate);
  }
}

} // namespace jlm::transforms
