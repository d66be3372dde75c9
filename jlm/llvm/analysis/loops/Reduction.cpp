#include "jlm/llvm/analysis/loops/Reduction.hpp"

#include "jlm/llvm/ir/Target.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"

#include <llvm/ADT/SetVector.h>

namespace jlm::llvm {
namespace {

using enum BinaryKind;
using Links = ::llvm::SmallSetVector<Output *, 8>;

/// The value that stands for the gathered terms after a user has taken it, or null.
Output *LinkAfter(const Input &user) {
  Node *node = user.node();
  if (Node *owner = user.region().owner(); !node)
    return Is<rvsdg::GammaNode>(owner) ? &owner->output(user.index()) : nullptr;
  return Is<SimpleNode>(node) && node->noutputs() == 1 ? &node->output(0) : nullptr;
}

/// Whether the user only takes the value out of the loop.
bool LeavesLoop(const Input &user, const rvsdg::ThetaNode &theta) {
  Node *owner = user.node() ? nullptr : user.region().owner();
  if (owner == &theta)
    return user.index() > 0 && !theta.loop_value(user.index() - 1).pre.HasUsers();
  return Is<rvsdg::GammaNode>(owner) &&
         std::ranges::all_of(owner->output(user.index()).users(),
                             [&](const Input &next) { return LeavesLoop(next, theta); });
}

/// Whether a select or a gamma chooses among the links, by something else.
bool ChoosesAmong(const Output &link, const Links &links) {
  const auto isLink = [&](Output &value) {
    return links.contains(&TraceOrigin(value)) || IsPoison(value);
  };
  const Node &node = *link.node();
  if (const auto *gamma = As<rvsdg::GammaNode>(&node))
    return std::ranges::all_of(gamma->arms(), [&](const Region &arm) {
      return isLink(arm.result(link.index()).origin());
    });
  return !isLink(SelectOperation::Condition(node)) && isLink(SelectOperation::IfTrue(node)) &&
         isLink(SelectOperation::IfFalse(node));
}

/// What the node applies to the one link among its operands.
std::optional<Combiner> AppliedToLink(const Node &node, const Links &links) {
  const auto isLink = [&](const Input &input) {
    return links.contains(&TraceOrigin(input.origin()));
  };
  const auto inputs = node.inputs();
  if (std::ranges::count_if(inputs, isLink) != 1)
    return std::nullopt;
  const size_t index = (*std::ranges::find_if(inputs, isLink)).index();
  return Combiner::AppliedBy(&node, index - (Is<CallOperation>(&node) ? 1 : 0));
}

} // namespace

std::optional<Combiner> Combiner::For(BinaryKind kind) {
  return InfoOf(kind).Has(trait::Associative) ? std::optional(Combiner(InfoOf(kind), kind))
                                              : std::nullopt;
}

std::optional<Combiner> Combiner::For(const OperationInfo &intrinsic) {
  return intrinsic.Has(trait::Associative | trait::Intrinsic)
             ? std::optional(Combiner(intrinsic, std::nullopt))
             : std::nullopt;
}

std::optional<Combiner> Combiner::AppliedBy(const Node *node, size_t position) {
  std::optional<Combiner> combiner;
  if (const auto *binary = As<BinaryOperation>(node)) {
    const BinaryKind kind = binary->kind();
    combiner = For(position > 0 ? kind : kind == Sub ? Add : kind == FSub ? FAdd : kind);
  } else if (const auto *call = As<CallOperation>(node); call && call->IsPure()) {
    const bool isAddend =
        position == 2 && (Calls(node, Builtin::FMulAdd) || Calls(node, Builtin::Fma));
    combiner = isAddend ? For(FAdd) : For(InfoOf(node));
  }
  const bool isForbidden =
      combiner && combiner->NeedsReassociation() && !(node->annotations.flags & flag::Reassociate);
  return isForbidden ? std::nullopt : combiner;
}

Output &Combiner::Identity(Region &region, const Type &type) const {
  using enum NeutralElement;
  const NeutralElement identity = info_->identity;
  const auto *floating = As<FloatType>(type);
  if (!floating)
    return IntegerConstantOperation::Create(region, type,
                                            identity == One       ? 1
                                            : identity == AllOnes ? -1
                                                                  : 0);
  return FloatConstantOperation::Create(
      region, type,
      identity == One ? APFloat::getOne(floating->semantics())
                      : APFloat::getZero(floating->semantics(), identity == NegativeZero));
}

Flags Combiner::KeptFlags(Flags flags) const {
  // A partial result may overflow where none of the original ones did.
  constexpr Flags OfIntegers =
      flag::NoSignedWrap | flag::NoUnsignedWrap | flag::Disjoint | flag::NonNegative;
  return flags & ~(NeedsReassociation() ? flag::NoNaNs | flag::NoInfinities : OfIntegers);
}

Output &Combiner::Reduce(Output &vector, Handle location) const {
  const Type &type = As<VectorType>(vector.type())->element();
  Outputs arguments{&vector};
  if (NeedsReassociation())
    arguments.insert(arguments.begin(), &Identity(vector.region(), type));
  Output &result = CreateIntrinsic(*FindBuiltin(info_->reduction), arguments, &type);
  result.node()->annotations = {.location = location,
                                .flags = NeedsReassociation() ? flag::Reassociate : 0};
  return result;
}

double Combiner::ReductionCost(const Target &target, const VectorType &type) const {
  Types arguments{type.shared()};
  if (NeedsReassociation())
    arguments.insert(arguments.begin(), type.element().shared());
  return target.IntrinsicCost(*FindBuiltin(info_->reduction), type.element(), arguments);
}

std::optional<Reduction> Reduction::Of(const rvsdg::ThetaNode &theta, size_t index) {
  const rvsdg::LoopValue value = theta.loop_value(index);
  if (value.IsInvariant() || value.pre.type().IsState())
    return std::nullopt;
  Links links;
  links.insert(&value.pre);
  const auto follow = [&](const Input &user) {
    if (&user == &value.post || LeavesLoop(user, theta))
      return true;
    Output *next = LinkAfter(user);
    if (next)
      links.insert(next);
    return next != nullptr;
  };
  // NOLINTNEXTLINE(modernize-loop-convert): a visit adds links.
  for (size_t i = 0; i < links.size(); ++i) {
    if (!AllUsers(*links[i], follow))
      return std::nullopt;
  }

  std::optional<Combiner> combiner;
  std::vector<Node *> steps;
  for (const Output *link : ::llvm::drop_begin(links)) {
    Node *node = link->node();
    if (Is<SelectOperation>(node) || Is<rvsdg::GammaNode>(node)) {
      if (!ChoosesAmong(*link, links))
        return std::nullopt;
      continue;
    }
    const auto own = AppliedToLink(*node, links);
    if (!own || (combiner && combiner != own))
      return std::nullopt;
    combiner = own;
    steps.push_back(node);
  }
  if (!combiner || !links.contains(&value.post.origin()))
    return std::nullopt;
  return Reduction{*combiner, std::move(steps)};
}

} // namespace jlm::llvm
