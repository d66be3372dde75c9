#include "transforms/control/IfConversion.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/analysis/frequencies/Hotness.hpp"
#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/analysis/values/PointerFacts.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/control/ArmTwins.hpp"
#include "transforms/support/Speculation.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;

/// The instructions that may be wasted to save a branch, and the selects that may take its place.
constexpr size_t MaxSpeculatedSize = 4;
constexpr size_t MaxSelects = 3;
/// The instructions instead, for a branch that the processor will often mispredict.
constexpr size_t MaxSizeIfErratic = 8;
/// Its rarer arm is taken at least so often.
constexpr double MinErraticShare = 0.2;
constexpr double MispredictionCycles = 15;
/// The same for the later tests of an `&&` or an `||`, with the values that they hand on.
constexpr size_t MaxSizeOfTests = 6;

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

bool FitsRegister(const Type &type) {
  return Is<IntegerType>(type) || Is<PointerType>(type) || Is<FloatType>(type);
}

/// By its weights, or else because it orders two values that a loop has just loaded.
bool IsErratic(const GammaNode &gamma) {
  if (const Odds shares = StatedShares(gamma); !shares.empty())
    return std::ranges::min(shares) >= MinErraticShare;
  const Node *test = gamma.predicate().origin().node();
  const auto *compare = As<CompareOperation>(test);
  return compare && !IsEquality(compare->relation()) && IsInLoop(gamma) &&
         std::ranges::all_of(test->inputs(), [](const Input &operand) {
           return Is<LoadNonVolatileOperation>(operand.origin().node());
         });
}

/// A select waits for its test, and a branch does not. That shows where the next iteration's test
/// waits for the select in turn, and it costs more than the mispredictions of a branch that leans.
bool WouldLengthenCriticalPath(const GammaNode &gamma) {
  const Odds shares = StatedShares(gamma);
  const auto *loop = As<rvsdg::ThetaNode>(gamma.region().owner());
  if (shares.empty() || !loop)
    return false;
  return std::ranges::any_of(gamma.outputs(), [&](const Output &exit) {
    return !exit.type().IsState() && std::ranges::any_of(exit.users(), [&](const Input &user) {
      return !user.node() && user.index() > 0 &&
             CyclesBetween(loop->body().argument(user.index() - 1), gamma.predicate().origin()) >
                 1 + (std::ranges::min(shares) * MispredictionCycles);
    });
  });
}

bool HasShortArms(const GammaNode &gamma, bool mayLoad) {
  size_t numSelects = 0;
  for (const Output &exit : gamma.outputs()) {
    const Type &type = exit.type();
    if (!exit.HasUsers() || (mayLoad && Is<MemoryStateType>(type) && OnlyPassesLoads(gamma, exit)))
      continue;
    if (!FitsRegister(type) || IsThreaded(exit) || ++numSelects > MaxSelects)
      return false;
  }
  size_t size = 0;
  size_t numLoads = 0;
  for (const Region &arm : gamma.arms()) {
    for (Node &node : arm.nodes()) {
      size += OwnSize(node);
      if (size > MaxSizeIfErratic || IsSlow(node))
        return false;
      if (!MayRunSpeculatively(node) && !(mayLoad && (Is<IOBarrierOperation>(&node) ||
                                                      (++numLoads == 1 && IsHarmlessLoad(node)))))
        return false;
    }
  }
  return (!mayLoad || numLoads > 0) && (size <= MaxSpeculatedSize || IsErratic(gamma)) &&
         !WouldLengthenCriticalPath(gamma);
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

/// The gammas that `&&` and `||` leave: some choose a label, and a last one branches on that.
class ShortCircuit {
public:
  explicit ShortCircuit(GammaNode &last) : last_(last) {}

  bool IsWorthConverting() {
    const Output &label = last_.predicate().origin();
    return Is<rvsdg::ControlType>(label.type()) && label.OnlyUser() && last_.arms().size() == 2 &&
           Is<GammaNode>(label.node()) && HasShortArms(last_, /*mayLoad=*/false) && Collect(label);
  }

  void Convert() {
    const Output &label = last_.predicate().origin();
    for (const Output &exit : label.node()->outputs()) {
      const Input *user = &exit == &label ? nullptr : exit.OnlyUser();
      if (user && user->node() == &last_)
        DropUnusedChoices(exit, label, last_.entry(user->index()).argument()->region().index());
    }
    const Odds odds = StatedOdds(last_);
    last_.SetPredicate(TruthFor(last_.predicate().origin()), rvsdg::Selector::IfElse());
    StateOdds(last_, odds);
    for (GammaNode *gamma : tests_)
      transforms::Convert(*gamma);
    transforms::Convert(last_);
  }

private:
  bool Collect(const Output &label) {
    auto *gamma = As<GammaNode>(label.node());
    if (!gamma)
      return ArmForConstant(label, last_.selector()).has_value();
    if (!label.OnlyUser() || !BranchesOnTruth(*gamma) || IsPredictable(*gamma))
      return false;
    tests_.push_back(gamma);
    for (const Output &exit : gamma->outputs()) {
      if (&exit != &label && exit.HasUsers() &&
          (!FitsRegister(exit.type()) || ++size_ > MaxSizeOfTests))
        return false;
    }
    return std::ranges::all_of(gamma->arms(), [&](const Region &arm) {
      const Output &inner = arm.result(label.index()).origin();
      const auto isCheap = [&](Node &node) {
        size_ += &node == inner.node() ? 0 : OwnSize(node);
        return size_ <= MaxSizeOfTests &&
               (&node == inner.node() || (MayRunSpeculatively(node) && !IsSlow(node)));
      };
      return std::ranges::all_of(arm.nodes(), isCheap) && Collect(inner);
    });
  }

  /// For a value that only one arm of the last gamma takes. It needs no select for the ways to the
  /// other.
  void DropUnusedChoices(const Output &exit, const Output &label, size_t taker) const {
    for (Region &arm : As<GammaNode>(label.node())->arms()) {
      Input &result = arm.result(exit.index());
      const Output &inner = arm.result(label.index()).origin();
      if (const auto target = ArmForConstant(inner, last_.selector()); target && *target != taker)
        result.SetOrigin(rvsdg::PoisonOperation::Create(arm, exit.type()));
      else if (!target && result.origin().node() == inner.node() && result.origin().OnlyUser())
        DropUnusedChoices(result.origin(), inner, taker);
    }
  }

  /// Whether the label leads to the first arm.
  Output &TruthFor(const Output &label) const {
    auto *gamma = As<GammaNode>(label.node());
    if (!gamma)
      return IntegerConstantOperation::Create(label.region(), BoolType(),
                                              ArmForConstant(label, last_.selector()) == 0);
    return gamma->AddExit(Outputs{&TruthFor(gamma->arm(0).result(label.index()).origin()),
                                  &TruthFor(gamma->arm(1).result(label.index()).origin())});
  }

  GammaNode &last_;
  /// Each before those in it.
  std::vector<GammaNode *> tests_;
  size_t size_ = 0;
};

/// Its odds follow from the gamma that chooses its predicate, which a select would not tell.
void StateDerivedOdds(GammaNode &gamma, const Hotness &hotness) {
  if (Is<GammaNode>(TraceOrigin(gamma.predicate().origin()).node()) && gamma.arms().size() == 2)
    StateOdds(gamma, hotness.OddsOf(gamma));
}

void ConvertAll(PassContext &context, bool mayLoad) {
  // A short circuit removes other gammas than its last one.
  std::vector<GammaNode *> gammas;
  ForEachNode(context.body(), [&](Node &node) {
    if (GammaNode *gamma = As<GammaNode>(&node))
      gammas.push_back(gamma);
  });
  if (context.function->entryCount) {
    for (GammaNode *gamma : gammas)
      StateDerivedOdds(*gamma, *context.hotness);
  }
  for (GammaNode *gamma : gammas) {
    if (gamma->IsRemoved() || IsPredictable(*gamma))
      continue;
    if (BranchesOnTruth(*gamma)) {
      if (HasShortArms(*gamma, mayLoad) && context.changes.TryChange())
        Convert(*gamma);
    } else if (ShortCircuit tests(*gamma);
               tests.IsWorthConverting() && context.changes.TryChange()) {
      tests.Convert();
    }
  }
}

} // namespace

void ConvertToSelects(PassContext &context) {
  ConvertAll(context, /*mayLoad=*/false);
}

void SpeculateLoads(PassContext &context) {
  ConvertAll(context, /*mayLoad=*/true);
}

} // namespace jlm::transforms
