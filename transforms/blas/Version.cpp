#include "transforms/blas/Version.hpp"

#include "jlm/llvm/builder/CodeBuilder.hpp"
#include "jlm/llvm/ir/operators/Blas.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Rule.hpp"
#include "transforms/nests/NestCopy.hpp"
#include "transforms/nests/Prologue.hpp"

namespace jlm::transforms {
namespace {

using namespace blas;
using enum BinaryKind;

/// Copies a nest as it would be with a sum of no terms.
class RestCopier final : public rvsdg::Copier {
public:
  explicit RestCopier(const Summation &summation) : summation_(summation) {}

private:
  Outputs CopySimple(SimpleNode &node, Region &target, const Outputs &operands) override {
    if (&node == summation_.step->node())
      return {operands[summation_.step->index()]};
    if (&node == summation_.target->node && !summation_.accumulator)
      return {operands.end() - static_cast<ptrdiff_t>(node.noutputs()), operands.end()};
    return Copier::CopySimple(node, target, operands);
  }

  const Summation &summation_;
};

class Versioner {
public:
  Versioner(const Nest &nest, const Summation &summation, const BlasPlan &plan)
      : nest_(nest), summation_(summation), plan_(plan), root_(*nest.roots()[0]),
        element_(plan.variant.Element()), prologue_(nest), preheader_(root_) {}

  /// Gives what stands for the outputs of the root.
  Outputs Run(Symbol &function, int64_t minTerms) {
    // All that the prologue makes comes first, since that may change the root's memory operand.
    ComputeInvariants();
    auto &gamma = rvsdg::GammaNode::Create(Test(minTerms), rvsdg::Selector::IfElse());
    return WithFallback(nest_, gamma, WriteCall(gamma.arm(0), function));
  }

private:
  Output &Number(double value) const {
    CodeBuilder builder(nest_.region());
    return builder.Float(element_, value);
  }

  Output &ValueOf(const AffineValue &value, const Type &type) {
    Output &offset = prologue_.Evaluate(value.offset);
    if (!value.base)
      return CastOperation::Resize(CastKind::SExt, offset, type);
    return GetElementPtrOperation::Create(*IntegerType::Create(8),
                                          {&prologue_.ValueOf(*value.base), &offset});
  }

  void ComputeInvariants() {
    const Scale &scale = summation_.alpha;
    Output *alpha = &Number(scale.isNegated ? -1 : 1);
    for (Output *factor : scale.factors)
      alpha = &BinaryOperation::Create(FMul, prologue_.ValueOf(*factor), *alpha);
    for (Output *divisor : scale.divisors)
      alpha = &BinaryOperation::Create(FDiv, *alpha, prologue_.ValueOf(*divisor));
    arguments_[Parameter::Alpha] =
        &CreateValue(nest_.region(), FreezeOperation(*element_), {alpha});
    arguments_[Parameter::Beta] = &Number(summation_.beta.value_or(1));
    for (const auto &[parameter, value] : plan_.arguments)
      arguments_[parameter] = &ValueOf(value, *IntegerType::Create(32));
    if (summation_.target && plan_.variant.routine->GivesNumber())
      cell_ = &ValueOf(*summation_.target, *PointerTypeIn(0));

    assumptions_ = plan_.assumptions;
    finalValues_.resize(root_.noutputs());
    for (Output &output : root_.outputs()) {
      if (const AffineValue *last = output.HasUsers() ? nest_.InductionOf(output) : nullptr) {
        assumptions_.Add(last->assumptions);
        finalValues_[output.index()] = &ValueOf(*last, output.type());
      }
    }
  }

  Output &Test(int64_t minTerms) {
    Output *numTerms = &prologue_.Evaluate(1);
    for (const auto &[parameter, value] : plan_.arguments) {
      if (RoleOf(parameter) == Role::Size)
        numTerms = &BinaryOperation::Create(Mul, prologue_.Evaluate(value.offset), *numTerms);
    }
    // The library skips the products for an `alpha` of 0, where the nest may have made a NaN.
    Output &alpha = *arguments_[Parameter::Alpha];
    Output *holds = &prologue_.Check(assumptions_);
    for (Output *further :
         {&CompareOperation::Create(Relation::Uge, *numTerms, prologue_.Evaluate(minTerms)),
          &CompareOperation::Create(Relation::FOne, alpha, Number(0)),
          &CompareOperation::Create(Relation::FOeq, BinaryOperation::Create(FSub, alpha, alpha),
                                    Number(0))})
      holds = &BinaryOperation::Create(And, *holds, *further);
    return *holds;
  }

  Outputs WriteCall(Region &arm, Symbol &function) {
    const rvsdg::LoopValue memory = preheader_.OnlyMemoryState().value();
    const bool isDot = plan_.variant.routine->GivesNumber();
    RestCopier copier(summation_);
    Output &before = isDot || summation_.beta
                         ? RouteTo(arm, memory.input.origin())
                         : *CopyNest(nest_, arm, copier)[memory.output.index()];
    const Node *lastOfRest = arm.last_node();

    CodeBuilder builder(arm, {RouteTo(arm, *preheader_.io_state()), before});
    Output &first = AddBlasNode(builder, function).output(0);
    const Outputs results = builder.Finish(isDot ? Wires{AddToStart(builder, first)} : Wires());
    for (Node *made = arm.last_node(); made != lastOfRest; made = made->previous())
      made->annotations.location = root_.annotations.location;

    Outputs outputs;
    for (Output &output : root_.outputs()) {
      if (&output == &memory.output)
        outputs.push_back(results.back());
      else if (&output == summation_.accumulator)
        outputs.push_back(results.front());
      else if (Output *last = finalValues_[output.index()])
        outputs.push_back(&RouteTo(arm, *last));
      else
        outputs.push_back(&RouteTo(arm, root_.operand(output.index())));
    }
    return outputs;
  }

  SimpleNode &AddBlasNode(CodeBuilder &builder, Symbol &function) {
    const auto type = plan_.variant.Signature();
    Types callTypes = type->parameters();
    callTypes.insert(callTypes.begin(), PointerTypeIn(0));
    const CallOperation call({.type = type, .mayBeBuiltin = true}, callTypes);

    Outputs operands{&IOBarrierOperation::Create(builder.AddressOf(function),
                                                 builder.Use(*preheader_.io_state()))};
    for (const Parameter parameter : plan_.variant.Parameters()) {
      if (RoleOf(parameter) != Role::Mode)
        operands.push_back(arguments_.at(parameter));
    }
    Wires wires;
    for (Output *operand : operands)
      wires.emplace_back(*operand);
    return builder.Add(BlasOperation(plan_.variant, plan_.modes,
                                     BlasOperation::WithoutFailure(plan_.variant, call),
                                     TypesOf(operands)),
                       wires);
  }

  /// `dot` knows neither a scale nor a start.
  Wire AddToStart(CodeBuilder &builder, Wire dot) {
    const Output *accumulator = summation_.accumulator;
    const Wire start =
        accumulator ? Wire(root_.operand(accumulator->index())) : builder.Load(element_, *cell_);
    const Wire sum =
        builder.Binary(FAdd, start, builder.Binary(FMul, dot, *arguments_[Parameter::Alpha]));
    if (cell_)
      builder.Store(*cell_, sum);
    return sum;
  }

  const Nest &nest_;
  const Summation &summation_;
  const BlasPlan &plan_;
  rvsdg::ThetaNode &root_;
  TypePtr element_;
  Prologue prologue_;
  Preheader preheader_;
  Assumptions assumptions_;
  std::map<Parameter, Output *> arguments_;
  /// Where a dot product is stored, if it is.
  Output *cell_ = nullptr;
  /// For each output of the root that is a counter in use.
  Outputs finalValues_;
};

} // namespace

bool HasReplaceableResults(const Nest &nest, const Summation &summation) {
  rvsdg::ThetaNode &root = *nest.roots()[0];
  const Preheader preheader(root);
  const auto memory = preheader.OnlyMemoryState();
  return memory && preheader.io_state() &&
         std::ranges::all_of(root.outputs(), [&](const Output &output) {
           return !output.HasUsers() || root.loop_value(output.index()).IsInvariant() ||
                  &output == &memory->output || Is<IOStateType>(output.type()) ||
                  &output == summation.accumulator || nest.InductionOf(output);
         });
}

void VersionWithBlas(const Nest &nest, const Summation &summation, const BlasPlan &plan,
                     Symbol &function, int64_t minTerms) {
  const Outputs results = Versioner(nest, summation, plan).Run(function, minTerms);
  ReplaceNode(*nest.roots()[0], results);
}

} // namespace jlm::transforms
