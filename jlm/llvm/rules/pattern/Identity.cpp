#include "jlm/llvm/rules/pattern/Identity.hpp"

#include "jlm/llvm/rules/pattern/Matcher.hpp"
#include "jlm/llvm/rules/pattern/Syntax.hpp"
#include "jlm/llvm/rules/pattern/Terms.hpp"
#include "rvsdg/Error.hpp"

namespace jlm::llvm::pattern {
namespace {

/// A bit for each name that it mentions, and one for each kind of its parts.
struct Inventory {
  explicit Inventory(const Pattern &pattern) { Add(pattern); }

  void Add(const Pattern &pattern) {
    kinds |= 1U << static_cast<unsigned>(pattern.kind);
    for (const int name : {pattern.name, pattern.typeName})
      names |= name == Pattern::NoName ? 0 : 1U << static_cast<unsigned>(name);
    for (const Pattern &operand : pattern.operands)
      Add(operand);
  }
  bool Has(Kind kind) const { return (kinds & (1U << static_cast<unsigned>(kind))) != 0; }

  uint32_t names = 0;
  uint32_t kinds = 0;
};

/// Whether its type is known without its place.
bool HasOwnType(const Pattern &term) {
  if (term.typeName != Pattern::NoName || term.kind == Kind::Name || term.kind == Kind::Compare)
    return true;
  if (term.kind == Kind::Question)
    return Question(term.code) != Question::Width;
  if (ChangesType(term))
    return term.kind == Kind::Checked;
  return std::ranges::any_of(std::span(term.operands).subspan(term.kind == Kind::Select ? 1 : 0),
                             HasOwnType);
}

bool LacksWidth(const Pattern &part) {
  const auto isWidth = [](const Pattern &leaf) { return leaf.kind == Kind::Question; };
  return ChangesType(part) && std::ranges::none_of(part.operands, HasOwnType) &&
         !AnyPart(part, isWidth);
}

bool HasOddStride(const Pattern &part) {
  return part.kind == Kind::Gep && part.operands[2].kind != Kind::Literal &&
         !(part.operands[2].kind == Kind::Name && IsConstantName(part.operands[2].name));
}

bool IsVariable(const Pattern &part) {
  return part.kind == Kind::Name && !IsConstantName(part.name);
}

bool HasModel(const Pattern &part) {
  return part.typeName != Pattern::NoName;
}

/// Whether a name stands for two different operations, or for one that it is itself a part of.
bool HasUnsoundName(const Pattern &whole) {
  std::array<const Pattern *, c> definitions{};
  std::array<uint32_t, c> namesWithin{};
  const bool hasConflict = AnyPart(whole, [&](const Pattern &part) {
    if (part.operands.empty() || part.name == Pattern::NoName)
      return false;
    for (const Pattern &operand : part.operands)
      namesWithin.at(part.name) |= Inventory(operand).names;
    const Pattern *earlier = std::exchange(definitions.at(part.name), &part);
    return earlier && Describe(*earlier) != Describe(part);
  });
  for (size_t inner = 0; inner < c; ++inner) {
    for (uint32_t &names : namesWithin)
      names |= names & (1U << inner) ? namesWithin.at(inner) : 0;
    if (namesWithin.at(inner) & (1U << inner))
      return true;
  }
  return hasConflict;
}

/// Null if the identity can be applied.
const char *FaultOf(const Equation &equation) {
  const auto &[from, to, condition, function] = equation;
  const Inventory left(from);
  Inventory right(to);
  if (condition)
    right.Add(*condition);
  if (from.operands.empty())
    return "its left side must be an operation";
  if (left.Has(Kind::Computed))
    return "Value may stand only on its right side; match c or d, and add a condition";
  if (left.Has(Kind::Question) || left.Has(Kind::Resize) || AnyPart(from, HasOddStride))
    return "its left side may hold only operations, names and literals; add a condition";
  if (AnyPart(from, HasModel))
    return "only its right side and its condition may give a term the type of a name";
  if (HasUnsoundName(from))
    return "a name may stand for only one operation, and may not be a part of that";
  if (right.names & ~left.names)
    return "its right side may use only the names of its left side";
  if (condition && AnyPart(*condition, IsVariable))
    return "its condition may hold only constants, and what is known of a name, as in "
           "KnownZeros(x)";
  if (AnyPart(to, LacksWidth) || (condition && AnyPart(*condition, LacksWidth)))
    return "a comparison or cast on its right side needs an operand whose width a name gives";
  return nullptr;
}

rvsdg::Rule RuleFor(std::string name, std::string summary, Equation given) {
  if (const char *fault = FaultOf(given))
    throw rvsdg::Error("the identity '" + name + "' cannot be applied: " + fault);
  const auto equation = std::make_shared<const Equation>(std::move(given));
  Inventory terms(equation->to);
  if (equation->condition)
    terms.Add(*equation->condition);
  const auto [subject, variant] = HeadOf(equation->from);
  return {std::move(name),
          std::move(summary),
          subject,
          variant,
          IdentityRewrite{equation, equation->function || terms.Has(Kind::Computed)},
          [equation](const rvsdg::Outline &outline) { return Admits(equation->from, outline); }};
}

std::string Summary(const Pattern &from, const Pattern &to, bool isConditional) {
  return Describe(from) + " => " + Describe(to) + (isConditional ? ", under a condition" : "");
}

} // namespace

bool IdentityRewrite::operator()(Node &node) const {
  if (node.noutputs() != 1)
    return false;
  Output &root = node.output(0);
  Matcher matcher(equation->from, root,
                  holdsFunctions ? Matcher::Mode::ScalarsOnly : Matcher::Mode::Usual);
  const auto applies = [&](const Match &match) {
    const Terms terms(match);
    return (!equation->function || equation->function(match)) && terms.Holds(equation->condition) &&
           terms.Fits(equation->to, root.type());
  };
  if (!matcher.Find(applies))
    return false;
  Output *replacement = &Terms(matcher.match()).Build(equation->to, root.type());
  rvsdg::ReplaceNode(node, {&replacement, 1});
  return true;
}

void Identity(RuleSet &rules, std::string name, const Pattern &from, const Pattern &to,
              const Pattern &condition) {
  rules.Add(RuleFor(std::move(name), Summary(from, to, true), {from, to, condition}));
}

void Identity(RuleSet &rules, std::string name, const Pattern &from, const Pattern &to,
              Condition condition) {
  rules.Add(RuleFor(std::move(name), Summary(from, to, condition != nullptr),
                    {from, to, std::nullopt, condition}));
}

void Identities(RuleSet &rules, const std::string &name, const std::string &summary,
                Equations cases) {
  for (Equation &equation : cases) {
    const bool isFurther = &equation != &cases.front();
    rvsdg::Rule rule = RuleFor(name, isFurther ? "" : summary, std::move(equation));
    rule.isFurtherCase = isFurther;
    rules.Add(std::move(rule));
  }
}

} // namespace jlm::llvm::pattern
