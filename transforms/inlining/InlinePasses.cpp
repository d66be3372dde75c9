#include "transforms/inlining/InlinePasses.hpp"

#include "jlm/llvm/ir/Labels.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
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

/// What rules a callee with a body out, whatever inlining it would gain.
std::optional<std::string_view> WhyNoCandidate(Module &module, const Node &call,
                                               const Symbol &callee) {
  if (callee.traits.mustNotBeOptimized)
    return "it is marked optnone";
  if (HintFor(call, callee) == InlineHint::Never)
    return "it is marked noinline";
  if (!module.MayLookInto(callee))
    return "it is part of a recursion, and not optimized yet";
  // Inlining a function that calls itself would only unroll the recursion.
  if (std::ranges::count(module.ReferencesOf(callee), &callee) > 0)
    return "it is recursive";
  return std::nullopt;
}

/// Nobody expects the body of an intrinsic, of the C library, of assembly, or of a label's mark.
void RemarkOnUnknownBody(const PassContext &context, const Node &call) {
  const Symbol *callee = CallOperation::DirectCallee(call);
  if (callee && !callee->info && !callee->name.starts_with(llvm::LabelNumberingPrefix))
    context.RemarkMissed(call, "did not inline ", callee->name, ": its body is not available");
  else if (!callee && !ConstantOperationOf(TraceThroughBarriers(CallOperation::Callee(call))))
    context.RemarkMissed(call, "did not inline a call: its callee is not known");
}

void InlineCalls(PassContext &context, Profitability::Scope scope) {
  std::vector<SimpleNode *> calls;
  ForEachNode(context.body(), [&](Node &node) {
    if (const Symbol *callee = KnownCallee(node)) {
      if (const auto reason = WhyNoCandidate(context.module, node, *callee))
        context.RemarkMissed(node, "did not inline ", callee->name, ": ", *reason);
      else
        calls.push_back(As<SimpleNode>(&node));
    } else if (context.onRemark && Is<CallOperation>(&node)) {
      RemarkOnUnknownBody(context, node);
    }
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
