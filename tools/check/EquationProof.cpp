#include "tools/check/EquationProof.hpp"

#include "jlm/llvm/rules/pattern/Syntax.hpp"
#include "jlm/llvm/rules/pattern/Terms.hpp"
#include "tools/check/solver/Execution.hpp"

namespace jlm::transforms::check {
namespace {

using namespace solver;
using pattern::Kind;
using pattern::Pattern;
using pattern::Question;

/// Whether that is a true answer to the question about a value that is not poison.
Truth IsTrueOf(const Scalar &value, Question question, const Bits &answer) {
  const Truth isNo = answer.isZero();
  switch (question) {
  case Question::KnownZeros: return (value.bits & answer).isZero();
  case Question::KnownOnes: return (~value.bits & answer).isZero();
  case Question::UnsignedMin: return answer.ule(value.bits);
  case Question::UnsignedMax: return value.bits.ule(answer);
  case Question::SignedMin: return answer.sle(value.bits);
  case Question::SignedMax: return value.bits.sle(answer);
  case Question::IsNonNull: return isNo || (Is<PointerType>(*value.type) && !value.bits.isZero());
  case Question::IsNeverNaN:
    return Is<FloatType>(*value.type) ? isNo || !value.AsNumber().isNaN() : isNo;
  case Question::IsNeverBelowZero:
    return Is<FloatType>(*value.type)
               ? isNo || !value.AsNumber().isNegative() || value.AsNumber().isZero()
               : isNo;
  default: return {answer.context(), true};
  }
}

} // namespace

struct EquationProof::Sides final : pattern::Terms::Unknowns {
  Sides(z3::context &context, const DataLayout &layout) : world(context, layout) {}

  void Bind(const Output &output, const Scalars &value) {
    for (Execution *side : {&source, &target, &condition})
      side->Bind(output, value);
  }

  void AddParameters(const Term &instance) {
    for (const auto &[name, value] : names) {
      if (value->node())
        continue;
      const bool isConstant = pattern::IsConstantName(static_cast<int>(name));
      if (isConstant)
        inputOfConstant.emplace(name, world.inputs().size());
      const std::string letter = Describe(Pattern(static_cast<pattern::Variable>(name)));
      Bind(*value,
           world.AddInput(value->type().debug_string() + " " + letter, value->type(), !isConstant));
    }
    AnyPart(instance, [&](const Term &part) {
      if (part.kind == Term::Kind::Pattern && part.pattern->kind == Kind::Gep &&
          part.operands[2].pattern)
        world.Assume(!source.ValueOf(*names.at(part.operands[2].number))[0].bits.isNegative());
      return false;
    });
  }

  Output &AnswerTo(const Pattern &question, const Type &type) override {
    Output &subject = *names.at(question.name);
    Output *&answer = answers[{question.code, question.name}];
    if (answer)
      return *answer;
    answer = &CreateValue(subject.region(), UndefOperation(type));
    const Scalars &unknown = world.AddInput(Describe(question), type, /*mayBePoison=*/false);
    Bind(*answer, unknown);
    const Scalar value = source.ValueOf(subject)[0];
    world.Assume(Question(question.code) == Question::IsNeverPoison
                     ? unknown[0].bits.isZero() || !value.isPoison
                     : value.isPoison || IsTrueOf(value, Question(question.code), unknown[0].bits));
    return *answer;
  }

  Constants ConstantsAmong(std::span<const APInt> inputs) const {
    Constants constants;
    for (const auto &[name, index] : inputOfConstant)
      constants.emplace(name, inputs[index]);
    return constants;
  }

  World world;
  Execution source{world, "source"};
  Execution target{world, "target"};
  /// It is a side of its own, since a division by zero only makes it fail.
  Execution condition{world, "condition"};
  NamedValues names;
  std::map<std::pair<int, int>, Output *> answers;
  std::map<size_t, size_t> inputOfConstant;
  Scalars before;
  Scalars after;
};

EquationProof::EquationProof(Solver &solver, Module &module, const pattern::Equation &equation,
                             const Term &instance)
    : solver_(solver), sides_(std::make_unique<Sides>(solver.context(), module.layout())) {
  Sides &sides = *sides_;
  Output &root = Instantiate(instance, module, &sides.names).definition->body().result(0).origin();
  pattern::Match match(root);
  for (const auto &[name, value] : sides.names)
    match.slot(name) = value;
  const pattern::Terms terms(match, &sides);
  if (!terms.Fits(equation.to, root.type()))
    return;
  sides.AddParameters(instance);
  for (const Pattern *part : pattern::ConjunctsOf(equation.condition)) {
    if (!terms.Fits(*part, BoolType()))
      return;
    const Scalar truth = sides.condition.ValueOf(terms.Build(*part, BoolType()))[0];
    const Truth holds = !truth.isPoison && !truth.bits.isZero();
    if (holds.IsFalse())
      return;
    sides.world.Assume(holds);
  }
  sides.before = sides.source.ValueOf(root);
  Output &replacement = terms.Build(equation.to, root.type());
  sides.after = sides.target.ValueOf(replacement);
}

EquationProof::~EquationProof() = default;

bool EquationProof::MayApply() const {
  return !sides_->after.empty();
}

Verdict EquationProof::Decide(const Effort &effort) {
  Sides &sides = *sides_;
  return solver_.Decide({sides.source.behaviour(), sides.target.behaviour(),
                         Refines(solver_.context(), sides.before, sides.after), sides.before,
                         sides.after},
                        effort);
}

std::optional<Constants> EquationProof::FindExample(const Effort &effort) {
  const auto inputs =
      solver_.FindInputs(sides_->world, !sides_->source.behaviour().isUndefined, effort);
  return inputs ? std::optional(sides_->ConstantsAmong(*inputs)) : std::nullopt;
}

Constants EquationProof::ConstantsOf(const Verdict &refutation) const {
  return sides_->ConstantsAmong(refutation.inputs);
}

void EquationProof::Exclude(const Constants &constants) {
  World &world = sides_->world;
  Truth differs(world.context(), false);
  for (const auto &[name, bits] : constants)
    differs = differs || world.inputs()[sides_->inputOfConstant.at(name)].value[0].bits !=
                             Bits(world.context(), bits);
  world.Assume(differs);
}

} // namespace jlm::transforms::check
