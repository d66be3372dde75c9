#include "transforms/values/Idioms.hpp"

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/values/Bytes.hpp"

namespace jlm::transforms {
namespace {

/// An intrinsic, by its name without the type, and its operands.
struct Idiom {
  std::string name;
  Outputs operands;
};

bool IsNegationOf(Output &negation, Output &value) {
  const Node *node = AsBinary(negation, BinaryKind::Sub);
  const APInt *left = node ? IntegerValueOf(BinaryOperation::Left(*node)) : nullptr;
  return left && left->isZero() && IsSameValue(BinaryOperation::Right(*node), value);
}

std::optional<Idiom> MatchSelect(const Node &select) {
  const Node *test = SelectOperation::Condition(select).node();
  const auto *compare = As<CompareOperation>(test);
  if (!compare || compare->relation() <= Relation::Ne)
    return std::nullopt;
  Output &left = CompareOperation::Left(*test);
  Output &right = CompareOperation::Right(*test);
  Output *ifLess = &SelectOperation::IfTrue(select);
  Output *ifGreater = &SelectOperation::IfFalse(select);
  if (OutcomesOf(compare->relation()) & outcome::Greater)
    std::swap(ifLess, ifGreater);

  const std::string sign = compare->relation() >= Relation::Sgt ? "s" : "u";
  if (IsSameValue(*ifLess, left) && IsSameValue(*ifGreater, right))
    return Idiom{sign + "min", {&left, &right}};
  if (IsSameValue(*ifLess, right) && IsSameValue(*ifGreater, left))
    return Idiom{sign + "max", {&left, &right}};
  const APInt *bound = IntegerValueOf(right);
  if (sign == "s" && bound && bound->isZero() && IsSameValue(*ifGreater, left) &&
      IsNegationOf(*ifLess, left))
    return Idiom{"abs", {&left, &IntegerConstantOperation::Create(select.region(), BoolType(), 0)}};
  return std::nullopt;
}

/// `x << n | x >> (width - n)`
std::optional<Idiom> MatchRotation(const Node &either) {
  for (const size_t first : {0, 1}) {
    const Node *up = AsBinary(either.operand(first), BinaryKind::Shl);
    const Node *down = AsBinary(either.operand(1 - first), BinaryKind::LShr);
    if (!up || !down || !IsSameValue(BinaryOperation::Left(*up), BinaryOperation::Left(*down)))
      continue;
    const uint32_t width = As<IntegerType>(either.output(0).type())->bits();
    const auto isRestOf = [&](Output &rest, Output &count) {
      const Node *difference = AsBinary(rest, BinaryKind::Sub);
      if (const APInt *whole =
              difference ? IntegerValueOf(BinaryOperation::Left(*difference)) : nullptr)
        return *whole == width && IsSameValue(BinaryOperation::Right(*difference), count);
      const APInt *a = IntegerValueOf(rest);
      const APInt *b = IntegerValueOf(count);
      return a && b && a->getLimitedValue(width) + b->getLimitedValue(width) == width;
    };
    Output *value = &BinaryOperation::Left(*up);
    if (isRestOf(BinaryOperation::Right(*down), BinaryOperation::Right(*up)))
      return Idiom{"fshl", {value, value, &BinaryOperation::Right(*up)}};
    if (isRestOf(BinaryOperation::Right(*up), BinaryOperation::Right(*down)))
      return Idiom{"fshr", {value, value, &BinaryOperation::Right(*down)}};
  }
  return std::nullopt;
}

void Recognize(PassContext &context, Node &node) {
  const bool isOr = AsBinary(node.output(0), BinaryKind::Or) != nullptr;
  if (!isOr && !Is<SelectOperation>(&node))
    return;
  const rvsdg::InsertBefore position(node);
  Output *replacement = isOr ? CombineBytes(context, node.output(0)) : nullptr;
  if (!replacement) {
    const auto idiom = isOr ? MatchRotation(node) : MatchSelect(node);
    if (!idiom || !context.changes.TryChange())
      return;
    replacement = &CreateIntegerIntrinsic(context.module, idiom->name, idiom->operands);
  }
  replacement->node()->annotations.location = node.annotations.location;
  ReplaceNode(node, {&replacement, 1});
}

void RecognizeIn(PassContext &context, const Region &region) {
  // From the results, so that the whole of a tree of `or`s is seen before its parts.
  for (Node *node : BottomUp(region)) {
    if (const auto *structural = As<rvsdg::StructuralNode>(node))
      std::ranges::for_each(structural->subregions(),
                            [&](const Region &inner) { RecognizeIn(context, inner); });
    else if (node->noutputs() == 1 && !node->HasUsers() &&
             context.log[rvsdg::Rewriter::DeadNode].TryChange())
      node->region().Remove(*node);
    else if (node->noutputs() == 1 && Is<IntegerType>(node->output(0).type()) &&
             &node->output(0).type() != &BoolType())
      Recognize(context, *node);
  }
}

} // namespace

void RecognizeIdioms(PassContext &context) {
  RecognizeIn(context, context.body());
}

} // namespace jlm::transforms
