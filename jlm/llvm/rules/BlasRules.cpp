// Rules that make BLAS nodes, and that remove those which do nothing of use.

#include "jlm/llvm/analysis/memory/Footprint.hpp"
#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/blas/Lift.hpp"
#include "jlm/llvm/ir/operators/Blas.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using namespace blas;
using enum Parameter;
using rvsdg::Replacement;

/// The results of a node that has no work left. `number` is for `dot`.
Replacement Skipped(const BlasNode &node, Output *number) {
  Outputs results{&node.MemoryState()};
  if (number)
    results.insert(results.begin(), number);
  return results;
}

bool ReturnsAtOnce(const BlasNode &node) {
  const auto isEmpty = [&](Parameter size) {
    Output *value = node.ValueOf(size);
    return value && !IntegerFacts::Of(*value).SignedMax().isStrictlyPositive();
  };
  const bool addsNothing = node.ScalarIs(Alpha, 0);
  const bool keepsTarget = node.ScalarIs(Beta, 1);
  switch (node.routine().kind) {
  case Routine::Kind::Dot: return isEmpty(N);
  case Routine::Kind::Axpy: return isEmpty(N) || addsNothing;
  case Routine::Kind::Scal: return isEmpty(N) || isEmpty(IncX) || node.ScalarIs(Alpha, 1);
  case Routine::Kind::Gemv: return isEmpty(M) || isEmpty(N) || (addsNothing && keepsTarget);
  case Routine::Kind::Gemm: break;
  }
  return isEmpty(M) || isEmpty(N) || ((addsNothing || isEmpty(K)) && keepsTarget);
}

Replacement FoldQuickReturn(const BlasOperation &operation, SimpleNode &node) {
  const auto valid = BlasNode::OfValid(&node);
  if (!valid || !ReturnsAtOnce(*valid))
    return std::nullopt;
  return Skipped(*valid, operation.routine().GivesNumber()
                             ? &ZeroOperation::Create(node.region(), node.output(0).type())
                             : nullptr);
}

Replacement RemoveUnused(const BlasOperation & /*operation*/, SimpleNode &node) {
  const auto valid = BlasNode::OfValid(&node);
  if (!valid)
    return std::nullopt;
  if (valid->Target())
    return IsNeverRead(node) ? Skipped(*valid, nullptr) : std::nullopt;
  if (node.output(0).HasUsers())
    return std::nullopt;
  return Skipped(*valid, &rvsdg::PoisonOperation::Create(node.region(), node.output(0).type()));
}

/// In either spelling.
bool HasSameArguments(const BlasNode &a, const BlasNode &b) {
  const auto isSame = [&](Parameter parameter) {
    return Is<PointerType>(a[parameter].type()) && Is<PointerType>(b[parameter].type())
               ? IsSameAddress(a[parameter], b[parameter])
               : IsSameValue(a[parameter], b[parameter]);
  };
  return &a.routine() == &b.routine() &&
         a.operation().function().isDouble == b.operation().function().isDouble &&
         a.operation().modes().value().Key() == b.operation().modes().value().Key() &&
         std::ranges::all_of(a.operation().parameters(), isSame);
}

/// A node that does not read what it writes may be left out if it has just run.
Replacement ReuseEqualNode(const BlasOperation &operation, SimpleNode &node) {
  const auto valid = BlasNode::OfValid(&node);
  if (!valid || (valid->Target() && !valid->ScalarIs(Beta, 0)))
    return std::nullopt;
  const auto isEqual = [&](const Node &other) {
    const auto peer = BlasNode::OfValid(&other);
    return peer && HasSameArguments(*valid, *peer);
  };

  Node *equal = nullptr;
  for (const Footprint::Part &part : Footprint::Of(node).parts) {
    Node *last = FindLastAccess(node, part.bytes.bounds, isEqual);
    if (!last || !isEqual(*last) || (equal && equal != last))
      return std::nullopt;
    equal = last;
  }
  equal->annotations.IntersectWith(node.annotations, node.region().graph());
  return Skipped(*valid, operation.routine().GivesNumber()
                             ? &RouteTo(node.region(), equal->output(0))
                             : nullptr);
}

} // namespace

void AddBlasRules(RuleSet &rules) {
  rules.AddInPlace<CallOperation>("blas-lift", "a call to a routine of the BLAS becomes a node",
                                  Lift);
  rules.AddInPlace<BlasOperation>(
      "blas-resolve", "a BLAS node takes in its constant modes; with valid sizes it cannot fail",
      Resolve);
  rules.Add<BlasOperation>("blas-quick-return", "a BLAS node that has nothing to do disappears",
                           FoldQuickReturn);
  rules.Add<BlasOperation>("blas-unused", "a BLAS node whose result nothing reads disappears",
                           RemoveUnused);
  rules.Add<BlasOperation>("blas-equal", "a BLAS node reuses the result of an equal one",
                           ReuseEqualNode);
}

} // namespace jlm::llvm
