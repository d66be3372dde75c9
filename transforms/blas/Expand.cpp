#include "transforms/blas/Expand.hpp"

#include "jlm/llvm/blas/Lower.hpp"
#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/operators/Blas.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/blas/Loops.hpp"
#include "transforms/cleanup/Normalize.hpp"
#include "transforms/loops/Unroll.hpp"
#include "transforms/memory/SplitAllocas.hpp"
#include "transforms/support/EachFunction.hpp"
#include "transforms/support/History.hpp"

namespace jlm::transforms {
namespace {

using blas::BlasNode;

/// Up to these sizes the loops beat OpenBLAS even with SSE2, and the sums fit into registers.
constexpr int64_t MaxVectorLength = 16;
constexpr int64_t MaxProductSize = 8;

bool HasConstant(const BlasNode &node, blas::Role role) {
  return std::ranges::all_of(node.operation().parameters(), [&](blas::Parameter each) {
    return RoleOf(each) != role || node.ConstantOf(each);
  });
}

/// The BLAS forbids that, but a library may happen to give what the program expects.
bool PlainlyWorksInPlace(const BlasNode &node) {
  const std::vector<blas::Array> arrays = node.Arrays();
  const Address target(node[arrays.back().address]);
  return std::any_of(arrays.begin(), arrays.end() - 1, [&](const blas::Array &factor) {
    return Address(node[factor.address]).DistanceFrom(target) == 0;
  });
}

std::optional<std::string_view> WhyNotExpandable(const PassContext &context, const BlasNode &node) {
  const blas::BlasOperation &operation = node.operation();
  if (!operation.modes() || !HasConstant(node, blas::Role::Size) || !node.IOState())
    return "its shape is not constant";
  const int64_t limit = node.routine().IsProduct() ? MaxProductSize : MaxVectorLength;
  for (const blas::Parameter each : operation.parameters()) {
    if (RoleOf(each) == blas::Role::Size && node.ConstantOf(each) > limit)
      return "it is large enough to repay the call";
  }
  if (context.function->traits.favoursSize)
    return "the function is optimized for size";
  if (operation.MayFail() && HasConstant(node, blas::Role::Stride))
    return "an argument is invalid";
  if (operation.call().landing_pad())
    return "its strides may be invalid, and it has a landing pad";
  if (node.routine().IsProduct() && PlainlyWorksInPlace(node))
    return "its result overlaps a factor";
  if (node.routine().kind == blas::Routine::Kind::Scal && node.ScalarIs(blas::Parameter::Alpha, 0))
    return "libraries differ in what 0 makes of a NaN";
  return std::nullopt;
}

std::vector<Node *> CandidatesIn(const Region &body) {
  std::vector<Node *> nodes;
  ForEachNode(body, [&](Node &node) {
    if (Is<blas::BlasOperation>(&node) && !(node.annotations.flags & history::Fallback))
      nodes.push_back(&node);
  });
  return nodes;
}

void ExpandIn(PassContext &context) {
  if (CandidatesIn(context.body()).empty())
    return;
  // Module passes may just have made some arguments constant.
  Normalize(context.body(), context.rewriter, context.log);

  bool hasExpanded = false;
  for (Node *node : CandidatesIn(context.body())) {
    const BlasNode routine = BlasNode::Of(node).value();
    const std::string name = routine.operation().function().Name();
    if (const auto reason = WhyNotExpandable(context, routine)) {
      context.RemarkMissed(*node, "did not expand ", name, ": ", *reason);
    } else if (context.changes.TryChange()) {
      context.Remark(*node, "expanded ", name, " into loops");
      ReplaceByLoops(*node);
      hasExpanded = true;
    }
  }
  if (!hasExpanded)
    return;

  // The level's own runs of these passes are over.
  Normalize(context.body(), context.rewriter, context.log);
  if (context.log["unroll"].IsEnabled())
    UnrollCompletely(context);
  if (context.log["split-allocas"].IsEnabled())
    SplitAllocas(context);
  Normalize(context.body(), context.rewriter, context.log);
}

} // namespace

void ExpandSmallBlas(PassContext &context) {
  if (!blas::MayHaveNodes(context.module))
    return;
  ForEachOptimizedFunction(context, ExpandIn);
  context.module.Link();
}

} // namespace jlm::transforms
