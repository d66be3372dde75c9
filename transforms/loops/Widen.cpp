#include "transforms/loops/Widen.hpp"

#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/analysis/values/LoopCounter.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Preheader.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

constexpr uint32_t WideBits = 64;
/// Enough for `a[(i + 1) * n + j + 1]`.
constexpr size_t MaxOperations = 4;
/// A loop with more has no registers for them anyway.
constexpr size_t MaxCounters = 32;

std::vector<Input *> UsersOf(const Output &value) {
  std::vector<Input *> users;
  AllUsers(value, [&](Input &user) {
    if (Is<SimpleNode>(user.node()))
      users.push_back(&user);
    return true;
  });
  return users;
}

/// Widens with one kind of extension.
class Widener {
public:
  Widener(ThetaNode &theta, CastKind kind)
      : theta_(theta), preheader_(theta), kind_(kind),
        noWrap_(kind == CastKind::SExt ? flag::NoSignedWrap : flag::NoUnsignedWrap) {}

  bool Suits(const LoopCounter &counter) const {
    return (IsExtended(counter.value.pre, 0) || IsExtended(counter.next, 0)) && NeverWraps(counter);
  }

  void Widen(const LoopCounter &counter) {
    const RepeatPath path(theta_);
    const rvsdg::LoopValue wide = theta_.AddLoopValue(Extended(counter.start()));
    wide.pre.SetName(counter.value.pre.name());
    Output *next = nullptr;
    Output *narrowed = nullptr;
    {
      const rvsdg::InsertBefore beforeStep(*counter.next.node());
      Region &region = counter.next.region();
      Output &step = IntegerConstantOperation::Create(region, counter.step.sext(WideBits));
      next = &BinaryOperation::Create(BinaryKind::Add, RouteTo(region, wide.pre), step, noWrap_);
      wide.post.SetOrigin(path.CarryOut(*next));
      const rvsdg::InsertBefore atStart(*theta_.body().first_node());
      narrowed = &CastOperation::Create(CastKind::Trunc, wide.pre, counter.next.type(), noWrap_);
    }
    UseWideValue(counter.next, *next, 0);
    UseWideValue(counter.value.pre, wide.pre, 0);
    counter.value.pre.ReplaceWith(*narrowed);
  }

private:
  bool NeverWraps(const LoopCounter &counter) const {
    const bool isSigned = kind_ == CastKind::SExt;
    if (counter.NeverWraps(isSigned))
      return true;
    if (counter.step.isNegative())
      return false;
    const IntegerFacts facts = IntegerFacts::Of(counter.value.pre);
    bool wraps = false;
    std::ignore = isSigned ? facts.SignedMax().sadd_ov(counter.step, wraps)
                           : facts.UnsignedMax().uadd_ov(counter.step, wraps);
    return !wraps;
  }

  bool IsExtension(const Node &node) const {
    const auto *cast = As<CastOperation>(&node);
    const bool isEither =
        cast && cast->kind() == CastKind::ZExt && (node.annotations.flags & flag::NonNegative);
    return cast && (cast->kind() == kind_ || isEither) &&
           *cast->result(0) == *IntegerType::Create(WideBits);
  }

  /// For a user with two operands: the other one, if it is invariant.
  Output *InvariantPartner(const Input &user) const {
    return preheader_.Outside(user.node()->operand(1 - user.index()));
  }

  /// Whether extending the user's result is the same as extending its operands.
  bool CommutesWithExtension(const Input &user) const {
    using enum BinaryKind;
    const auto *binary = As<BinaryOperation>(user.node());
    if (!binary || !(user.node()->annotations.flags & noWrap_) || !InvariantPartner(user))
      return false;
    const BinaryKind kind = binary->kind();
    return kind == Add || kind == Sub || kind == Mul || (kind == Shl && user.index() == 0);
  }

  bool LeadsToExtension(const Input &user, size_t depth) const {
    return depth < MaxOperations && CommutesWithExtension(user) &&
           IsExtended(user.node()->output(0), depth + 1);
  }

  bool IsExtended(const Output &value, size_t depth) const {
    return std::ranges::any_of(UsersOf(value), [&](const Input *user) {
      return IsExtension(*user->node()) || LeadsToExtension(*user, depth);
    });
  }

  Output &Extended(Output &outside) const {
    return CastOperation::Create(kind_, RouteTo(theta_.region(), outside),
                                 *IntegerType::Create(WideBits));
  }

  /// Makes the user's operation, on wide operands.
  Output &MakeWide(const Input &user, Output &wide) const {
    Node &node = *user.node();
    Output *left = &RouteTo(node.region(), wide);
    Output *invariant = InvariantPartner(user);
    Output *right = invariant ? &RouteTo(node.region(), Extended(*invariant)) : nullptr;
    const rvsdg::InsertBefore position(node);
    if (!right)
      right = &CastOperation::Create(kind_, node.operand(1 - user.index()), wide.type());
    if (user.index() == 1)
      std::swap(left, right);
    const auto *compare = As<CompareOperation>(&node);
    Output &result = compare ? CompareOperation::Create(compare->relation(), *left, *right)
                             : BinaryOperation::Create(As<BinaryOperation>(&node)->kind(), *left,
                                                       *right, noWrap_);
    result.node()->annotations.location = node.annotations.location;
    return result;
  }

  void UseWideValue(const Output &narrow, Output &wide, size_t depth) const {
    for (const Input *user : UsersOf(narrow)) {
      Node &node = *user->node();
      const auto *compare = As<CompareOperation>(&node);
      if (IsExtension(node))
        ReplaceNode(node, Outputs{&RouteTo(node.region(), wide)});
      else if (LeadsToExtension(*user, depth))
        UseWideValue(node.output(0), MakeWide(*user, wide), depth + 1);
      else if (compare && !node.IsRemoved() &&
               (kind_ == CastKind::SExt || !IsSigned(compare->relation())))
        ReplaceNode(node, Outputs{&MakeWide(*user, wide)});
    }
  }

  ThetaNode &theta_;
  Preheader preheader_;
  CastKind kind_;
  Flags noWrap_;
};

void TryWiden(ThetaNode &theta, const LoopCounter &counter, Counter &changes) {
  for (const CastKind kind : {CastKind::SExt, CastKind::ZExt}) {
    if (Widener widener(theta, kind); widener.Suits(counter) && changes.TryChange())
      return widener.Widen(counter);
  }
}

} // namespace

void WidenCounters(PassContext &context) {
  if (context.module.layout().IndexBits(0) != WideBits)
    return;
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    size_t numCounters = 0;
    for (size_t i = 0; theta && i < theta->NumLoopValues(); ++i) {
      if (const auto counter = LoopCounter::Of(*theta, i);
          counter && counter->step.getBitWidth() < WideBits && ++numCounters <= MaxCounters)
        TryWiden(*theta, *counter, context.changes);
    }
  });
}

} // namespace jlm::transforms
