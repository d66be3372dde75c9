#include "transforms/specialize/OnRequest.hpp"

#include "jlm/llvm/builder/CodeBuilder.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/specialize/Clone.hpp"
#include "transforms/specialize/Facts.hpp"
#include "transforms/support/Redirect.hpp"

namespace jlm::transforms {
namespace {

using namespace specialize;

void RedirectKnownCalls(Module &module, const Symbol &function, const Facts &facts, Symbol &clone) {
  for (const Symbol &caller : module.symbols()) {
    if (!caller.lambda() || caller.traits.mustNotBeOptimized)
      continue;
    std::vector<Node *> calls;
    Knowledge knowledge(caller, {});
    ForEachNode(caller.definition->body(), [&](Node &node) {
      const auto holds = [&](const Fact &fact) {
        const auto known = knowledge.Of(CallOperation::Arguments(node)[fact.argument].origin());
        return known && known->constant == fact.value;
      };
      if (Is<CallOperation>(&node) && CallOperation::DirectCallee(node) == &function &&
          knowledge.CalleeOf(node) && std::ranges::all_of(facts, holds))
        calls.push_back(&node);
    });
    for (Node *call : calls)
      Redirect(*call, clone);
  }
}

void Clear(Region &body) {
  body.RemoveResultsIf([](Input &) { return true; });
  for (Node *node : BottomUp(body))
    body.Remove(*node);
  body.notes = {};
}

/// Numbers are compared by their bits, since 0.0 and -0.0 differ. An argument may be poison.
Wire TestFor(CodeBuilder &builder, Wire parameter, const Fact &fact) {
  Wire value = builder.Compute(FreezeOperation(parameter.type()), {parameter});
  if (const auto *number = As<FloatType>(value.type()))
    value = builder.Cast(CastKind::BitCast, value, IntegerType::Create(number->bits()));
  return builder.Compare(Relation::Eq, value,
                         MakeConstant(fact.value, value.type(), builder.region()));
}

bool MayDispatch(const Symbol &function, const Facts &facts) {
  // An argument that equals a variable's address may be `restrict`, and the variable's name is not.
  const auto namesVariable = [](const Fact &fact) {
    const Symbol *global = fact.value.global;
    return global && global->kind != Symbol::Kind::Function && !global->isConstant;
  };
  // The test would leave a frame behind at each tail call.
  const auto isTailCall = [](Node &node) {
    const auto *call = As<CallOperation>(&node);
    return call && call->site().tail == TailCall::Required;
  };
  return std::ranges::none_of(facts, namesVariable) &&
         !AnyNode(function.definition->body(), isTailCall);
}

/// Replaces the function's body by a choice between two calls.
void Dispatch(Module &module, Symbol &function, const Facts &facts, Symbol &special,
              Symbol &general) {
  rvsdg::LambdaNode &lambda = *function.lambda();
  const auto type = std::static_pointer_cast<const FunctionType>(function.valueType);
  Clear(lambda.body());
  CodeBuilder builder(lambda.body(), {EntryIOState(lambda), EntryMemoryState(lambda)});

  Wire holds = builder.Integer(BoolType().shared(), 1);
  for (const Fact &fact : facts)
    holds = builder.Binary(BinaryKind::And, holds,
                           TestFor(builder, lambda.body().argument(fact.argument), fact));
  const auto result =
      type->result() ? std::optional(builder.Declare(type->result())) : std::nullopt;
  const auto call = [&](Symbol &callee) {
    Wires operands{builder.AddressOf(callee)};
    Types types{operands[0].type().shared()};
    for (const TypePtr &parameter : type->parameters()) {
      operands.emplace_back(lambda.body().argument(operands.size() - 1));
      types.push_back(parameter);
    }
    SimpleNode &node =
        builder.Add(CallOperation(SiteForwardingTo(module, function), types), operands);
    node.annotations.location = module.source().EntryLocationOf(function);
    if (result)
      builder.Assign(*result, node.output(0));
  };
  builder.If(holds, [&] { call(special); }, [&] { call(general); });
  lambda.SetResults(builder.Finish(result ? Wires{*result} : Wires()));
}

} // namespace

std::optional<std::string_view> SpecializeOnRequest(Module &module, Symbol &function,
                                                    std::span<const BoundArgument> arguments) {
  if (const auto reason = WhyNotClonable(function))
    return reason;
  Facts facts;
  for (const auto &[position, value] : arguments)
    facts.push_back({position, Fact::Place::Argument, {0, value.width}, value});

  Symbol &special = CloneFunction(module, function, function.name + ".specialized");
  Fold(special, facts);
  if (MayDispatch(function, facts))
    Dispatch(module, function, facts, special,
             CloneFunction(module, function, function.name + ".general"));
  RedirectKnownCalls(module, function, facts, special);
  module.Link();
  return std::nullopt;
}

} // namespace jlm::transforms
