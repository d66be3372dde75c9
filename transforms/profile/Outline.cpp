#include "transforms/profile/Outline.hpp"

#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/Steps.hpp"
#include "transforms/inlining/BodyCopier.hpp"
#include "transforms/support/Parts.hpp"

namespace jlm::transforms {
namespace {

/// More would not travel in registers.
constexpr size_t MaxParameters = 6;
constexpr size_t MaxResults = 2;

bool IsScalar(const Output *value) {
  const Type &type = value->type();
  return Is<IntegerType>(type) || Is<FloatType>(type) || Is<PointerType>(type);
}

/// What crosses the arm's border. A constant, and a value that is only handed on, stay behind.
struct Border {
  explicit Border(const Region &arm) {
    for (Output &argument : arm.arguments()) {
      if (std::ranges::any_of(argument.users(), [](const Input &user) { return user.node(); }))
        (argument.type().IsState() ? statesIn : parameters).push_back(&argument);
    }
    for (const Input &result : arm.results()) {
      Output &value = result.origin();
      Outputs &values = value.type().IsState() ? statesOut : results;
      if (value.node() && !ConstantOperationOf(value) && !::llvm::is_contained(values, &value))
        values.push_back(&value);
    }
    for (Outputs *states : {&statesIn, &statesOut})
      std::ranges::partition(*states, [](Output *s) { return Is<IOStateType>(s->type()); });
  }

  static bool AreIOAndMemory(const Outputs &states) {
    return states.size() == 2 && Is<IOStateType>(states[0]->type()) &&
           Is<MemoryStateType>(states[1]->type());
  }

  TypePtr ResultType() const {
    if (results.size() > 1)
      return StructType::Create(TypesOf(results));
    return results.empty() ? nullptr : results[0]->type().shared();
  }

  Outputs parameters;
  Outputs statesIn;
  Outputs results;
  Outputs statesOut;
};

/// An intrinsic may speak of the frame or of its handlers.
bool IsTiedToFrame(Node &node) {
  return Is<DynamicAllocaOperation>(&node) || Is<LifetimeOperation>(&node) ||
         Is<VariadicArgumentOperation>(&node) ||
         (CallsIntrinsic(&node) && !IsBlockIntrinsic(&node) && !InfoOf(&node).Has(trait::LaneWise));
}

Output &Pack(Region &region, const Outputs &values, const Type &type) {
  if (values.size() == 1)
    return *values[0];
  Output *whole = &rvsdg::PoisonOperation::Create(region, type);
  for (uint32_t i = 0; i < values.size(); ++i)
    whole = &CreateValue(region, InsertValueOperation(type, {i}), {whole, values[i]});
  return *whole;
}

void Define(Module &module, Symbol &part, const Symbol &function, Region &arm,
            const Border &border) {
  rvsdg::LambdaNode &lambda = module.DefineFunction(part);
  BodyCopier copier(module, part, function, nullptr);
  for (const auto &[i, value] :
       ::llvm::enumerate(::llvm::concat<Output *const>(border.parameters, border.statesIn)))
    copier.Substitute(*value, lambda.body().argument(i));
  for (Node *node : TopDown(arm))
    copier.CopyNode(*node, lambda.body());
  const auto copiesOf = [&](Outputs values) {
    for (Output *&value : values)
      value = &copier[*value];
    return values;
  };
  Outputs results = copiesOf(border.statesOut);
  if (!border.results.empty())
    results.insert(results.begin(),
                   &Pack(lambda.body(), copiesOf(border.results), *border.ResultType()));
  lambda.SetResults(results);
}

void ReplaceByCall(Symbol &part, Region &arm, const Border &border, Handle location) {
  const bool endsTheRun = DoesNotReturn(arm);
  const std::vector<Node *> old = BottomUp(arm);
  Outputs operands{&CreateValue(arm, SymbolOperation(part))};
  ::llvm::append_range(operands, border.parameters);
  const CallOperation operation(
      {.type = std::static_pointer_cast<const FunctionType>(part.valueType)}, TypesOf(operands));
  ::llvm::append_range(operands, border.statesIn);
  SimpleNode &call = SimpleNode::Create(arm, operation, operands);
  call.annotations.location = location;

  Outputs replacements;
  for (uint32_t i = 0; i < border.results.size(); ++i)
    replacements.push_back(border.results.size() == 1
                               ? &call.output(0)
                               : &CreateValue(arm,
                                              ExtractValueOperation(call.output(0).type(), {i}),
                                              {&call.output(0)}));
  const Outputs states{&call.output(call.noutputs() - 2), &call.output(call.noutputs() - 1)};
  ::llvm::append_range(
      replacements,
      endsTheRun ? SimpleNode::Create(arm, UnreachableOperation(), states).Results() : states);
  for (const auto &[value, replacement] :
       ::llvm::zip(::llvm::concat<Output *const>(border.results, border.statesOut), replacements)) {
    for (Input &result : arm.results()) {
      if (&result.origin() == value)
        result.SetOrigin(*replacement);
    }
  }
  for (Node *node : old) {
    if (!node->HasUsers())
      arm.Remove(*node);
  }
}

} // namespace

bool MayBeOutlined(const Region &arm) {
  const Border border(arm);
  // The address would escape.
  const auto isLocal = [](Output *value) {
    return Is<PointerType>(value->type()) && Is<AllocaOperation>(Address(*value).object().node());
  };
  return Border::AreIOAndMemory(border.statesIn) && Border::AreIOAndMemory(border.statesOut) &&
         border.parameters.size() <= MaxParameters && border.results.size() <= MaxResults &&
         std::ranges::all_of(border.parameters, IsScalar) &&
         std::ranges::all_of(border.results, IsScalar) &&
         std::ranges::none_of(border.parameters, isLocal) && !AnyNode(arm, IsTiedToFrame) &&
         MayBeDuplicated(arm);
}

Symbol &Outline(Module &module, const Symbol &function, Region &arm, std::string_view suffix) {
  const Border border(arm);
  Symbol &part =
      DeclarePartOf(module, function, suffix, border.ResultType(), TypesOf(border.parameters));
  Define(module, part, function, arm, border);
  ReplaceByCall(part, arm, border, LocationOfCallFor(*arm.owner(), function));
  return part;
}

} // namespace jlm::transforms
