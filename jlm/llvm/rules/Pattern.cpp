#include "jlm/llvm/rules/Pattern.hpp"

#include "jlm/llvm/rules/IdentityRewrite.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/Routing.hpp"

#include <llvm/ADT/SmallVector.h>

namespace jlm::llvm::pattern {
namespace {

using Kind = Pattern::Kind;

rvsdg::ClassId ClassOf(const Pattern &pattern) {
  switch (pattern.kind) {
  case Kind::Binary: return rvsdg::ClassIdOf<BinaryOperation>();
  case Kind::Compare: return rvsdg::ClassIdOf<CompareOperation>();
  case Kind::Cast: return rvsdg::ClassIdOf<CastOperation>();
  default: return rvsdg::ClassIdOf<SelectOperation>();
  }
}

/// A backtracking search for a way to match all goals.
class Matcher {
public:
  Matcher(const Pattern &pattern, Output &value, Condition condition)
      : condition_(condition), goals_{{&pattern, &value}}, match_(value) {}

  bool Matches() { return Solve(0); }
  const Match &match() const { return match_; }

private:
  bool Solve(size_t goal) {
    if (goal == goals_.size())
      return !condition_ || condition_(match_);
    const Pattern &pattern = *goals_[goal].first;
    Output &value = TraceOrigin(*goals_[goal].second);
    if (!Is<IntegerType>(value.type()))
      return false;
    if (pattern.kind == Kind::Name)
      return SolveName(goal, pattern, value);
    if (pattern.kind != Kind::Literal)
      return SolveOperation(goal, pattern, value);
    const APInt *constant = IntegerValueOf(value);
    return constant && *constant == APInt(constant->getBitWidth(), pattern.code, true, true) &&
           Solve(goal + 1);
  }

  bool SolveName(size_t goal, const Pattern &pattern, Output &value) {
    Output *&bound = match_.slot(pattern.code);
    if (bound)
      return IsSameValue(*bound, value) && Solve(goal + 1);
    if (pattern.code >= c && !IntegerValueOf(value))
      return false;
    bound = &value;
    if (Solve(goal + 1))
      return true;
    bound = nullptr;
    return false;
  }

  bool SolveOperation(size_t goal, const Pattern &pattern, const Output &value) {
    const Node *node = value.node();
    if (!node || node->operation().class_id() != ClassOf(pattern) ||
        std::cmp_not_equal(node->operation().variant(), pattern.code) ||
        (node->annotations.flags & pattern.flags) != pattern.flags)
      return false;
    if (pattern.needsSingleUser && (&value != goals_[goal].second || !value.OnlyUser()))
      return false;

    const size_t first = goals_.size();
    for (size_t i = 0; i < pattern.operands.size(); ++i)
      goals_.emplace_back(&pattern.operands[i], &node->operand(i));
    if (Solve(goal + 1))
      return true;
    const auto *binary = As<BinaryOperation>(node);
    const auto *compare = As<CompareOperation>(node);
    if ((binary && binary->IsCommutative()) ||
        (compare && Swapped(compare->relation()) == compare->relation())) {
      std::swap(goals_[first].second, goals_[first + 1].second);
      if (Solve(goal + 1))
        return true;
    }
    goals_.truncate(first);
    return false;
  }

  Condition condition_;
  ::llvm::SmallVector<std::pair<const Pattern *, Output *>, 12> goals_;
  Match match_;
};

struct Builder {
  Match match;
  const Node &root;

  /// The pattern's type, unless only its place tells that.
  const Type *TypeOf(const Pattern &pattern) {
    if (pattern.kind == Kind::Name)
      return &match.slot(pattern.code)->type();
    if (pattern.kind == Kind::Compare)
      return &BoolType();
    if (pattern.kind == Kind::Select) {
      const Type *first = TypeOf(pattern.operands[1]);
      return first ? first : TypeOf(pattern.operands[2]);
    }
    if (pattern.kind != Kind::Binary)
      return nullptr;
    return TypeOfOperands(pattern);
  }

  const Type *TypeOfOperands(const Pattern &pattern) {
    const Type *left = TypeOf(pattern.operands[0]);
    return left ? left : TypeOf(pattern.operands[1]);
  }

  Output &Build(const Pattern &pattern, const Type &type) {
    const auto operand = [&](size_t i, const Type &t) -> Output & {
      return Build(pattern.operands[i], t);
    };
    const Flags flags = pattern.flags | (pattern.inheritedFlags & root.annotations.flags);
    switch (pattern.kind) {
    case Kind::Name: return RouteTo(root.region(), *match.slot(pattern.code));
    case Kind::Literal: return IntegerConstantOperation::Create(root.region(), type, pattern.code);
    case Kind::Computed:
      return CreateValue(root.region(), IntegerConstantOperation(type, pattern.compute(match)));
    case Kind::Binary: {
      Output &left = operand(0, type);
      Output &right = operand(1, type);
      const auto kind = static_cast<BinaryKind>(pattern.code);
      // Left unfolded, arithmetic on constants could match the very rule that made it.
      const APInt *a = IntegerValueOf(left);
      const APInt *b = IntegerValueOf(right);
      if (const auto folded = a && b ? BinaryOperation(kind, type).Evaluate(*a, *b) : std::nullopt)
        return CreateValue(root.region(), IntegerConstantOperation(type, *folded));
      return BinaryOperation::Create(kind, left, right, flags);
    }
    case Kind::Compare: {
      Output &left = operand(0, *TypeOfOperands(pattern));
      return CompareOperation::Create(static_cast<Relation>(pattern.code), left,
                                      operand(1, left.type()), flags);
    }
    case Kind::Cast:
      return CastOperation::Create(static_cast<CastKind>(pattern.code),
                                   operand(0, *TypeOf(pattern.operands[0])), type, flags);
    case Kind::Select: break;
    }
    Output &condition = operand(0, BoolType());
    Output &ifTrue = operand(1, type);
    return SelectOperation::Create(condition, ifTrue, operand(2, type));
  }
};

std::string Describe(const Pattern &pattern) {
  const Type &any = BoolType();
  std::unique_ptr<rvsdg::Operation> operation;
  switch (pattern.kind) {
  case Kind::Name: return {"xyzcd"[pattern.code]};
  case Kind::Literal: return std::to_string(pattern.code);
  case Kind::Computed: return "k";
  case Kind::Binary: operation = BinaryOperation(BinaryKind(pattern.code), any).copy(); break;
  case Kind::Compare: operation = CompareOperation(Relation(pattern.code), any).copy(); break;
  case Kind::Cast: operation = CastOperation(CastKind(pattern.code), any, any).copy(); break;
  case Kind::Select: operation = SelectOperation(any, any).copy(); break;
  }
  std::string text = "(" + operation->debug_string() + operation->DescribeFlags(pattern.flags);
  for (const Pattern &operand : pattern.operands)
    text += " " + Describe(operand);
  return text + ")";
}

bool Holds(const Pattern &pattern, const auto &test) {
  return test(pattern) || std::ranges::any_of(pattern.operands, [&](const Pattern &operand) {
           return Holds(operand, test);
         });
}

/// Whether its type is known without its place.
bool HasOwnType(const Pattern &pattern) {
  if (pattern.kind == Kind::Binary || pattern.kind == Kind::Select)
    return std::ranges::any_of(std::span(pattern.operands).last(2), HasOwnType);
  return pattern.kind == Kind::Name || pattern.kind == Kind::Compare;
}

/// Null if the identity can be applied.
const char *FaultOf(const Pattern &from, const Pattern &to) {
  if (from.operands.empty())
    return "its left side must be an operation";
  if (Holds(from, [](const Pattern &part) { return part.kind == Kind::Computed; }))
    return "Value may stand only on its right side; match c or d, and add a condition";
  const auto isUnbound = [&](const Pattern &name) {
    return name.kind == Kind::Name && !Holds(from, [&](const Pattern &part) {
             return part.kind == Kind::Name && part.code == name.code;
           });
  };
  if (Holds(to, isUnbound))
    return "its right side may use only the names of its left side";
  const auto lacksWidth = [](const Pattern &part) {
    return (part.kind == Kind::Compare || part.kind == Kind::Cast) &&
           std::ranges::none_of(part.operands, HasOwnType);
  };
  return Holds(to, lacksWidth)
             ? "a comparison or cast on its right side needs an operand whose width a name gives"
             : nullptr;
}

} // namespace

Pattern Pattern::With(Flags required) const {
  Pattern pattern = *this;
  pattern.flags |= required;
  return pattern;
}

Pattern Pattern::Keeping(Flags inherited) const {
  Pattern pattern = *this;
  pattern.inheritedFlags |= inherited;
  return pattern;
}

Pattern Pattern::Once() const {
  Pattern pattern = *this;
  pattern.needsSingleUser = true;
  return pattern;
}

Pattern Value(Computed compute) {
  Pattern pattern(Kind::Computed, 0, {});
  pattern.compute = compute;
  return pattern;
}

Pattern Binary(BinaryKind kind, const Pattern &left, const Pattern &right) {
  return {Kind::Binary, static_cast<int>(kind), {left, right}};
}

Pattern Compare(Relation relation, const Pattern &left, const Pattern &right) {
  return {Kind::Compare, static_cast<int>(relation), {left, right}};
}

Pattern Cast(CastKind kind, const Pattern &operand) {
  return {Kind::Cast, static_cast<int>(kind), {operand}};
}

Pattern Select(const Pattern &condition, const Pattern &ifTrue, const Pattern &ifFalse) {
  return {Kind::Select, 0, {condition, ifTrue, ifFalse}};
}

bool IdentityRewrite::operator()(Node &node) const {
  Matcher matcher(from, node.output(0), condition);
  if (!matcher.Matches())
    return false;
  Output *replacement = &Builder{matcher.match(), node}.Build(to, node.output(0).type());
  rvsdg::ReplaceNode(node, {&replacement, 1});
  return true;
}

void Identity(RuleSet &rules, std::string name, const Pattern &from, const Pattern &to,
              Condition condition) {
  if (const char *fault = FaultOf(from, to))
    throw rvsdg::Error("the identity '" + name + "' cannot be applied: " + fault);
  rules.Add({std::move(name),
             Describe(from) + " => " + Describe(to) + (condition ? ", under a condition" : ""),
             ClassOf(from), from.code, IdentityRewrite{from, to, condition}});
}

} // namespace jlm::llvm::pattern
