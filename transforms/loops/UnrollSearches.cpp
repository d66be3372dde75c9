#include "transforms/loops/UnrollSearches.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/cost/ImaginedCopy.hpp"
#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/cleanup/Normalize.hpp"
#include "transforms/loops/BodyCopies.hpp"
#include "transforms/support/Remake.hpp"

#include <llvm/ADT/DenseSet.h>

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;
using Counters = std::vector<LoopCounter>;

constexpr size_t MaxUnrolledSize = 250;
/// What comes from a table tends to fold further, as the length of a string does.
constexpr size_t MaxSizeWithTable = 500;
/// What seems to fold may not, so this bounds the copies as they are made, for a whole function.
constexpr size_t MaxCopiedSize = 2000;

Counters CountersOf(const ThetaNode &theta) {
  Counters counters;
  for (size_t i = 0; i < theta.NumLoopValues(); ++i) {
    if (auto counter = LoopCounter::Of(theta, i))
      counters.push_back(std::move(*counter));
  }
  return counters;
}

/// Whether so many copies are small enough, once the counters with a constant start have folded.
bool AllowsCopies(const ThetaNode &theta, size_t count) {
  ImaginedCopy copy;
  for (const LoopCounter &counter : CountersOf(theta)) {
    using Known = ImaginedCopy::Known;
    // Each copy has another number.
    if (const auto start = Known::From(counter.start());
        start && start->kind != Known::Kind::InLocal)
      copy.Assume(counter.value.pre, {start->kind});
  }
  const size_t size = copy.SizeOf(theta.body());
  return !AnyNode(theta.body(), [](Node &node) { return Is<ThetaNode>(&node); }) &&
         size * count <= (copy.ReadsTable() ? MaxSizeWithTable : MaxUnrolledSize);
}

/// The loop values after at most `count` iterations from `values`.
Outputs Unroll(const ThetaNode &theta, const Counters &counters, Region &region,
               const Outputs &values, size_t count) {
  Outputs results = Iterate(theta, region, values);
  Output &predicate = *results.front();
  results.erase(results.begin());
  if (count == 1)
    return results;

  GammaNode &gamma = GammaNode::Create(predicate, theta.selector());
  StateOdds(gamma, StatedOdds(theta));
  Region &repeating = gamma.arm(ThetaNode::Repeat);
  Outputs next;
  for (Output *result : results)
    next.push_back(&RouteTo(repeating, *result));
  // A counter's result is a choice between the exits, which would not fold. Here it has stepped.
  for (const LoopCounter &counter : counters) {
    const size_t index = counter.value.pre.index();
    const Outputs operands{&RouteTo(repeating, *values[index]),
                           &IntegerConstantOperation::Create(repeating, counter.step)};
    next[index] = &Remake(*As<SimpleNode>(counter.next.node()), repeating, operands).output(0);
  }
  const Outputs last = Unroll(theta, counters, repeating, next, count - 1);
  for (size_t i = 0; i < results.size(); ++i) {
    Outputs exits(2);
    exits[ThetaNode::Repeat] = last[i];
    exits[ThetaNode::Exit] = &RouteTo(gamma.arm(ThetaNode::Exit), *results[i]);
    gamma.AddExit(exits);
  }
  return gamma.Results();
}

/// `copiedSize` includes the copies of this loop.
std::optional<std::string_view> WhyNot(const PassContext &context, const ThetaNode &theta,
                                       size_t count, size_t copiedSize) {
  if (const auto reason = WhyNotCopyable(context, theta))
    return reason;
  if (RequestedFactor(theta).value_or(count) < count)
    return "a pragma asks for fewer copies";
  const bool fits = IsUnrollingRequested(theta)
                        ? copiedSize <= MaxRequestedSize
                        : copiedSize <= MaxCopiedSize && AllowsCopies(theta, count);
  return fits ? std::nullopt : std::optional("it would grow too large");
}

} // namespace

void UnrollSearches(PassContext &context) {
  size_t copiedSize = 0;
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    if (!theta || !Is<GammaNode>(theta->predicate().origin().node()))
      return;
    const auto count = CountedLoop::MostTrips(*theta, IsUnrollingRequested(*theta)
                                                          ? MaxRequestedSearchTripCount
                                                          : context.ValueOf(SearchMaxTripCount));
    if (!count)
      return;
    const size_t size = *count * (CodeSize(theta->body(), MaxRequestedSize) + 1);
    if (const auto reason = WhyNot(context, *theta, *count, copiedSize + size)) {
      context.RemarkMissed(node, "did not unroll a search: ", *reason);
    } else if (context.changes.TryChange()) {
      context.Remark(node, "unrolled a search");
      RemoveLoopMarks(theta->body());
      const rvsdg::InsertBefore position(node);
      ReplaceByCopy(*theta,
                    Unroll(*theta, CountersOf(*theta), node.region(), node.Operands(), *count));
      copiedSize += size;
    }
  });
  if (copiedSize > 0)
    Simplify(context.body(), context.rewriter, context.log);
}

} // namespace jlm::transforms
