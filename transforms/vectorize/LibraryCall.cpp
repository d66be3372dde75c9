#include "transforms/vectorize/LibraryCall.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "transforms/vectorize/Execution.hpp"

namespace jlm::transforms::vectors {
namespace {

/// The most lanes, up to `width`, for which the library has the function; or 0.
uint32_t WidestVariant(const Node &call, uint32_t width, const Target &target) {
  const std::string &scalar = CallOperation::DirectCallee(call)->name;
  // A wider vector would not be passed in one register.
  width = std::min(width, target.VectorBits() / As<FloatType>(call.output(0).type())->bits());
  while (width > 1 && target.VectorFunction(scalar, width).empty())
    width /= 2;
  return width > 1 ? width : 0;
}

} // namespace

bool LibraryCall::Exists(const Node *node, uint32_t width, const Target &target) {
  const auto *call = As<CallOperation>(node);
  const OperationInfo &info = InfoOf(node);
  if (!call || !call->IsPure() || !(info.Has(trait::Intrinsic) || info.Has(trait::Library)) ||
      !CallOperation::Value(*node))
    return false;
  const Type &type = CallOperation::Value(*node)->type();
  return Is<FloatType>(type) &&
         std::ranges::all_of(CallOperation::Arguments(*node),
                             [&](const Input &argument) { return &argument.type() == &type; }) &&
         WidestVariant(*node, width, target) > 0;
}

Outputs LibraryCall::ArgumentsOf(const Node &call) {
  Outputs arguments;
  for (const Input &argument : CallOperation::Arguments(call))
    arguments.push_back(&argument.origin());
  return arguments;
}

LibraryCall::LibraryCall(const Node &call, Recipes arguments, uint32_t width, const Target &target)
    : Recipe(Form::Vector, &call.output(0).type(), std::move(arguments)),
      lanesOfCall_(WidestVariant(call, width, target)),
      name_(target.VectorFunction(CallOperation::DirectCallee(call)->name, lanesOfCall_)),
      costOfScalar_(WorkOnTarget(call, target)) {}

Cost LibraryCall::CostOn(const Target & /*target*/) const {
  return costOfScalar_ * shape.lanes() / lanesOfCall_;
}

Outputs LibraryCall::Execute(Execution &execution) const {
  const TypePtr vector = VectorOf(type(), lanesOfCall_).shared();
  const CallSite site{FunctionType::Create(vector, Types(operands.size(), vector)),
                      InfoOf(Builtin::Exp).effects()};
  Symbol &callee = execution.module().DeclareFunction(name_, site.type);
  Outputs values;
  for (size_t part = 0; part < shape.interleave; ++part) {
    Outputs pieces;
    for (uint32_t first = 0; first < shape.width; first += lanesOfCall_) {
      Outputs arguments{&CreateValue(execution.region(), SymbolOperation(callee))};
      for (const Recipe *operand : operands)
        arguments.push_back(&Shuffle(execution.ValueOf(*operand, part),
                                     Progression(static_cast<int>(first), 1, lanesOfCall_)));
      SimpleNode &call = SimpleNode::Create(execution.region(),
                                            CallOperation(site, TypesOf(arguments)), arguments);
      call.annotations = annotations;
      pieces.push_back(&call.output(0));
    }
    values.push_back(&Concatenate(pieces));
  }
  return values;
}

} // namespace jlm::transforms::vectors
