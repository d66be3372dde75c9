#include "transforms/calls/TailRecursion.hpp"

#include "jlm/llvm/analysis/frequencies/Hotness.hpp"
#include "jlm/llvm/analysis/memory/StackFrame.hpp"
#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/Frozen.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/calls/Accumulator.hpp"
#include "transforms/calls/Effects.hpp"
#include "transforms/cleanup/DeadNodes.hpp"
#include "transforms/support/ByValue.hpp"
#include "transforms/support/SerializeStates.hpp"
#include "transforms/support/ValueTracker.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::LabelOperation;
using rvsdg::ThetaNode;
using Variable = rvsdg::StructuredBuilder::Variable;

/// Makes the whole body that of a theta, whose first loop values are the function's arguments. A
/// call becomes a note that the loop is to repeat, and what follows it runs as before.
class Looper {
public:
  Looper(Module &module, const Symbol &function, const Accumulator &accumulator)
      : module_(module), function_(function), body_(function.definition->body()),
        accumulator_(accumulator), numValues_(function.lambda()->NumParameters() - 2),
        theta_(ThetaNode::Create(body_)), tracker_(theta_.body()), builder_(tracker_.builder()),
        repeats_(builder_.Declare(*rvsdg::ControlType::Create())) {}

  void Run(std::vector<LastCall> calls, bool givesConstant) {
    MoveBodyIntoLoop();
    builder_.Write(repeats_, LabelOperation(ThetaNode::Exit));
    for (size_t i = 0; i < numValues_; ++i)
      carried_.emplace_back(i, builder_.Declare(body_.argument(i).type()));
    if (body_.nresults() > 2)
      StartAccumulator();
    for (LastCall &last : calls) {
      if (last.other && !last.other->node() && &last.other->region() == &body_)
        last.other = &theta_.loop_value(last.other->index()).pre;
      for (Node *gamma : last.choices)
        FreezePredicate(*gamma);
      tracker_.At(last.pending.empty() ? *last.call : *last.pending.back(),
                  [this, &last] { Jump(last); });
    }
    tracker_.Run([&] { CloseLoop(givesConstant); });
  }

private:
  void MoveBodyIntoLoop() {
    Region &loop = theta_.body();
    loop.notes.Take(body_.notes);
    for (Node *node : TopDown(body_)) {
      if (node != &theta_ && !Is<AllocaOperation>(node))
        loop.Move(*node, nullptr);
    }
    for (size_t i = 0; i < numValues_ + 2; ++i) {
      Output &parameter = body_.argument(i);
      Output &pre = theta_.AddLoopValue(parameter).pre;
      pre.SetName(parameter.name());
      body_.arena().RecordReplacement(parameter, pre);
      for (Input &user : parameter.users()) {
        if (&user.region() == &loop)
          user.SetOrigin(pre);
      }
    }
    for (Node *node : TopDown(loop)) {
      for (Input &input : node->inputs()) {
        if (&input.origin().region() != &loop)
          input.SetOrigin(RouteTo(loop, input.origin()));
      }
    }
    for (Node *alloca : Allocas()) {
      const rvsdg::InsertBefore position(*alloca);
      alloca->input(0).SetOrigin(RouteTo(body_, AllocaOperation::Count(*alloca)));
    }
  }

  std::vector<Node *> Allocas() const {
    std::vector<Node *> allocas;
    for (Node &node : body_.nodes()) {
      if (Is<AllocaOperation>(&node))
        allocas.push_back(&node);
    }
    return allocas;
  }

  /// What a result of the function is at the end of the loop's body.
  Output &Inside(const Input &result) const {
    Output &origin = result.origin();
    if (&origin.region() == &theta_.body())
      return origin;
    return origin.node() ? RouteTo(theta_.body(), origin) : theta_.loop_value(origin.index()).pre;
  }

  void StartAccumulator() {
    const rvsdg::InsertBefore position(theta_);
    for (Output *start : accumulator_.Start(body_, body_.result(0).type())) {
      Output &pre = theta_.AddLoopValue(*start).pre;
      carried_.emplace_back(pre.index(), builder_.Declare(pre.type()));
      builder_.Write(carried_.back().second, pre);
    }
  }

  /// It now branches also where the call would not have returned.
  static void FreezePredicate(Node &gamma) {
    Output &predicate = gamma.operand(0);
    const rvsdg::InsertBefore position(gamma);
    if (Is<IntegerType>(predicate.type()))
      gamma.input(0).SetOrigin(Frozen(predicate));
  }

  void Jump(const LastCall &last) {
    builder_.Write(repeats_, LabelOperation(ThetaNode::Repeat));
    Outputs arguments;
    for (const Input &argument : CallOperation::Arguments(*last.call))
      arguments.push_back(&argument.origin());
    CopyByValueArguments(*last.call, arguments);
    Outputs values;
    for (const auto &[index, variable] : std::span(carried_).subspan(numValues_))
      values.push_back(&builder_.Read(variable));
    if (!values.empty())
      accumulator_.Advance(last, values);
    ::llvm::append_range(arguments, values);
    for (size_t i = 0; i < carried_.size(); ++i)
      builder_.Write(carried_[i].second, *arguments[i]);

    Node &end = last.pending.empty() ? *last.call : *last.pending.back();
    if (CallOperation::Value(*last.call))
      end.output(0).ReplaceWith(rvsdg::PoisonOperation::Create(end.region(), end.output(0).type()));
    for (Node *node : ::llvm::reverse(last.pending))
      node->region().Remove(*node);
    BypassAndRemove(*last.call);
  }

  /// The next iteration's objects are the parameters' own again.
  void CopyByValueArguments(Node &call, Outputs &arguments) {
    const std::vector<ByValueParameter> parameters = ByValueParametersOf(module_, function_);
    if (parameters.empty())
      return;
    const rvsdg::InsertBefore position(call);
    Region &region = call.region();
    Input &memory = MemoryStateInputs(call)[0];
    CurrentStates states{&RouteTo(region, theta_.loop_value(numValues_).pre), &memory.origin()};
    const auto copy = [&](const ByValueParameter &parameter, Output &room) {
      Output &target = RouteTo(region, room);
      CopyByValue(module_, parameter, target, *arguments[parameter.index], states)
          .annotations.location = call.annotations.location;
      arguments[parameter.index] = &target;
    };
    for (const ByValueParameter &parameter : std::span(parameters).subspan(1)) {
      if (!MayLieInAnotherParameter(*arguments[parameter.index], parameter))
        continue;
      Output *&room = rooms_[parameter.index];
      if (!room)
        room = &AllocaOperation::Address(CreateRoomFor(parameter, *function_.lambda()));
      copy(parameter, *room);
    }
    for (const ByValueParameter &parameter : parameters) {
      Output &own = theta_.loop_value(parameter.index).pre;
      if (!IsSameAddress(*arguments[parameter.index], own))
        copy(parameter, own);
    }
    memory.SetOrigin(*states.memory);
  }

  /// That one may be overwritten first.
  bool MayLieInAnotherParameter(Output &argument, const ByValueParameter &own) const {
    Output &object = Address(argument).object();
    return &object != &body_.argument(own.index) && !Is<AllocaOperation>(object.node()) &&
           !SymbolOf(object);
  }

  void CloseLoop(bool givesConstant) {
    const size_t firstState = body_.nresults() - 2;
    Output *value = firstState > 0 && !givesConstant ? &Inside(body_.result(0)) : nullptr;
    const SimpleNode &mark = SimpleNode::Create(
        theta_.body(), MayNotEndOperation(),
        {&Inside(body_.result(firstState)), &Inside(body_.result(firstState + 1))});
    theta_.SetPredicate(builder_.Read(repeats_),
                        {2, {{ThetaNode::Repeat, ThetaNode::Repeat}}, ThetaNode::Exit});
    Outputs accumulated;
    for (const auto &[index, variable] : carried_) {
      theta_.loop_value(index).post.SetOrigin(builder_.Read(variable));
      if (index >= numValues_)
        accumulated.push_back(&theta_.output(index));
    }
    for (size_t i = 0; i < 2; ++i) {
      theta_.loop_value(numValues_ + i).post.SetOrigin(mark.output(i));
      body_.result(firstState + i).SetOrigin(theta_.output(numValues_ + i));
    }
    if (value)
      body_.result(0).SetOrigin(accumulator_.Apply(accumulated, CarryOut(theta_, *value)));
    else if (firstState > 0)
      body_.result(0).SetOrigin(RouteTo(body_, body_.result(0).origin()));
  }

  Module &module_;
  const Symbol &function_;
  Region &body_;
  const Accumulator &accumulator_;
  size_t numValues_;
  ThetaNode &theta_;
  ValueTracker tracker_;
  rvsdg::StructuredBuilder &builder_;
  Variable repeats_;
  /// Each loop value's position and next value: the arguments, and then the accumulator's.
  std::vector<std::pair<size_t, Variable>> carried_;
  /// For by-value arguments that must be set aside, by their positions.
  std::map<size_t, Output *> rooms_;
};

uint64_t NumEntriesWithout(std::span<const LastCall> calls, const PassContext &context) {
  double count = context.hotness->CountOf(context.body()).value();
  for (const LastCall &last : calls)
    count -= context.hotness->CountOf(last.call->region()).value();
  return static_cast<uint64_t>(std::max(count, 1.0));
}

} // namespace

void EliminateTailRecursion(PassContext &context) {
  const Symbol &function = *context.function;
  Region &body = context.body();
  if (!::llvm::is_contained(context.module.ReferencesOf(function), &function) ||
      HasSpecialParameter(function) || As<FunctionType>(*function.valueType)->IsVariadic())
    return;
  std::vector<LastCall> calls = LastCallsOf(
      function,
      [&](const Node &node) {
        const CallSite &site = As<CallOperation>(&node)->site();
        // Without a gamma around it, the recursion has no end.
        return CallOperation::DirectCallee(node) == &function && site.type == function.valueType &&
               !site.effects.isPinned && &node.region() != &body;
      },
      EffectsApartFromRecursion(function));
  const bool givesConstant = body.nresults() > 2 && ConstantOperationOf(body.result(0).origin());
  Accumulator accumulator;
  std::erase_if(calls, [&](const LastCall &last) {
    return givesConstant ? !last.pending.empty() : !accumulator.Admit(last);
  });
  if (calls.empty() || HasDynamicAlloca(body) || !context.changes.TryChange())
    return;
  context.Remark(*function.definition, "turned tail recursion into a loop");
  if (function.entryCount > 0)
    context.function->entryCount = NumEntriesWithout(calls, context);
  Looper(context.module, function, accumulator).Run(std::move(calls), givesConstant);
  // Its attributes may say that it only reads those.
  if (HasByValueParameter(function))
    context.function->attributes =
        Intern(context.module, Attributes::Of(function).WithoutEffects());
  // The iterations share the allocas, whose states must therefore go around the loop.
  SerializeStates(*function.lambda());
  EliminateDeadNodes(body, context.log["dead-nodes"]);
}

} // namespace jlm::transforms
