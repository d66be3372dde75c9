#include "jlm/llvm/analysis/values/Poison.hpp"

#include "jlm/llvm/analysis/values/LoopCounter.hpp"
#include "jlm/llvm/analysis/values/UsedFacts.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/IntegerIntrinsics.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"

namespace jlm::llvm {
namespace {

/// Whether the node gives poison only if it gets some.
bool OnlyPassesPoisonOn(const Node &node) {
  if (node.annotations.flags != 0)
    return false;
  if (const auto *binary = As<BinaryOperation>(&node)) {
    const auto count = SplatBitsOf(BinaryOperation::Right(node));
    return !meaning::IsShift(binary->kind()) || (count && count->ult(count->getBitWidth()));
  }
  if (const auto *cast = As<CastOperation>(&node))
    return cast->kind() != CastKind::FPToUI && cast->kind() != CastKind::FPToSI;
  if (const auto *call = As<CallOperation>(&node)) {
    const OperationInfo &info = InfoOf(&node);
    return meaning::IsIntegerIntrinsic(info.builtin) && !info.Has(trait::HasPoisonFlag) &&
           !call->site().attributes && !node.annotations.metadata;
  }
  return Is<CompareOperation>(&node) || Is<SelectOperation>(&node) || Is<NegateOperation>(&node) ||
         Is<GetElementPtrOperation>(&node) || Is<ConstantAggregateOperation>(&node);
}

bool IsDefinedByItself(const Output &value) {
  const Node *node = value.node();
  return Is<IntegerConstantOperation>(node) || Is<FloatConstantOperation>(node) ||
         Is<ZeroOperation>(node) || Is<DataOperation>(node) || Is<SymbolOperation>(node) ||
         Is<AllocaOperation>(node) || Is<FreezeOperation>(node) ||
         ValueAttributes::Of(value).Has(Attribute::NoUndef);
}

class Search {
public:
  bool IsNeverPoison(Output &routed) {
    Output &value = TraceThroughBarriers(routed);
    if (IsDefinedByItself(value))
      return true;
    Node *node = value.node();
    const auto *theta = As<rvsdg::ThetaNode>(node ? node : value.region().owner());
    if ((!node && !theta) || budget_-- == 0) {
      budget_ = 0;
      return false;
    }
    if (theta)
      return IsNeverPoison(theta->loop_value(value.index()));
    if (const auto *gamma = As<rvsdg::GammaNode>(node))
      return std::ranges::all_of(gamma->arms(), [&](const Region &arm) {
        const Input &result = arm.result(value.index());
        return result.IsConnected() && IsNeverPoison(result.origin());
      });
    return OnlyPassesPoisonOn(*node) && std::ranges::all_of(node->inputs(), [&](Input &operand) {
             return IsNeverPoison(operand.origin());
           });
  }

private:
  /// By induction: it is assumed of the value while its next one is looked at.
  bool IsNeverPoison(const rvsdg::LoopValue &carried) {
    if (::llvm::is_contained(assumed_, &carried.pre))
      return true;
    assumed_.push_back(&carried.pre);
    return carried.input.IsConnected() && carried.post.IsConnected() &&
           IsNeverPoison(carried.input.origin()) &&
           (IsTestedCounter(carried) || IsNeverPoison(carried.post.origin()));
  }

  /// Its step may have flags, but the loop could not branch on a test of poison.
  static bool IsTestedCounter(const rvsdg::LoopValue &carried) {
    const Input &predicate = As<rvsdg::ThetaNode>(carried.output.node())->predicate();
    const Node *test = predicate.IsConnected() ? predicate.origin().node() : nullptr;
    const auto counter = Is<CompareOperation>(test) ? LoopCounter::At(carried.pre) : std::nullopt;
    return counter && &counter->next == &CompareOperation::Left(*test) &&
           &counter->next == &carried.post.origin();
  }

  ::llvm::SmallVector<const Output *, 4> assumed_;
  size_t budget_ = 12;
};

} // namespace

bool IsNeverPoison(Output &value) {
  if (!Search().IsNeverPoison(value))
    return false;
  UsedFacts::Note(value.region(), value, UsedFacts::NoPoison());
  return true;
}

} // namespace jlm::llvm
