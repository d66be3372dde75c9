#include "transforms/control/IfConversion.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Speculation.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;

/// The instructions that may be wasted to save a branch, and the selects that may take its place.
constexpr size_t MaxSpeculatedSize = 4;
constexpr size_t MaxSelects = 3;

bool IsSlow(Node &node) {
  const auto *binary = As<BinaryOperation>(&node);
  return binary && (binary->MayTrap() || binary->kind() == BinaryKind::FDiv ||
                    binary->kind() == BinaryKind::FRem);
}

/// A branch on a choice of constants costs nothing once the back end has threaded it.
bool IsThreaded(const Output &exit) {
  const GammaNode &gamma = *As<GammaNode>(exit.node());
  const auto isPredicate = [](const Input &user) {
    return user.index() == 0 && Is<GammaNode>(user.node());
  };
  return std::ranges::any_of(exit.users(), isPredicate) &&
         std::ranges::any_of(gamma.arms(), [&](const Region &arm) {
           return IntegerValueOf(arm.result(exit.index()).origin());
         });
}

bool IsWorthConverting(const GammaNode &gamma) {
  if (gamma.arms().size() != 2 || &gamma.predicate().type() != &BoolType() ||
      gamma.selector().ArmFor(0) == gamma.selector().ArmFor(1))
    return false;
  size_t numSelects = 0;
  for (const Output &exit : gamma.outputs()) {
    const Type &type = exit.type();
    const bool fitsRegister = Is<IntegerType>(type) || Is<PointerType>(type) || Is<FloatType>(type);
    if (exit.HasUsers() && (!fitsRegister || IsThreaded(exit) || ++numSelects > MaxSelects))
      return false;
  }
  size_t size = 0;
  for (const Region &arm : gamma.arms()) {
    for (Node &node : arm.nodes()) {
      size += OwnSize(node);
      if (size > MaxSpeculatedSize || !MayRunSpeculatively(node) || IsSlow(node))
        return false;
    }
  }
  return true;
}

void Convert(GammaNode &gamma) {
  const rvsdg::InsertBefore position(gamma);
  const uint32_t trueArm = gamma.selector().ArmFor(1).value_or(gamma.selector().FallbackArm());
  // What an arm says of a variable is no longer true just because its code has run.
  for (Region &arm : gamma.arms()) {
    const auto makeStale = [](rvsdg::Note &note) { note.isStale = true; };
    arm.notes.ForEach(makeStale);
    for (const Node &node : arm.nodes())
      node.notes.ForEach(makeStale);
  }
  const Outputs ifTrue = Dissolve(gamma.arm(trueArm));
  const Outputs ifFalse = Dissolve(gamma.arm(1 - trueArm));
  Outputs choices = ifTrue;
  for (const Output &exit : gamma.outputs()) {
    if (!exit.HasUsers())
      continue;
    choices[exit.index()] = &SelectOperation::Create(gamma.predicate().origin(),
                                                     *ifTrue[exit.index()], *ifFalse[exit.index()]);
    choices[exit.index()]->node()->annotations.location = gamma.annotations.location;
  }
  ReplaceNode(gamma, choices);
}

} // namespace

void ConvertToSelects(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    if (GammaNode *gamma = As<GammaNode>(&node);
        gamma && IsWorthConverting(*gamma) && !IsPredictable(*gamma) && context.changes.TryChange())
      Convert(*gamma);
  });
}

} // namespace jlm::transforms
