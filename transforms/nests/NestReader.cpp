// Makes the description of a nest: first its structure, then its counts, then its addresses.

#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/analysis/memory/Footprint.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/nests/Nest.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;
using Reading = ScalarEvolution::Reading;

/// Accesses are compared in pairs, and expressions are followed by recursion.
constexpr size_t MaxAccesses = 128;
constexpr size_t MaxNodes = 2000;

constexpr std::string_view HasEffect = "it has a call or another effect";

/// Takes the nodes in and below the region off the budget, and says whether it sufficed.
bool FitsWithin(const Region &region, size_t &budget) {
  return std::ranges::all_of(region.nodes(), [&](Node &node) {
    const auto *structural = As<rvsdg::StructuralNode>(&node);
    const auto fits = [&](const Region &inner) { return FitsWithin(inner, budget); };
    return budget-- > 0 && (!structural || std::ranges::all_of(structural->subregions(), fits));
  });
}

bool HasNoEffect(SimpleNode &node) {
  return node.operation().IsPure() || Is<IOBarrierOperation>(&node) || CombinesStates(&node) ||
         Calls(&node, Builtin::Assume);
}

bool SetsOnlyErrno(Node &node) {
  const auto *call = As<CallOperation>(&node);
  return call && !call->IsPure() && !call->site().effects.isObservable && !call->landing_pad() &&
         InfoOf(&node).otherMemory == OtherMemory::Errno && Footprint::Of(node).parts.empty();
}

bool MayBeErrno(const NestAccess &access) {
  const Type &type = AccessedType(*access.node);
  const auto *integer = As<IntegerType>(type);
  return !Is<FloatType>(type) && !Is<PointerType>(type) && !(integer && integer->bits() > 32);
}

} // namespace

class NestReader {
public:
  NestReader(Nest &nest, std::string_view &whyNot)
      : nest_(nest), evolution_(nest), whyNot_(whyNot) {}

  bool Read() {
    const DataLayout &layout = LayoutOf(nest_.region());
    if (layout.PointerBits(0) != 64 || layout.IndexBits(0) != 64)
      return Refuse("addresses are not 64 bits wide");
    size_t budget = MaxNodes;
    for (ThetaNode *root : nest_.roots()) {
      if (!FitsWithin(root->body(), budget))
        return Refuse("it is too large");
      if (!AddLoop(*root, std::nullopt))
        return false;
    }
    if (!nest_.mathCalls_.empty() && std::ranges::any_of(nest_.accesses_, MayBeErrno))
      return Refuse(HasEffect);
    if (!ReadCounts() ||
        !std::ranges::all_of(nest_.guards(), [&](auto *a) { return ReadGuard(*a); }))
      return false;
    ReadAddresses();
    ReadInductions();
    return !nest_.assumptions_.IsRefuted() || Refuse("an inner loop does not always run");
  }

private:
  bool Refuse(std::string_view reason) {
    whyNot_ = reason;
    return false;
  }

  bool AddLoop(ThetaNode &theta, std::optional<LoopId> parent) {
    const LoopId id = nest_.loops_.size();
    NestLoop loop{&theta, {}};
    if (parent) {
      loop.path = nest_.loops_[*parent].path;
      nest_.loops_[*parent].isInnermost = false;
    }
    loop.path.push_back(id);
    if (id == MaxLoopsInScope || loop.path.size() > MaxNestDepth)
      return Refuse("it has too many loops");
    nest_.loops_.push_back(std::move(loop));
    return AddContents(theta.body(), id, false);
  }

  bool AddContents(const Region &region, LoopId loop, bool isConditional) {
    return std::ranges::all_of(TopDown(region), [&](Node *node) {
      if (auto *theta = As<ThetaNode>(node))
        return AddLoop(*theta, loop);
      if (const auto *gamma = As<GammaNode>(node))
        return AddGamma(*gamma, loop, isConditional);
      return AddSimple(*As<SimpleNode>(node), loop, isConditional);
    });
  }

  bool AddGamma(const GammaNode &gamma, LoopId loop, bool isConditional) {
    Region &deepest = *std::ranges::max_element(gamma.arms(), {}, rvsdg::LoopDepthIn);
    if (LoopDepthIn(deepest) == 0)
      return std::ranges::all_of(gamma.arms(),
                                 [&](const Region &arm) { return AddContents(arm, loop, true); });
    nest_.guards_.push_back(&deepest);
    return AddContents(deepest, loop, isConditional);
  }

  bool AddSimple(SimpleNode &node, LoopId loop, bool isConditional) {
    const bool isStore = Is<StoreNonVolatileOperation>(&node);
    if (Is<MayNotEndOperation>(&node))
      return CountedLoop::Ends(*nest_.loops_[loop].theta) || Refuse("a loop may not end");
    if (SetsOnlyErrno(node)) {
      nest_.mathCalls_.push_back(&node);
      return true;
    }
    if (!isStore && !Is<LoadNonVolatileOperation>(&node))
      return HasNoEffect(node) || Refuse(HasEffect);
    const auto size = LocationOf(node).size;
    if (!size || *size == 0)
      return Refuse("an access has no fixed size");
    nest_.accesses_.push_back({{}, &node, loop, *size, isStore, isConditional});
    if (isStore)
      nest_.stores_.push_back(&node);
    return nest_.accesses_.size() <= MaxAccesses || Refuse("it has too many accesses");
  }

  bool ReadCounts() {
    for (LoopId id = 0; id < nest_.loops_.size(); ++id) {
      NestLoop &loop = nest_.loops_[id];
      // From the count that says the most and rests on the least.
      if (!TakeCount(loop, SolveExitTest(id, false)) && !TakeCount(loop, OpaqueCount(*loop.theta)))
        TakeCount(loop, SolveExitTest(id, true));
      if (loop.path.size() == 1)
        continue;
      if (!loop.repeats)
        return Refuse("the trip count of an inner loop is not affine, or is 0 in some iterations");
      nest_.assumptions_.Add(loop.assumptions);
    }
    return true;
  }

  /// The count may be used to bound the very counter that it comes from: if the exit test is what
  /// it seems up to the iteration in which it seems to fail, then it fails there.
  bool TakeCount(NestLoop &loop, const Form &repeats) const {
    if (!repeats.IsKnown())
      return false;
    loop.repeats = repeats.value;
    Assumptions assumptions;
    nest_.RequireNonNegative(repeats.value, assumptions);
    nest_.Require(repeats, assumptions);
    if (assumptions.IsRefuted())
      loop.repeats.reset();
    else
      loop.assumptions = std::move(assumptions);
    return loop.repeats.has_value();
  }

  /// What is not negative exactly when a comparison of order holds.
  Form SlackOf(const Comparison &test) {
    const unsigned outcomes = OutcomesOf(test.relation);
    const Reading reading = IsSigned(test.relation) ? Reading::Signed : Reading::Unsigned;
    const Form left = evolution_.Of(*test.left, reading);
    const Form excess = left - evolution_.Of(*test.right, reading);
    return (outcomes & outcome::Greater ? excess : Form{} - excess) -
           Form{outcomes & outcome::Equal ? 0 : 1};
  }

  std::optional<Comparison> TestOf(const Input &predicate, const rvsdg::Selector &selector,
                                   size_t arm) const {
    const auto test = ComparisonFor(nest_.Trace(predicate.origin()), selector, arm);
    return test && (test->relation == Relation::Ne || IsIntegerOrder(test->relation))
               ? test
               : std::nullopt;
  }

  /// The first iteration in which the loop's test fails. As a last resort, that may be a quotient,
  /// or follow from the order of addresses.
  Form SolveExitTest(LoopId id, bool isLastResort) {
    const ThetaNode &theta = *nest_.loops_[id].theta;
    const auto test = TestOf(theta.predicate(), theta.selector(), ThetaNode::Repeat);
    if (!test)
      return Form::Unknown();
    if (test->relation == Relation::Ne)
      return SolveEquality(*test, id);
    if (Is<PointerType>(test->left->type()) && !isLastResort)
      return Form::Unknown();
    Form repeats = SlackOf(*test);
    const Polynomial fall = -repeats.value.CoefficientOf(IterationOf(id));
    if (fall.Leading().coefficient <= 0)
      return Form::Unknown();
    const Polynomial room = repeats.value.With(IterationOf(id), 0) + fall;
    if (const auto step = fall.AsConstant()) {
      const Polynomial varying = room - room.ConstantTerm();
      if (const Polynomial whole = varying.Quotient(fall); whole * fall == varying) {
        repeats.value = whole + ::llvm::divideFloorSigned(room.ConstantTerm(), *step);
        return repeats;
      }
    }
    if (!isLastResort || !IsInvariant(room))
      return Form::Unknown();
    repeats.value = nest_.Name({nullptr, InvariantSymbol::Kind::Quotient, room, fall});
    repeats.nonNegative.insert(repeats.nonNegative.end(), {room, fall - 1});
    repeats.small.insert(repeats.small.end(), {room, fall});
    return repeats;
  }

  bool IsInvariant(const Polynomial &value) const { return nest_.AtStart(value) == value; }

  Form SolveEquality(const Comparison &test, LoopId id) {
    const Form left = evolution_.Of(*test.left);
    const Form right = evolution_.Of(*test.right);
    Form distance = right - left;
    const int64_t fall = -distance.value.CoefficientOf(IterationOf(id)).AsConstant().value_or(0);
    if (fall == 0 || left.base != right.base)
      return Form::Unknown();
    const Polynomial first = distance.value.With(IterationOf(id), 0);
    distance.value = first.Quotient(fall);
    if (distance.value * fall != first)
      return Form::Unknown();
    // The two must not meet earlier, modulo their size.
    const auto *type = As<IntegerType>(test.left->type());
    if (type && type->bits() < 64)
      distance.nonNegative.push_back(static_cast<int64_t>(::llvm::maxUIntN(type->bits())) -
                                     distance.value * std::abs(fall));
    else
      distance.small.push_back(first);
    return distance;
  }

  Form OpaqueCount(const ThetaNode &theta) {
    const auto loop = CountedLoop::Of(theta);
    if (!loop || !loop->HasKnownCount() || loop->CounterBits() > 64 ||
        !nest_.IsInvariant(loop->counter().start()))
      return Form::Unknown();
    const Comparison test =
        ComparisonFor(theta.predicate().origin(), theta.selector(), ThetaNode::Repeat).value();
    if (!nest_.IsInvariant(*test.left) && !nest_.IsInvariant(*test.right))
      return Form::Unknown();
    return {nest_.Name({&loop->counter().value.pre, InvariantSymbol::Kind::Repeats})};
  }

  /// A guard that differs between iterations must be the one that asks if a loop runs at all.
  bool ReadGuard(const Region &arm) {
    const GammaNode &gamma = *As<GammaNode>(arm.owner());
    if (nest_.IsInvariant(gamma.predicate().origin()) && Is<IntegerType>(gamma.predicate().type()))
      return true;
    auto test = TestOf(gamma.predicate(), gamma.selector(), arm.index());
    // An unsigned `x > 0` has this normal form, and either order would do.
    const bool isUnequal = test && test->relation == Relation::Ne;
    if (isUnequal)
      test->relation = Relation::Ugt;
    Form slack = test ? SlackOf(*test) : Form::Unknown();
    if (IsInvariant(slack.value)) {
      if (isUnequal && slack.value.Leading().coefficient < 0)
        slack = SlackOf({Relation::Ult, test->left, test->right});
      slack.nonNegative.push_back(slack.value);
      nest_.Require(slack, nest_.assumptions_);
      return true;
    }
    const auto isCounted = [&](const NestLoop &loop) {
      return &loop.theta->region() == &arm && loop.repeats == slack.value;
    };
    nest_.Require(slack, nest_.assumptions_);
    return std::ranges::any_of(nest_.loops_, isCounted) ||
           Refuse("an inner loop runs only in some iterations");
  }

  std::optional<AffineValue> Affine(Output &value) {
    const Form form = evolution_.Of(value);
    AffineValue affine{form.base, form.value};
    nest_.Require(form, affine.assumptions);
    return form.IsKnown() && !affine.assumptions.IsRefuted() ? std::optional(affine) : std::nullopt;
  }

  void ReadAddresses() {
    for (NestAccess &access : nest_.accesses_) {
      static_cast<AffineValue &>(access) = Affine(access.node->operand(0)).value_or(AffineValue{});
      nest_.assumptions_.Add(access.assumptions);
    }
  }

  void ReadInductions() {
    for (const NestLoop &loop : nest_.loops_) {
      for (size_t i = 0; i < loop.theta->NumLoopValues(); ++i) {
        const rvsdg::LoopValue value = loop.theta->loop_value(i);
        const auto current = value.IsInvariant() ? std::nullopt : Affine(value.pre);
        auto last = current ? Affine(value.output) : std::nullopt;
        if (!last)
          continue;
        last->assumptions.Add(loop.assumptions);
        nest_.inductions_[&value.pre] = *current;
        nest_.inductions_[&value.output] = *last;
      }
    }
  }

  Nest &nest_;
  ScalarEvolution evolution_;
  std::string_view &whyNot_;
};

std::optional<Nest> Nest::Of(ThetaNode &root, std::string_view &whyNot) {
  std::optional<Nest> nest = Of(std::vector{&root}, whyNot);
  if (!nest || nest->mathCalls_.empty())
    return nest;
  whyNot = HasEffect;
  return std::nullopt;
}

std::optional<Nest> Nest::Of(std::vector<ThetaNode *> roots, std::string_view &whyNot) {
  Nest nest;
  nest.roots_ = std::move(roots);
  return NestReader(nest, whyNot).Read() ? std::optional(std::move(nest)) : std::nullopt;
}

} // namespace jlm::transforms
