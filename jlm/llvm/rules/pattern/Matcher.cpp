#include "jlm/llvm/rules/pattern/Matcher.hpp"

#include "jlm/llvm/ir/DataLayout.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/rules/pattern/Syntax.hpp"
#include "jlm/llvm/rules/pattern/Terms.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm::pattern {
namespace {

using rvsdg::ClassIdOf;
using Head = rvsdg::Outline::Head;

bool MayBeConstant(const Pattern &pattern, Head head) {
  const auto [id, variant] = head;
  if (id == ClassIdOf<IntegerConstantOperation>()) {
    // Any other literal may be truncated to one of these.
    if (pattern.kind == Kind::Literal && pattern.literal >= -1 && pattern.literal <= 1)
      return variant == (pattern.literal == 0 ? IntegerConstantOperation::Zero
                                              : IntegerConstantOperation::OneOrAllOnes);
    return pattern.kind != Kind::FloatLiteral;
  }
  return id == ClassIdOf<FloatConstantOperation>() || id == ClassIdOf<DataOperation>() ||
         id == ClassIdOf<ZeroOperation>() || id == ClassIdOf<ConstantAggregateOperation>();
}

bool AdmitsOperand(const Pattern &pattern, Head head) {
  switch (pattern.kind) {
  case Kind::Name: return !IsConstantName(pattern.name) || MayBeConstant(pattern, head);
  case Kind::Null: return head.first == ClassIdOf<ZeroOperation>();
  case Kind::Poison: return head.first == ClassIdOf<rvsdg::PoisonOperation>();
  default: return pattern.operands.empty() ? MayBeConstant(pattern, head) : HeadOf(pattern) == head;
  }
}

bool CallsPurely(const Node *node, const Pattern &call) {
  return Calls(node, Builtin(call.code)) && As<CallOperation>(node)->IsPure() &&
         CallOperation::Arguments(*node).size() == call.operands.size();
}

} // namespace

bool Admits(const Pattern &pattern, const rvsdg::Outline &outline) {
  std::span<const Head> heads = outline.operands;
  if (pattern.kind == Kind::Checked)
    return heads[0].first == ClassIdOf<CallOperation>();
  if (pattern.kind == Kind::Intrinsic) {
    if (heads[0] != Head(ClassIdOf<SymbolOperation>(), pattern.code))
      return false;
    heads = heads.subspan(1);
  }
  const size_t count =
      std::min(pattern.operands.size(), pattern.kind == Kind::Gep ? 2 : heads.size());
  const auto fits = [&](bool isExchanged) {
    for (size_t i = 0; i < count; ++i) {
      if (!AdmitsOperand(pattern.operands[i], heads[isExchanged && i < 2 ? 1 - i : i]))
        return false;
    }
    return true;
  };
  return fits(false) || (Commutes(pattern) && fits(true));
}

bool Matcher::Solve(size_t goal) {
  if (goal == goals_.size())
    return accepts_(match_);
  const Pattern &pattern = *goals_[goal].first;
  Output &value = TraceOrigin(*goals_[goal].second);
  if (const auto *vector = As<VectorType>(value.type());
      vector && (mode_ == Mode::ScalarsOnly || vector->IsScalable()))
    return false;
  if (!pattern.operands.empty())
    return SolveOperation(goal, pattern, value);
  if (pattern.kind == Kind::Null)
    return Is<ZeroOperation>(value.node()) && Accepts(p, value.type()) && Solve(goal + 1);
  if (pattern.kind == Kind::Poison)
    return IsPoison(value) && Solve(goal + 1);
  if (pattern.kind == Kind::Name && !IsConstantName(pattern.name))
    return Bind(goal, pattern.name, value);

  const auto bits = SplatBitsOf(value);
  if (pattern.kind == Kind::Name)
    return bits && BindConstant(goal, pattern.name, value, *bits);
  return bits && bits == BitsOfLiteral(pattern, value.type()) && Solve(goal + 1);
}

bool Matcher::Bind(size_t goal, int name, Output &value) {
  Output *&bound = match_.slot(name);
  if (bound)
    return IsSameValue(*bound, value) && Solve(goal + 1);
  bound = &value;
  if (Accepts(name, value.type()) && Solve(goal + 1))
    return true;
  bound = nullptr;
  return false;
}

bool Matcher::BindConstant(size_t goal, int name, Output &value, const APInt &bits) {
  if (const Output *bound = match_.slot(name))
    return &bound->type() == &value.type() && match_[Constant(name)] == bits && Solve(goal + 1);
  match_.SetConstant(name, bits);
  return Bind(goal, name, value);
}

bool Matcher::SolveOperation(size_t goal, const Pattern &pattern, Output &value) {
  const Node *node = value.node();
  if (!node || Head(node->classId, node->operation().variant()) != HeadOf(pattern) ||
      (node->annotations.flags & (pattern.flags | pattern.excludedFlags)) != pattern.flags)
    return false;
  if (pattern.needsSingleUser && (&value != goals_[goal].second || !value.OnlyUser()))
    return false;
  if (pattern.kind == Kind::Cast && !IsLaneWiseCast(CastKind(pattern.code), node->operand(0).type(),
                                                    value.type(), node->region()))
    return false;
  if (pattern.kind == Kind::Checked) {
    if (!std::ranges::equal(As<ExtractValueOperation>(node)->path(), std::array{pattern.literal}))
      return false;
    node = TraceOrigin(node->operand(0)).node();
  }
  const bool isCall = pattern.kind == Kind::Intrinsic || pattern.kind == Kind::Checked;
  if (isCall && !CallsPurely(node, pattern))
    return false;

  const auto solveOperands = [&] {
    if (pattern.kind == Kind::Gep)
      return SolveGep(goal, pattern, *node);
    return SolveOperands(goal, pattern, isCall ? CallOperation::Arguments(*node) : node->inputs());
  };
  if (pattern.name == Pattern::NoName)
    return solveOperands();
  Output *&bound = match_.slot(pattern.name);
  Output *const earlier = std::exchange(bound, &value);
  if ((!earlier || earlier == &value) && Accepts(pattern.name, value.type()) && solveOperands())
    return true;
  bound = earlier;
  return false;
}

bool Matcher::SolveOperands(size_t goal, const Pattern &pattern,
                            Node::InputIteratorRange operands) {
  const size_t first = goals_.size();
  for (size_t i = 0; i < operands.size(); ++i)
    goals_.emplace_back(&pattern.operands[i], &operands[i].origin());
  if (Solve(goal + 1))
    return true;
  if (Commutes(pattern)) {
    std::swap(goals_[first].second, goals_[first + 1].second);
    if (Solve(goal + 1))
      return true;
  }
  goals_.truncate(first);
  return false;
}

bool Matcher::SolveGep(size_t goal, const Pattern &pattern, const Node &node) {
  if (node.ninputs() != 2 ||
      !IsOffsetFor(node.operand(1).type(), node.operand(0).type(), node.region()))
    return false;
  Output &index = node.operand(1);
  const auto bytes = GetElementPtrOperation::StrideOfIndex(node.input(1));
  if (!bytes || !::llvm::isUIntN(BitsOfNumber(index.type()) - 1, *bytes))
    return false;
  const APInt stride(BitsOfNumber(index.type()), *bytes);
  const Pattern &wanted = pattern.operands[2];
  if (wanted.kind != Kind::Name)
    return BitsOfLiteral(wanted, index.type()) == stride &&
           SolveOperands(goal, pattern, node.inputs());

  Output *&bound = match_.slot(wanted.name);
  if (bound)
    return &bound->type() == &index.type() && match_[Constant(wanted.name)] == stride &&
           SolveOperands(goal, pattern, node.inputs());
  bound = &index;
  match_.SetConstant(wanted.name, stride);
  if (SolveOperands(goal, pattern, node.inputs()))
    return true;
  bound = nullptr;
  return false;
}

} // namespace jlm::llvm::pattern
