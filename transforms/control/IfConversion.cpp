#include "transforms/control/IfConversion.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/analysis/values/PointerFacts.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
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

bool IsHarmlessLoad(const Node &node) {
  const auto *load = As<LoadNonVolatileOperation>(&node);
  if (!load)
    return false;
  Output &address = LoadOperation::AddressInput(node).origin();
  return PointerFacts::Of(address).alignment >= load->GetAlignment() &&
         IsReadableAt(node, Address(address), load->GetLoadedType());
}

/// The state with which the arm was entered, if only loads have had it since; else null.
Output *StateBeforeLoads(const Input &result) {
  Output *state = &result.origin();
  while (Is<LoadNonVolatileOperation>(state->node()))
    state = &StateInputOf(*state).origin();
  return OuterValueOf(*state);
}

bool OnlyPassesLoads(const GammaNode &gamma, const Output &state) {
  Output *before = StateBeforeLoads(gamma.arm(0).result(state.index()));
  return before && before == StateBeforeLoads(gamma.arm(1).result(state.index()));
}

bool IsWorthConverting(const GammaNode &gamma, bool mayLoad) {
  if (gamma.arms().size() != 2 || &gamma.predicate().type() != &BoolType() ||
      gamma.selector().ArmFor(0) == gamma.selector().ArmFor(1))
    return false;
  size_t numSelects = 0;
  for (const Output &exit : gamma.outputs()) {
    const Type &type = exit.type();
    if (!exit.HasUsers() || (mayLoad && Is<MemoryStateType>(type) && OnlyPassesLoads(gamma, exit)))
      continue;
    const bool fitsRegister = Is<IntegerType>(type) || Is<PointerType>(type) || Is<FloatType>(type);
    if (!fitsRegister || IsThreaded(exit) || ++numSelects > MaxSelects)
      return false;
  }
  size_t size = 0;
  size_t numLoads = 0;
  for (const Region &arm : gamma.arms()) {
    for (Node &node : arm.nodes()) {
      size += OwnSize(node);
      if (size > MaxSpeculatedSize || IsSlow(node))
        return false;
      if (!MayRunSpeculatively(node) && !(mayLoad && (Is<IOBarrierOperation>(&node) ||
                                                      (++numLoads == 1 && IsHarmlessLoad(node)))))
        return false;
    }
  }
  return !mayLoad || numLoads > 0;
}

void Convert(GammaNode &gamma) {
  const rvsdg::InsertBefore position(gamma);
  const uint32_t trueArm = gamma.selector().ArmFor(1).value_or(gamma.selector().FallbackArm());
  // What an arm says of a variable is no longer true just because its code has run.
  for (Region &arm : gamma.arms()) {
    const auto makeStale = [](rvsdg::Note &note) { note.isStale = true; };
    arm.notes.ForEach(makeStale);
    for (Node &node : arm.nodes()) {
      node.notes.ForEach(makeStale);
      // Nor is what a load says of its bytes.
      if (Is<LoadNonVolatileOperation>(&node))
        node.annotations.metadata = nullptr;
    }
  }
  const bool loadsIfFalse = std::ranges::any_of(gamma.arm(1 - trueArm).nodes(), [](Node &node) {
    return Is<LoadNonVolatileOperation>(&node);
  });
  const Outputs ifTrue = Dissolve(gamma.arm(trueArm));
  const Outputs ifFalse = Dissolve(gamma.arm(1 - trueArm));
  Outputs choices = loadsIfFalse ? ifFalse : ifTrue;
  for (const Output &exit : gamma.outputs()) {
    if (!exit.HasUsers() || exit.type().IsState())
      continue;
    choices[exit.index()] = &SelectOperation::Create(gamma.predicate().origin(),
                                                     *ifTrue[exit.index()], *ifFalse[exit.index()]);
    choices[exit.index()]->node()->annotations.location = gamma.annotations.location;
  }
  ReplaceNode(gamma, choices);
}

void ConvertAll(PassContext &context, bool mayLoad) {
  ForEachNode(context.body(), [&](Node &node) {
    if (GammaNode *gamma = As<GammaNode>(&node); gamma && IsWorthConverting(*gamma, mayLoad) &&
                                                 !IsPredictable(*gamma) &&
                                                 context.changes.TryChange())
      Convert(*gamma);
  });
}

} // namespace

void ConvertToSelects(PassContext &context) {
  ConvertAll(context, /*mayLoad=*/false);
}

void SpeculateLoads(PassContext &context) {
  ConvertAll(context, /*mayLoad=*/true);
}

} // namespace jlm::transforms
