#include "transforms/loops/ExitTests.hpp"

#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/analysis/values/LoopCounter.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"

namespace jlm::transforms {
namespace {

void Canonicalize(rvsdg::ThetaNode &theta, const CountedLoop &loop, Counter &changes) {
  const LoopCounter &counter = loop.counter();
  const Type &type = counter.next.type();
  // Any other step would need a division, or might meet its last value twice.
  const bool isCheap = counter.step.abs().isOne() ||
                       (loop.ConstantTripCount() && counter.NeverWraps(IsSigned(loop.relation())));
  if (loop.relation() == Relation::Ne || !Is<IntegerType>(type) || !loop.HasKnownCount() ||
      !isCheap || !loop.TestsNext() || !changes.TryChange())
    return;
  const rvsdg::InsertBefore beforeLoop(theta);
  Output &step = IntegerConstantOperation::Create(theta.region(), counter.step);
  Output &gain = BinaryOperation::Create(BinaryKind::Mul, loop.MakeTripCount(type), step);
  Output &last =
      RouteTo(theta.body(), BinaryOperation::Create(BinaryKind::Add, counter.start(), gain));

  Node &old = *theta.predicate().origin().node();
  const rvsdg::InsertBefore beforeTest(old);
  Output &test = CompareOperation::Create(RepeatsIfTrue(theta) ? Relation::Ne : Relation::Eq,
                                          counter.next, last);
  test.node()->annotations.location = old.annotations.location;
  theta.predicate().SetOrigin(test);
}

} // namespace

void CanonicalizeExitTests(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    auto *theta = As<rvsdg::ThetaNode>(&node);
    if (const auto loop = theta ? CountedLoop::Of(*theta) : std::nullopt)
      Canonicalize(*theta, *loop, context.changes);
  });
}

} // namespace jlm::transforms
