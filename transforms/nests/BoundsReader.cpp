#include "transforms/nests/BoundsReader.hpp"

#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;
using Reading = ScalarEvolution::Reading;
using Forms = std::vector<Form>;

/// Enough for `(long)min(min(a, b), c) - 1`.
constexpr size_t MaxDepthOfExtremum = 4;

bool AreKnown(const Forms &forms) {
  return std::ranges::all_of(forms, &Form::IsKnown);
}

} // namespace

class BoundsReader {
public:
  BoundsReader(Nest &nest, ScalarEvolution &evolution) : nest_(nest), evolution_(evolution) {}

  std::optional<std::string_view> Read() {
    auto guard = nest_.guards().begin();
    for (LoopId id = 0; id < nest_.loops_.size(); ++id) {
      NestLoop &loop = nest_.loops_[id];
      for (; guard != nest_.guards().end() && IsInGuard(*loop.theta, **guard); ++guard)
        TakeAsCondition(**guard);
      loop.isWhole = !IsSkipped(*loop.theta);
      const Constraints floors = ReadStart(id);
      const auto test = TestOf(loop.theta->predicate(), loop.theta->selector(), ThetaNode::Repeat);
      // From the count that says the most and rests on the least.
      if (!TakeCount(loop, floors, SolveExitTest(test, id, false)) &&
          !(floors.size() == 1 && TakeCount(loop, floors, {OpaqueCount(*loop.theta)})))
        TakeCount(loop, floors, SolveExitTest(test, id, true));
      for (const Region *arm : ::llvm::reverse(nest_.repeatArms_)) {
        if (!loop.repeats && TakeCountOfExit(*arm))
          nest_.countedArm_ = arm;
      }
      if (loop.depth() == 0)
        continue;
      if (!loop.repeats)
        return "the trip count of an inner loop is not affine, or is 0 in some iterations";
      nest_.assumptions_.Add(loop.assumptions);
    }
    const auto isRead = [&](const Region *arm) {
      return nest_.limits_.contains(arm) || TakeAsAssumption(*arm);
    };
    if (!std::ranges::all_of(nest_.guards(), isRead))
      return "an inner loop runs only in some iterations";
    return std::nullopt;
  }

private:
  bool IsInvariant(const Polynomial &value) const { return nest_.AtStart(value) == value; }

  /// Whether `holds` is true of some guard's arm between the node and the loop around it.
  static bool AnyGuardAround(const Node &node, const auto &holds) {
    const Region &arm = node.region();
    return Is<GammaNode>(arm.owner()) && (holds(arm) || AnyGuardAround(*arm.owner(), holds));
  }

  static bool IsInGuard(const Node &node, const Region &guard) {
    return AnyGuardAround(node, [&](const Region &arm) { return &arm == &guard; });
  }

  bool IsSkipped(const ThetaNode &theta) const {
    return AnyGuardAround(theta,
                          [&](const Region &arm) { return !nest_.limits_.lookup(&arm).empty(); });
  }

  /// Empty unless the node gives the lesser of two values, or else the greater. A select may
  /// compare others that are as far apart, as `i > b ? i - b : 0` does.
  Outputs OperandsOfExtremum(const Node &node, Reading reading, bool isLeast) {
    const Relation order =
        WithSign(isLeast ? Relation::Slt : Relation::Sgt, reading == Reading::Signed);
    if (Calls(&node, ExtremumKeeping(order)))
      return {&node.operand(1), &node.operand(2)};
    const auto test = As<SelectOperation>(&node)
                          ? TestOf(node.input(0), rvsdg::Selector::IfElse(), 0)
                          : std::nullopt;
    if (!test || test->relation == Relation::Ne || IsSigned(test->relation) != IsSigned(order))
      return {};
    const Form compared =
        evolution_.Of(*test->left, reading) - evolution_.Of(*test->right, reading);
    const Form chosen =
        evolution_.Of(node.operand(1), reading) - evolution_.Of(node.operand(2), reading);
    const bool isAlike = OutcomesOf(test->relation) & OutcomesOf(order);
    const bool isExact = compared.nonNegative.empty() && compared.small.empty();
    return isExact && chosen.value == (isAlike ? compared.value : -compared.value)
               ? Outputs{&node.operand(1), &node.operand(2)}
               : Outputs{};
  }

  /// The forms of which the value is the least, or else the greatest. An invariant one comes first.
  Forms Alternatives(Output &value, Reading reading, bool isLeast, size_t depth = 0) {
    const Form whole = evolution_.Of(value, reading);
    Output &origin = nest_.Trace(value);
    const Node *node = origin.node();
    if (whole.IsKnown() || !nest_.isGeneral_ || !node || depth == MaxDepthOfExtremum)
      return {whole};
    const bool isSigned = reading == Reading::Signed;
    const auto of = [&](Output &operand) {
      return Alternatives(operand, reading, isLeast, depth + 1);
    };
    if (const Outputs operands = OperandsOfExtremum(*node, reading, isLeast); !operands.empty()) {
      Forms all = of(*operands[0]);
      ::llvm::append_range(all, of(*operands[1]));
      const auto invariant =
          std::ranges::find_if(all, [&](const Form &form) { return IsInvariant(form.value); });
      std::ranges::rotate(all, invariant);
      return all;
    }
    if (const auto *cast = As<CastOperation>(node);
        cast && cast->kind() == (isSigned ? CastKind::SExt : CastKind::ZExt))
      return of(node->operand(0));
    if (!AsBinary(origin, BinaryKind::Add) ||
        !(node->annotations.flags & (isSigned ? flag::NoSignedWrap : flag::NoUnsignedWrap)))
      return {whole};
    Forms sums = of(BinaryOperation::Left(*node));
    for (Form &sum : sums)
      sum = sum + evolution_.Of(BinaryOperation::Right(*node), reading);
    return sums;
  }

  /// What is all not negative exactly when a comparison of order holds.
  Forms SlacksOf(const Comparison &test) {
    const unsigned outcomes = OutcomesOf(test.relation);
    const Reading reading = IsSigned(test.relation) ? Reading::Signed : Reading::Unsigned;
    const bool isGreater = outcomes & outcome::Greater;
    const Forms lefts = Alternatives(*test.left, reading, isGreater);
    const Forms rights = Alternatives(*test.right, reading, !isGreater);
    Forms slacks;
    for (const Form &left : lefts) {
      for (const Form &right : rights)
        slacks.push_back((isGreater ? left - right : right - left) -
                         Form{outcomes & outcome::Equal ? 0 : 1});
    }
    return slacks;
  }

  std::optional<Comparison> TestOf(const Input &predicate, const rvsdg::Selector &selector,
                                   size_t arm) const {
    const auto test = ComparisonFor(nest_.Trace(predicate.origin()), selector, arm);
    return test && (test->relation == Relation::Ne || IsIntegerOrder(test->relation))
               ? test
               : std::nullopt;
  }

  /// Gives the iterations before which the loop does not start. The first is 0. There are others if
  /// its counter starts at a maximum and goes up, or at a minimum and goes down.
  Constraints ReadStart(LoopId id) {
    const ThetaNode &theta = *nest_.loops_[id].theta;
    for (size_t i = 0; nest_.isGeneral_ && i < theta.NumLoopValues(); ++i) {
      const rvsdg::LoopValue value = theta.loop_value(i);
      const auto counter = id == 0 || nest_.IsInvariant(value.input.origin())
                               ? std::nullopt
                               : LoopCounter::Of(theta, i);
      if (!counter || !Is<IntegerType>(value.pre.type()) || !counter->step.abs().isOne())
        continue;
      const int64_t step = counter->step.getSExtValue();
      const Forms starts = Alternatives(value.input.origin(), Reading::Signed, step < 0);
      if (starts.size() == 1 || !AreKnown(starts))
        continue;
      nest_.starts_[id] = {&value.pre, starts[0]};
      Constraints floors;
      for (const Form &start : starts) {
        nest_.Require(start, nest_.assumptions_);
        floors.push_back((start.value - starts[0].value) * step);
      }
      return floors;
    }
    return {0};
  }

  /// The loop ends after the least of `lasts`. The count may be used to bound the very counter that
  /// it comes from: if the exit test is what it seems up to the iteration in which it seems to
  /// fail, then it fails there.
  bool TakeCount(NestLoop &loop, const Constraints &floors, const Forms &lasts) const {
    if (!AreKnown(lasts))
      return false;
    loop.repeats = lasts[0].value;
    const Constraints around =
        nest_.isGeneral_ ? nest_.DomainOf(loop.theta->region()) : Constraints();
    Assumptions assumptions;
    for (const Form &last : lasts) {
      // A theta runs at least once.
      for (const Polynomial &floor : floors) {
        if (!Implies(around, last.value - floor))
          nest_.RequireNonNegative(last.value - floor, assumptions);
      }
      nest_.Require(last, assumptions);
    }
    if (assumptions.IsRefuted()) {
      loop.repeats.reset();
      return false;
    }
    loop.assumptions = std::move(assumptions);
    const Polynomial iteration = Polynomial::Of(IterationOf(loop.path.back()));
    Constraints limits;
    for (const Polynomial &floor : std::span(floors).subspan(1))
      limits.push_back(iteration - floor);
    for (const Form &last : std::span(lasts).subspan(1))
      limits.push_back(last.value - iteration);
    loop.isWhole = loop.isWhole && limits.empty();
    if (!limits.empty())
      nest_.limits_[&loop.theta->body()] = std::move(limits);
    return true;
  }

  /// For one of the root's several exits, by the arm that stays in the loop. That need not be left
  /// at the count, so an order may stand for `!=`.
  bool TakeCountOfExit(const Region &arm) {
    const GammaNode &gamma = *As<GammaNode>(arm.owner());
    const auto test = TestOf(gamma.predicate(), gamma.selector(), arm.index());
    const auto take = [&](Relation relation) {
      const Comparison stays{relation, test->left, test->right};
      return TakeCount(nest_.loops_[0], {0}, SolveExitTest(stays, 0, true));
    };
    return test && (take(test->relation) || (test->relation == Relation::Ne &&
                                             (take(Relation::Ult) || take(Relation::Ugt))));
  }

  /// For each bound in the loop's test, the first iteration in which it fails. As a last resort,
  /// that may be a quotient, or follow from the order of addresses.
  Forms SolveExitTest(const std::optional<Comparison> &test, LoopId id, bool isLastResort) {
    if (test && test->relation == Relation::Ne)
      return {SolveEquality(*test, id)};
    if (!test || (Is<PointerType>(test->left->type()) && !isLastResort))
      return {Form::Unknown()};
    Forms lasts = SlacksOf(*test);
    for (Form &last : lasts)
      last = FirstNegative(last, id, isLastResort);
    return lasts;
  }

  Form FirstNegative(Form slack, LoopId id, bool isLastResort) {
    const Polynomial fall = -slack.value.CoefficientOf(IterationOf(id));
    if (fall.Leading().coefficient <= 0)
      return Form::Unknown();
    const Polynomial room = slack.value.With(IterationOf(id), 0) + fall;
    if (const auto step = fall.AsConstant()) {
      const Polynomial varying = room - room.ConstantTerm();
      if (const Polynomial whole = varying.Quotient(fall); whole * fall == varying) {
        slack.value = whole + ::llvm::divideFloorSigned(room.ConstantTerm(), *step);
        return slack;
      }
    }
    if (!isLastResort || !IsInvariant(room))
      return Form::Unknown();
    slack.value = nest_.Name({nullptr, InvariantSymbol::Kind::Quotient, room, fall});
    slack.nonNegative.insert(slack.nonNegative.end(), {room, fall - 1});
    slack.small.insert(slack.small.end(), {room, fall});
    return slack;
  }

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
    if (const uint32_t bits = type ? type->bits() : nest_.address_bits(); bits < 64)
      distance.nonNegative.push_back(static_cast<int64_t>(::llvm::maxUIntN(bits)) -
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

  bool IsInvariant(const GammaNode &guard) const {
    return nest_.IsInvariant(guard.predicate().origin()) &&
           Is<IntegerType>(guard.predicate().type());
  }

  /// Whether the other arm gives what this one would if its loops ran no iteration.
  bool OnlySkips(const Region &arm) const {
    const GammaNode &gamma = *As<GammaNode>(arm.owner());
    if (gamma.arms().size() != 2)
      return false;
    const Region &other = gamma.arms()[1 - arm.index()];
    const auto isKept = [&](const Output &output) {
      Output &skipped = nest_.OriginOf(other.result(output.index()).origin());
      Output &taken = nest_.OriginOf(arm.result(output.index()).origin());
      const auto *loop = As<ThetaNode>(taken.node());
      return output.type().IsState() || IsSameValue(skipped, taken) ||
             (loop && IsInGuard(*loop, arm) &&
              IsSameValue(skipped, nest_.OriginOf(loop->operand(taken.index()))));
    };
    return std::ranges::all_of(other.nodes(), [](Node &node) { return node.ninputs() == 0; }) &&
           std::ranges::all_of(gamma.outputs(), isKept);
  }

  /// Makes a guard that differs between iterations a limit of the domain, if it can be one.
  void TakeAsCondition(const Region &arm) {
    const GammaNode &gamma = *As<GammaNode>(arm.owner());
    if (!nest_.isGeneral_ || IsInvariant(gamma) || !OnlySkips(arm))
      return;
    const auto test = TestOf(gamma.predicate(), gamma.selector(), arm.index());
    if (!test)
      return;
    const Constraints around = nest_.DomainOf(gamma.region());
    Forms slacks =
        test->relation == Relation::Ne ? Forms{SlackOfUnequal(*test, around)} : SlacksOf(*test);
    if (!AreKnown(slacks) ||
        std::ranges::all_of(slacks, [&](const Form &slack) { return IsInvariant(slack.value); }))
      return;
    Constraints &limits = nest_.limits_[&arm];
    for (const Form &slack : slacks) {
      nest_.Require(slack, nest_.assumptions_);
      if (IsInvariant(slack.value))
        nest_.RequireNonNegative(slack.value, nest_.assumptions_);
      else if (!Implies(around, slack.value))
        limits.push_back(slack.value);
    }
  }

  /// `a != b` is an order where one of them is never the less.
  Form SlackOfUnequal(const Comparison &test, const Constraints &around) {
    for (const Relation order : {Relation::Ugt, Relation::Ult}) {
      const Forms slacks = SlacksOf({order, test.left, test.right});
      if (slacks.size() == 1 && slacks[0].IsKnown() && Implies(around, slacks[0].value + 1))
        return slacks[0];
    }
    return Form::Unknown();
  }

  /// Any other guard that differs between iterations must be the one that asks if a loop runs at
  /// all. The nest then assumes that it does.
  bool TakeAsAssumption(const Region &arm) {
    const GammaNode &gamma = *As<GammaNode>(arm.owner());
    if (IsInvariant(gamma))
      return true;
    auto test = TestOf(gamma.predicate(), gamma.selector(), arm.index());
    // An unsigned `x > 0` has this normal form, and either order would do.
    const bool isUnequal = test && test->relation == Relation::Ne;
    if (isUnequal)
      test->relation = Relation::Ugt;
    const auto slackOf = [&](const Comparison &order) {
      const Forms slacks = SlacksOf(order);
      return slacks.size() == 1 ? slacks[0] : Form::Unknown();
    };
    Form slack = test ? slackOf(*test) : Form::Unknown();
    if (IsInvariant(slack.value)) {
      if (isUnequal && slack.value.Leading().coefficient < 0)
        slack = slackOf({Relation::Ult, test->left, test->right});
    } else if (std::ranges::none_of(nest_.loops_, [&](const NestLoop &loop) {
                 return &loop.theta->region() == &arm && loop.repeats == slack.value;
               })) {
      return false;
    }
    slack.nonNegative.push_back(slack.value);
    nest_.Require(slack, nest_.assumptions_);
    return true;
  }

  Nest &nest_;
  ScalarEvolution &evolution_;
};

std::optional<std::string_view> ReadBounds(Nest &nest, ScalarEvolution &evolution) {
  return BoundsReader(nest, evolution).Read();
}

} // namespace jlm::transforms
