#include "jlm/llvm/analysis/cost/Cost.hpp"

#include "jlm/llvm/analysis/cost/OperandKinds.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/CallLike.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"

namespace jlm::llvm {
namespace {

struct ClassCost {
  size_t size;
  double work;
  double latency;
};

/// By `CostClass`. The size of a call is that of saving and restoring registers around it.
constexpr auto ClassCosts = std::to_array<ClassCost>(
    {{0, 0, 0}, {1, 1, 1}, {1, 1, 3}, {1, 2, 3}, {1, 12, 12}, {5, 60, 20}});

const ClassCost &CostOf(const OperationInfo &info) {
  return ClassCosts[static_cast<size_t>(info.cost)];
}

bool IsNumeric(const Type &type) {
  return Is<IntegerType>(type) || Is<FloatType>(type) || Is<PointerType>(type);
}

bool ExtendsLoad(const Node &node) {
  const auto *cast = As<CastOperation>(&node);
  return cast && (cast->kind() == CastKind::ZExt || cast->kind() == CastKind::SExt) &&
         Is<LoadNonVolatileOperation>(node.operand(0).node()) && node.operand(0).OnlyUser();
}

constexpr size_t MaxWayLength = 8;
/// From the first cache. The table counts a load as simple, since its address is mostly early.
constexpr double LoadLatency = 4;

std::optional<double> LongestWay(const Output &from, const Output &to, size_t maxLength) {
  if (&from == &to)
    return 0;
  const Node *node = As<SimpleNode>(to.node());
  if (!node || maxLength == 0 || to.type().IsState())
    return std::nullopt;
  std::optional<double> longest;
  for (const Input &operand : node->inputs())
    longest = std::max(longest, LongestWay(from, operand.origin(), maxLength - 1));
  const double own = Is<LoadNonVolatileOperation>(node) ? LoadLatency : LatencyOf(*node);
  return longest ? std::optional(*longest + own) : std::nullopt;
}

} // namespace

size_t OwnSize(const Node &node) {
  if (const auto *gamma = As<rvsdg::GammaNode>(&node))
    return Is<rvsdg::ControlType>(gamma->predicate().type()) ? 0 : gamma->arms().size() - 1;
  if (const auto *address = As<GetElementPtrOperation>(&node))
    return address->IsByteOffset() && IntegerValueOf(node.operand(1)) ? 0 : 1;
  const OperationInfo &info = InfoOf(&node);
  const CallOperation *call = info.cost == CostClass::Call && !info.Has(trait::Intrinsic)
                                  ? CallMadeBy(node.operation())
                                  : nullptr;
  if (!call)
    return CostOf(info).size;
  return CostOf(info).size + (Is<CallOperation>(&node) ? CallOperation::Arguments(node).size()
                                                       : call->site().type->parameters().size());
}

size_t CodeSize(const Region &region, size_t limit) {
  size_t size = 0;
  for (Node &node : region.nodes()) {
    size += OwnSize(node);
    if (const auto *structural = As<rvsdg::StructuralNode>(&node)) {
      for (const Region &subregion : structural->subregions())
        size += size > limit ? 0 : CodeSize(subregion, limit - size);
    }
    if (size > limit)
      break;
  }
  return size;
}

double WorkOf(const Node &node) {
  return CostOf(InfoOf(&node)).work;
}

double LatencyOf(const Node &node) {
  return CostOf(InfoOf(&node)).latency;
}

double CyclesBetween(const Output &from, const Output &to) {
  return LongestWay(from, to, MaxWayLength).value_or(0);
}

OperandKind KindOfScalar(Output &operand) {
  if (const APInt *constant = IntegerValueOf(operand))
    return constant->isPowerOf2() ? OperandKind::PowerOfTwo : OperandKind::Constant;
  return FloatValueOf(operand) ? OperandKind::Constant : OperandKind::Any;
}

double WorkOnTarget(const Node &node, const Target &target) {
  const OperationInfo &info = InfoOf(&node);
  const auto isNumeric = [](const auto &port) { return IsNumeric(port.type()); };
  if (!info.Has(trait::LaneWise) || info.cost == CostClass::Call ||
      info.builtin == Builtin::IsFloatClass || !std::ranges::all_of(node.inputs(), isNumeric) ||
      !std::ranges::all_of(node.outputs(), isNumeric))
    return WorkOf(node);
  // An address is part of its access, and so is an extension of what that loads.
  if (Is<GetElementPtrOperation>(&node) || ExtendsLoad(node))
    return 0;
  const auto *call = As<CallOperation>(&node);
  const Cost cost =
      call ? target.IntrinsicCost(info, node.output(0).type(), call->site().type->parameters())
           : target.CostOf(As<SimpleNode>(&node)->operation(),
                           KindOfScalar(node.operand(node.ninputs() - 1)));
  return cost < Impossible ? cost : WorkOf(node);
}

double WorkOnTarget(const Node &node) {
  const Symbol *function = FunctionAround(node.region());
  return function ? WorkOnTarget(node, ModuleOf(node.region()).source().TargetOf(*function))
                  : WorkOf(node);
}

double ExpectedWork(const Region &region, const Frequencies &frequencies) {
  double own = 0;
  double below = 0;
  for (Node &node : region.nodes()) {
    const auto *structural = As<rvsdg::StructuralNode>(&node);
    own +=
        structural ? static_cast<double>(std::min<size_t>(OwnSize(node), 1)) : WorkOnTarget(node);
    for (const Region &inner : structural ? structural->subregions() : std::span<Region>())
      below += ExpectedWork(inner, frequencies);
  }
  return (own * frequencies.Of(region)) + below;
}

} // namespace jlm::llvm
