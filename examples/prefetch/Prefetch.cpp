// Prefetches `a[b[i + distance]]` where a loop loads `a[b[i]]`.

#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/analysis/loops/Recurrence.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/Plugin.hpp"
#include "transforms/Steps.hpp"

using namespace jlm::transforms;
using jlm::rvsdg::ThetaNode;

namespace {

constexpr Option<uint32_t> Distance{"distance", 16, "how many iterations to look ahead", 4096};

/// Null unless the node is such a load, in a loop that is sure to read all of `b`.
Output *AddressAhead(PassContext &context, Node &load) {
  const auto *loop = As<ThetaNode>(load.region().owner());
  Node *element = loop ? TraceThroughBarriers(load.operand(0)).node() : nullptr;
  const auto *address = As<GetElementPtrOperation>(element);
  Node *index = address && element->ninputs() == 2 ? element->operand(1).node() : nullptr;
  const auto *cast = As<CastOperation>(index);
  index = cast ? index->operand(0).node() : index;
  if (!Is<LoadNonVolatileOperation>(index) || &index->region() != &loop->body())
    return nullptr;
  const auto counted = CountedLoop::Of(*loop);
  const auto cursor = Recurrence::Of(index->operand(0), *loop);
  const auto step = cursor ? cursor->ConstantStep() : std::nullopt;
  const auto mayStop = [](Node &n) { return !Is<SimpleNode>(&n) || Is<CallOperation>(&n); };
  if (!counted || !counted->HasKnownCount() || !step || !step->isStrictlyPositive() ||
      std::ranges::any_of(loop->body().nodes(), mayStop) || !context.changes.TryChange())
    return nullptr;

  Output &last = RouteTo(loop->body(), cursor->MakeAt(counted->MakeRepeatCount()));
  const int64_t bytes = step->getSExtValue() * context.ValueOf(Distance);
  Output &ahead = GetElementPtrOperation::CreateOffset(index->operand(0), bytes);
  Output &isInside = CompareOperation::Create(Relation::Ult, ahead, last);
  Outputs operands = index->Operands();
  operands[0] = &SelectOperation::Create(isInside, ahead, last);
  Output *next = &SimpleNode::Create(loop->body(), *As<LoadOperation>(index), operands).output(0);
  next = cast ? &CreateValue(loop->body(), *cast, {next}) : next;
  return &CreateValue(loop->body(), *address, {&element->operand(0), next});
}

void Prefetch(PassContext &context) {
  const TypePtr i32 = IntegerType::Create(32);
  const auto type = FunctionType::Create(nullptr, {PointerType::Create(), i32, i32, i32});
  std::vector<NewCall> calls;
  ForEachNode(context.body(), [&](Node &node) {
    const auto c = [&](int n) { return &IntegerConstantOperation::Create(node.region(), *i32, n); };
    if (Output *ahead = Is<LoadOperation>(&node) ? AddressAhead(context, node) : nullptr) {
      Symbol *prefetch = &context.module.DeclareFunction("llvm.prefetch.p0", type);
      // For a read, into all caches, of data.
      calls.push_back({&node, prefetch, {ahead, c(0), c(3), c(1)}});
    }
  });
  InsertCalls(*context.function, calls);
}

} // namespace

JLM_PLUGIN(registry) {
  registry.AddPass({.name = "prefetch",
                    .summary = "prefetch indirect loads",
                    .scope = Pass::Scope::Loops,
                    .run = Prefetch,
                    .options = {Distance}});
  registry.RunBefore("vectorize", "prefetch");
}
