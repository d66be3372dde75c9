#include "jlm/llvm/analysis/cost/ImaginedCopy.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/values/ConditionalConstants.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"

namespace jlm::llvm {
namespace {

using Known = ImaginedCopy::Known;
using enum Known::Kind;

std::optional<Known> OfConstant(Output &origin) {
  if (!ConstantOperationOf(origin))
    return std::nullopt;
  if (const APInt *integer = IntegerValueOf(origin))
    return Known{Constant, *integer};
  const Symbol *variable = SymbolOf(origin);
  return Known{variable && variable->isConstant && variable->definition ? InTable : Constant};
}

} // namespace

std::optional<Known> Known::From(Output &outer) {
  Output &base = Is<PointerType>(outer.type()) ? Address(outer).base() : TraceOrigin(outer);
  return Is<AllocaOperation>(base.node()) ? Known{InLocal} : OfConstant(base);
}

std::optional<Known> ImaginedCopy::Of(Output &value) const {
  Output &origin = TraceThroughBarriers(value);
  const auto found = known_.find(&origin);
  return found != known_.end() ? found->second : OfConstant(origin);
}

bool ImaginedCopy::FoldsAccess(const Node &access) {
  const auto address = Of(access.operand(0));
  if (address && address->kind == InTable && Is<LoadNonVolatileOperation>(&access)) {
    Assume(access.output(0), {.sources = address->sources});
    return readsTable_ = true;
  }
  return address && address->kind == InLocal;
}

bool ImaginedCopy::Folds(const Node &node) {
  if (IsPlainLoadOrStore(&node))
    return FoldsAccess(node);
  if (!As<SimpleNode>(&node)->operation().IsPure() || node.ninputs() == 0 || node.noutputs() != 1)
    return false;
  Known result;
  for (const Input &input : node.inputs()) {
    const auto operand = Of(input.origin());
    const bool isBase = input.index() == 0 && Is<GetElementPtrOperation>(&node);
    if (!operand || (operand->kind == InLocal && !isBase))
      return false;
    result.kind = isBase ? operand->kind : result.kind;
    result.sources |= operand->sources;
  }
  std::optional<Known> asked;
  result.integer = EvaluateInteger(node, [&](Output &operand) {
    asked = Of(operand);
    return asked->integer ? &*asked->integer : nullptr;
  });
  Assume(node.output(0), std::move(result));
  return true;
}

size_t ImaginedCopy::Add(const Region &region, size_t spent, size_t limit) {
  // A sorted order would cost as much as the whole region, and this one is nearly sorted.
  for (Node &node : region.nodes()) {
    if (spent > limit)
      break;
    if (const auto *gamma = As<rvsdg::GammaNode>(&node))
      spent = Add(*gamma, spent, limit);
    else if (const auto *theta = As<rvsdg::ThetaNode>(&node))
      spent = Add(theta->body(), spent + OwnSize(node), limit);
    else if (!Folds(node))
      spent += OwnSize(node);
  }
  return spent;
}

size_t ImaginedCopy::Add(const rvsdg::GammaNode &gamma, size_t spent, size_t limit) {
  const auto predicate = Of(gamma.predicate().origin());
  const auto taken = predicate && predicate->integer
                         ? gamma.selector().ArmFor(predicate->integer->getZExtValue())
                         : std::nullopt;
  if (taken)
    return Add(gamma.arm(*taken), spent, limit);
  // If one arm will be chosen, and it is not known which, the largest counts.
  size_t total = predicate ? spent : spent + OwnSize(gamma);
  for (const Region &arm : gamma.arms())
    total = predicate ? std::max(total, Add(arm, spent, limit)) : Add(arm, total, limit);
  return total;
}

} // namespace jlm::llvm
