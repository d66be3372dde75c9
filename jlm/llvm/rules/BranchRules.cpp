// The predicates of gammas and thetas, and what is computed from a gamma's results.

#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/analysis/values/KnownValues.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "jlm/llvm/rules/Pattern.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"

namespace jlm::llvm {
namespace {

using rvsdg::GammaNode;

/// A branch on `not x` is one on `x` with the cases exchanged.
template <class BranchNode>
bool BranchOnOperandOfNot(BranchNode &node) {
  const Node *producer = node.predicate().origin().node();
  const auto *binary = As<BinaryOperation>(producer);
  if (!binary || binary->kind() != BinaryKind::Xor || &node.predicate().type() != &BoolType())
    return false;
  const APInt *mask = IntegerValueOf(BinaryOperation::Right(*producer));
  if (!mask || !mask->isOne())
    return false;
  const rvsdg::Selector &selector = node.selector();
  std::vector<rvsdg::Selector::Case> cases = selector.cases();
  for (auto &[value, arm] : cases)
    value ^= 1U;
  node.SetPredicate(BinaryOperation::Left(*producer),
                    {selector.NumArms(), std::move(cases), selector.default_arm()});
  return true;
}

/// C widens what it switches on. With other users, the arms should know the wide value.
template <class BranchNode>
bool BranchOnOperandOfExtension(BranchNode &node) {
  const Output &wide = node.predicate().origin();
  const auto *cast = As<CastOperation>(wide.node());
  if (!cast || (cast->kind() != CastKind::ZExt && cast->kind() != CastKind::SExt) ||
      !wide.OnlyUser())
    return false;
  Output &narrow = wide.node()->operand(0);
  const rvsdg::Selector &selector = node.selector();
  std::vector<rvsdg::Selector::Case> cases;
  for (const auto &[value, arm] : selector.cases()) {
    const APInt whole(As<IntegerType>(wide.type())->bits(), value);
    if (const APInt part = whole.trunc(As<IntegerType>(narrow.type())->bits());
        cast->Evaluate(part) == whole)
      cases.emplace_back(part.getZExtValue(), arm);
  }
  if (cases.empty())
    return false;
  const bool keepsWeights =
      cases.size() == selector.cases().size() && &narrow.type() != &BoolType();
  const Odds odds = StatedOdds(node);
  node.SetPredicate(narrow, {selector.NumArms(), std::move(cases), selector.default_arm()});
  if (!keepsWeights && MetadataOf<BranchWeights>(node.annotations))
    StateOdds(node, odds);
  return true;
}

bool IsNeverTaken(const Region &arm) {
  const auto isIdle = [](Node &node) {
    return Is<UnreachableOperation>(&node) || node.ninputs() == 0;
  };
  return DoesNotReturn(arm) && std::ranges::all_of(arm.nodes(), isIdle);
}

/// A helper predicate may lead to `unreachable` after a call that does not return. That stays.
bool DropUnreachableArm(GammaNode &gamma) {
  if (gamma.arms().size() != 2 || &gamma.predicate().type() != &BoolType())
    return false;
  const auto dead = std::ranges::find_if(gamma.arms(), IsNeverTaken);
  if (dead == gamma.arms().end())
    return false;
  ReplaceNode(gamma, Dissolve(gamma.arm(1 - dead->index())));
  return true;
}

/// Whether the node would fold if its first operand were the value.
bool FoldsOn(const Node &node, Output &value) {
  const Node *origin = TraceOrigin(value).node();
  if (As<ZeroOperation>(origin))
    return true;
  if (As<ExtractValueOperation>(&node))
    return As<InsertValueOperation>(origin) || As<ConstantAggregateOperation>(origin);
  // A `bool` is stored as a byte.
  const auto *cast = As<CastOperation>(origin);
  if (cast && cast->kind() == CastKind::ZExt && &origin->operand(0).type() == &BoolType())
    return &node.output(0).type() == &BoolType();
  constexpr size_t MaxSelects = 2;
  return IsChoiceOfConstants(value, As<CompareOperation>(&node) ? MaxSelects : 0);
}

/// Whether the node, on the output, would fold in some arm, and be left in at most one. With
/// `mayStay`, the output may have other users.
bool MostlyFolds(const Node &node, const Output &exit, bool mayStay, size_t &numLeft,
                 size_t depth = 0) {
  constexpr size_t MaxDepth = 6;
  constexpr size_t MaxArms = 64;
  const GammaNode *gamma = As<GammaNode>(exit.node());
  if (!gamma || (!mayStay && !exit.OnlyUser()) || depth > MaxDepth ||
      gamma->arms().size() > MaxArms)
    return false;
  bool folds = false;
  for (const Region &arm : gamma->arms()) {
    Output &result = arm.result(exit.index()).origin();
    if (IsPoison(result))
      continue;
    size_t numBelow = 0;
    if (FoldsOn(node, result) || MostlyFolds(node, result, mayStay, numBelow, depth + 1)) {
      folds = true;
      numLeft += numBelow;
    } else {
      ++numLeft;
    }
  }
  return folds && numLeft <= 1;
}

/// Where the node's first operand comes from, as far as it is routed for nothing else.
Output &OwnOriginOf(const Node &node) {
  Output *value = &node.operand(0);
  while (value->OnlyUser() && OuterValueOf(*value))
    value = OuterValueOf(*value);
  return *value;
}

/// Whether the value is a gamma's predicate, directly or as the result of the arms around it.
bool DecidesBranch(const Output &value) {
  const Input *user = value.OnlyUser();
  while (user && !user->node() && Is<GammaNode>(user->region().owner()))
    user = user->region().owner()->output(user->index()).OnlyUser();
  return user && user->index() == 0 && Is<GammaNode>(user->node());
}

/// `op (gamma c1 x) c2  =>  gamma (op c1 c2) (op x c2)`. A later branch on the result then has a
/// constant predicate on the first arm's way, and the back end jumps straight to its target.
Output *MoveIntoArms(const rvsdg::SimpleOperation &operation, SimpleNode &node) {
  // A struct has a user for each field, and goes once they have all moved.
  const bool extracts = Is<ExtractValueOperation>(operation);
  Output &exit = extracts ? TraceOrigin(node.operand(0)) : OwnOriginOf(node);
  if (!Is<GammaNode>(exit.node()) || (node.ninputs() > 1 && !ConstantOperationOf(node.operand(1))))
    return nullptr;
  const bool decides =
      Is<CompareOperation>(operation) && &exit == &node.operand(0) && DecidesBranch(node.output(0));
  if (size_t numLeft = 0; !MostlyFolds(node, exit, extracts || decides, numLeft))
    return nullptr;
  GammaNode &gamma = *As<GammaNode>(exit.node());
  Outputs results;
  for (Region &arm : gamma.arms()) {
    Outputs operands{&arm.result(exit.index()).origin()};
    if (node.ninputs() > 1)
      operands.push_back(&RouteTo(arm, node.operand(1)));
    SimpleNode &copy = SimpleNode::Create(arm, operation, operands);
    copy.annotations = node.annotations;
    results.push_back(&copy.output(0));
  }
  return &RouteTo(node.region(), gamma.AddExit(results));
}

Output *MoveNegationIntoArms(const BinaryOperation &operation, SimpleNode &node) {
  return &node.output(0).type() == &BoolType() ? MoveIntoArms(operation, node) : nullptr;
}

/// The gamma that the state comes from, if it also chooses a predicate.
GammaNode *ChooserOf(const Output &state) {
  constexpr size_t MaxOutputs = 32;
  GammaNode *gamma = As<GammaNode>(state.node());
  return gamma && gamma->noutputs() <= MaxOutputs &&
                 std::ranges::any_of(gamma->outputs(),
                                     [](const Output &exit) {
                                       return exit.HasUsers() &&
                                              (Is<rvsdg::ControlType>(exit.type()) ||
                                               DecidesBranch(exit));
                                     })
             ? gamma
             : nullptr;
}

/// Takes one from the budget for each way on which the state comes through such gammas.
bool HasFewWays(const Output &state, size_t &budget) {
  const GammaNode *gamma = ChooserOf(state);
  if (!gamma)
    return budget-- > 0;
  return gamma->arms().size() <= budget &&
         std::ranges::all_of(gamma->arms(), [&](const Region &arm) {
           return HasFewWays(arm.result(state.index()).origin(), budget);
         });
}

/// Clang leaves a scope through one block, which ends the lives of its objects and then dispatches.
/// With the markers out of that block, each way into it can jump straight to its own target.
bool MoveMarkerIntoArms(Node &marker) {
  constexpr size_t MaxCopies = 8;
  const LifetimeOperation &operation = *As<LifetimeOperation>(&marker);
  if (operation.event() != LifetimeOperation::Event::End || operation.NumMemoryStates() != 1)
    return false;
  Output &state = MemoryStateInputs(marker)[0].origin();
  GammaNode *gamma = state.OnlyUser() ? ChooserOf(state) : nullptr;
  Output &address = TraceOrigin(LifetimeOperation::AddressInput(marker).origin());
  if (size_t budget = MaxCopies;
      !gamma || !Is<AllocaOperation>(address.node()) || !HasFewWays(state, budget))
    return false;
  for (Region &arm : gamma->arms()) {
    Input &result = arm.result(state.index());
    if (DoesNotReturn(arm) || IsPoison(result.origin()))
      continue;
    SimpleNode &copy =
        SimpleNode::Create(arm, operation, {&RouteTo(arm, address), &result.origin()});
    copy.annotations = marker.annotations;
    result.SetOrigin(copy.output(0));
  }
  ReplaceNode(marker, Outputs{&state});
  return true;
}

/// Gives a gamma on `value`, or on a comparison of it with a constant, weights for that
/// expectation.
void WeighBranches(const Output &value, const APInt &expected) {
  // The odds that LLVM's code generator is tuned to.
  constexpr uint32_t Likely = 2000;
  Module &module = ModuleOf(value.region());
  for (const Input &user : value.users()) {
    Node *node = user.node();
    const auto *compare = As<CompareOperation>(node);
    const APInt *bound =
        compare && user.index() == 0 ? IntegerValueOf(CompareOperation::Right(*node)) : nullptr;
    if (bound && expected.getBitWidth() > 1)
      WeighBranches(node->output(0), APInt(1, Holds(compare->relation(), expected, *bound)));
    GammaNode *gamma = user.index() == 0 ? As<GammaNode>(node) : nullptr;
    if (!gamma || expected.getBitWidth() != 1 || gamma->selector().cases().size() != 2)
      continue;
    const bool isFirstLikely = expected == gamma->selector().cases()[0].first;
    SetMetadata(gamma->annotations, module,
                BranchWeights{{isFirstLikely ? Likely : 1, isFirstLikely ? 1 : Likely}, true});
  }
}

Output *LowerExpectation(const CallOperation &call, SimpleNode &node) {
  if (!call.IsPure() || !Calls(&node, Builtin::Expect))
    return nullptr;
  const auto arguments = CallOperation::Arguments(node);
  if (const APInt *expected = IntegerValueOf(arguments[1].origin());
      expected && Is<Module>(node.region().graph()))
    WeighBranches(node.output(0), *expected);
  return &arguments[0].origin();
}

} // namespace

void AddBranchRules(RuleSet &rules) {
  rules.AddInPlace<rvsdg::GammaOperation>("gamma-on-not", "a gamma on a negation swaps its cases",
                                          BranchOnOperandOfNot<GammaNode>);
  rules.AddInPlace<rvsdg::ThetaOperation>("theta-on-not", "a theta on a negation swaps its cases",
                                          BranchOnOperandOfNot<rvsdg::ThetaNode>);
  rules.AddInPlace<rvsdg::GammaOperation>("gamma-on-extension",
                                          "a gamma on an extension is one on its operand",
                                          BranchOnOperandOfExtension<GammaNode>);
  rules.AddInPlace<rvsdg::ThetaOperation>("theta-on-extension",
                                          "a theta on an extension is one on its operand",
                                          BranchOnOperandOfExtension<rvsdg::ThetaNode>);
  rules.AddInPlace<rvsdg::GammaOperation>("gamma-unreachable-arm",
                                          "an arm that is nothing but unreachable is not taken",
                                          DropUnreachableArm);
  rules.Add<CompareOperation>("compare-into-arms",
                              "a comparison of a choice of constants moves into the arms",
                              MoveIntoArms);
  rules.Add<CastOperation>("cast-into-arms", "a cast of a choice of constants moves into the arms",
                           MoveIntoArms);
  rules.Add<ExtractValueOperation>("extractvalue-into-arms",
                                   "a field of a struct that arms put together is taken there",
                                   MoveIntoArms);
  rules.Add<BinaryOperation>("not-into-arms",
                             "a negation of a choice of constants moves into the arms",
                             MoveNegationIntoArms, static_cast<uint32_t>(BinaryKind::Xor));
  rules.AddInPlace<LifetimeOperation>(
      "lifetime-into-arms", "an object's end does not stand between a choice and its branch",
      MoveMarkerIntoArms);
  rules.Add<CallOperation>("expect", "llvm.expect becomes branch weights", LowerExpectation);
}

} // namespace jlm::llvm
