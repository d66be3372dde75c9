#include "transforms/inlining/InlinePasses.hpp"

#include "jlm/llvm/ir/operators/Call.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/inlining/Inline.hpp"
#include "transforms/inlining/Profitability.hpp"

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

/// The function whose body the node calls, or null.
const Symbol *KnownCallee(Node &node) {
  const Symbol *callee = Is<CallOperation>(&node) ? CallOperation::DirectCallee(node) : nullptr;
  return callee && callee->lambda() ? callee : nullptr;
}

/// Gives the calls that came in.
std::vector<SimpleNode *> TryInline(PassContext &context, SimpleNode &call,
                                    std::optional<std::string_view> objection) {
  const std::string &name = CallOperation::DirectCallee(call)->name;
  if (const auto reason =
          objection ? objection : WhyNotInlinable(context.module, *context.function, call)) {
    context.RemarkMissed(call, "did not inline ", name, ": ", *reason);
    return {};
  }
  if (!context.changes.TryChange())
    return {};
  context.Remark(call, "inlined ", name);
  return InlineCall(context.module, *context.function, call);
}

void InlineCalls(PassContext &context, Profitability::Scope scope) {
  std::vector<SimpleNode *> calls;
  ForEachNode(context.body(), [&](Node &node) {
    const Symbol *callee = KnownCallee(node);
    if (!callee || HintFor(node, *callee) == InlineHint::Never ||
        callee->traits.mustNotBeOptimized || !context.module.MayLookInto(*callee))
      return;
    // Inlining a function that calls itself would only unroll the recursion.
    if (std::ranges::count(context.module.ReferencesOf(*callee), callee) == 0)
      calls.push_back(As<SimpleNode>(&node));
  });
  if (calls.empty())
    return;
  Profitability profitability(context, scope);
  for (SimpleNode *call : calls)
    TryInline(context, *call, profitability.WhyNot(*call));
}

} // namespace

void InlineRequiredCalls(PassContext &context) {
  std::deque<Candidate> candidates;
  const auto consider = [&](Node &node, const Candidate *origin) {
    const Symbol *callee = KnownCallee(node);
    if (callee && HintFor(node, *callee) == InlineHint::Always)
      candidates.push_back({As<SimpleNode>(&node), callee, origin});
  };
  ForEachNode(context.body(), [&](Node &node) { consider(node, nullptr); });

  // NOLINTNEXTLINE(modernize-loop-convert): inlining adds candidates.
  for (size_t i = 0; i < candidates.size(); ++i) {
    const Candidate &candidate = candidates[i];
    if (candidate.RepeatsAnOrigin())
      continue;
    for (SimpleNode *inner : TryInline(context, *candidate.call, std::nullopt))
      consider(*inner, &candidate);
  }
}

void InlineProfitableCalls(PassContext &context) {
  InlineCalls(context, Profitability::Scope::All);
}

void InlineSmallCalls(PassContext &context) {
  InlineCalls(context, Profitability::Scope::OnlySmall);
}

} // namespace jlm::transforms
