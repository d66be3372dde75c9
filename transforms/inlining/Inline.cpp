#include "transforms/inlining/Inline.hpp"

#include "jlm/llvm/analysis/memory/StackFrame.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/CallLike.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/inlining/BodyCopier.hpp"
#include "transforms/inlining/RestrictPromise.hpp"
#include "transforms/inlining/Unwinding.hpp"
#include "transforms/support/ByValue.hpp"

namespace jlm::transforms {
namespace {

/// Passes recurse over nested regions, so inlining must not nest them without bound.
constexpr size_t MaxDepthAfterInlining = 1000;

size_t Height(const Region &region) {
  size_t height = 0;
  for (Node &node : region.nodes()) {
    if (const auto *structural = As<rvsdg::StructuralNode>(&node)) {
      for (const Region &subregion : structural->subregions())
        height = std::max(height, 1 + Height(subregion));
    }
  }
  return height;
}

bool ThrowsOtherThan(const Region &body, const Type &exception) {
  return AnyNode(body, [&](Node &node) {
    return Is<ResumeOperation>(&node) && &ResumeOperation::Exception(node).type() != &exception;
  });
}

/// The body is first copied into the one arm of a gamma, which dissolves in the end.
class Inliner final : BodyCopier {
public:
  Inliner(Module &module, Symbol &caller, SimpleNode &call)
      : BodyCopier(module, caller, *CallOperation::DirectCallee(call), call.annotations.location),
        module_(module), caller_(*caller.lambda()), callee_(*CallOperation::DirectCallee(call)),
        call_(call), pad_(As<CallOperation>(&call)->landing_pad()),
        isOptimized_(!caller.traits.mustNotBeOptimized), renamer_(caller_.body()),
        promise_(callee_, caller_.body()) {}

  std::vector<SimpleNode *> Run() {
    const rvsdg::InsertBefore position(call_);
    auto &container = rvsdg::GammaNode::Create(rvsdg::LabelOperation::Create(call_.region(), 0),
                                               rvsdg::Selector::Always());
    Region &region = container.arm(0);
    for (Output *result : CopyBody(region))
      container.AddExit({&result, 1});
    promise_.StateOfLoops(region);
    const size_t numResults = container.noutputs();
    if (pad_) {
      const Outcome outcome = MakeUnwindingExplicit(region, throwers_, *pad_->exceptionType);
      container.AddExit({&outcome.predicate, 1});
      container.AddExit({&outcome.exception, 1});
    }
    EndLives(region.result(numResults - 1));
    if (savedStack_)
      RestoreStack(region.result(numResults - 2), region.result(numResults - 1));
    const Outputs results = Dissolve(region);
    call_.region().Remove(container);

    ReplaceCall(std::span(results).first(numResults), std::span(results).subspan(numResults));
    MergeIntoEntryState(caller_, allocaStates_);
    return std::move(calls_);
  }

private:
  /// Gives the callee's results.
  Outputs CopyBody(Region &region) {
    const rvsdg::LambdaNode &lambda = *callee_.lambda();
    CurrentStates states{&RouteTo(region, StateAtCall(EntryIOState(caller_))),
                         &RouteTo(region, StateAtCall(EntryMemoryState(caller_)))};
    for (size_t i = 0; i + 2 < lambda.NumParameters(); ++i)
      Substitute(lambda.body().argument(i),
                 RouteTo(region, CallOperation::Arguments(call_)[i].origin()));
    for (Node &node : lambda.body().nodes()) {
      if (Is<AllocaOperation>(&node))
        CopyAlloca(node, states);
    }
    for (const ByValueParameter &parameter : ByValueParametersOf(module_, callee_))
      CopyArgument(parameter, states);
    if (HasDynamicAlloca(lambda.body()))
      savedStack_ = &CreateStackSave(module_, states);
    Substitute(EntryIOState(lambda), *states.io);
    Substitute(EntryMemoryState(lambda), *states.memory);

    return CopyContents(lambda.body(), region);
  }

  /// After the callee has returned or unwound.
  void RestoreStack(Input &io, Input &memory) {
    CurrentStates states{&io.origin(), &memory.origin()};
    CreateStackRestore(module_, *savedStack_, states);
    io.SetOrigin(*states.io);
    memory.SetOrigin(*states.memory);
  }

  /// The call's state of that kind. A call without an I/O state has promised to return, so for the
  /// barriers of its body an earlier one will do.
  Output &StateAtCall(Output &entryState) const {
    for (const Input &input : call_.inputs()) {
      if (&input.type() == &entryState.type())
        return input.origin();
    }
    Output *awaited =
        Is<IOStateType>(entryState.type()) ? AwaitedIOState(CallOperation::Callee(call_)) : nullptr;
    return awaited ? *awaited : entryState;
  }

  void CopyArgument(const ByValueParameter &parameter, CurrentStates &states) {
    const Output &pointer = callee_.lambda()->body().argument(parameter.index);
    const Node &room = CreateRoomFor(parameter, caller_);
    allocaStates_.push_back(&AllocaOperation::State(room));
    Output &copy = StartLife(room, states);
    CopyByValue(module_, parameter, copy, (*this)[pointer], states).annotations.location =
        call_.annotations.location;
    Substitute(pointer, copy);
  }

  /// In the caller's own region, so that the stack does not grow when the call is in a loop.
  void CopyAlloca(Node &alloca, CurrentStates &states) {
    Region &body = caller_.body();
    const SimpleNode *copy = nullptr;
    {
      const rvsdg::InsertBefore position(*body.first_node());
      Output &count =
          CreateValue(body, *ConstantOperationOf(TraceOrigin(AllocaOperation::Count(alloca))));
      copy = &SimpleNode::Create(body, *As<AllocaOperation>(&alloca), {&count});
    }
    AllocaOperation::Address(*copy).SetName(AllocaOperation::Address(alloca).name());
    allocaStates_.push_back(&AllocaOperation::State(*copy));
    allocas_[&alloca] = copy;
    if (As<AllocaOperation>(&alloca)->object().role != StackObject::Role::Plain ||
        !AllocaOperation::Address(alloca).HasUsers() || !MarksLives())
      return;
    if (!calleeFrame_)
      calleeFrame_.emplace(callee_);
    // An exception passes the callee's own markers by, and the caller may go on after it.
    if (!HasLifetimeStart(alloca))
      StartLife(*copy, states);
    else if (calleeFrame_->MayStayAlive(alloca) || (pad_ && !pad_->clauses.empty()))
      marked_.push_back(&RouteTo(states.io->region(), AllocaOperation::Address(*copy)));
  }

  /// Without optimization the code generator shares nothing, and a call without a memory state has
  /// only objects that nothing uses.
  bool MarksLives() const { return isOptimized_ && NumMemoryStateInputs(call_) > 0; }

  /// The object lived only as long as the call. Markers say so, and then the objects of different
  /// calls share their room. Gives its address.
  Output &StartLife(const Node &alloca, CurrentStates &states) {
    Output &address = RouteTo(states.io->region(), AllocaOperation::Address(alloca));
    if (MarksLives()) {
      states.memory =
          &LifetimeOperation::Create(LifetimeOperation::Event::Start, address, *states.memory);
      marked_.push_back(&address);
    }
    return address;
  }

  /// After the callee has returned or unwound.
  void EndLives(Input &memory) const {
    for (Output *address : marked_)
      memory.SetOrigin(
          LifetimeOperation::Create(LifetimeOperation::Event::End, *address, memory.origin()));
  }

  void ReplaceCall(rvsdg::OutputSpan results, rvsdg::OutputSpan outcome) {
    Outputs replacements(results.begin(), results.end() - 2);
    replacements.insert(replacements.end(), outcome.begin(), outcome.end());
    const States states = As<CallOperation>(&call_)->site().effects.states();
    if (states.hasIO)
      replacements.push_back(results.end()[-2]);
    if (states.numMemoryStates > 0)
      replacements.push_back(results.back());
    Node *callee = CallOperation::Callee(call_).node();
    ReplaceNode(call_, replacements);
    // Left there, the callee's address would keep it in the module.
    while (Is<SimpleNode>(callee) && !callee->HasUsers()) {
      Node &unused =
          *std::exchange(callee, callee->ninputs() > 0 ? callee->operand(0).node() : nullptr);
      unused.region().Remove(unused);
    }
  }

  using BodyCopier::Adapt;
  rvsdg::Annotations Adapt(const rvsdg::Annotations &annotations) override {
    rvsdg::Annotations copy = BodyCopier::Adapt(annotations);
    renamer_.Restate(annotations, copy);
    return copy;
  }

  Outputs CopySimple(SimpleNode &node, Region &target, const Outputs &operands) override {
    if (const Node *alloca = allocas_.lookup(&node))
      return {&RouteTo(target, AllocaOperation::Address(*alloca)),
              &RouteTo(target, (*this)[EntryMemoryState(*callee_.lambda())])};
    if (Is<CallOperation>(&node))
      return CopyCall(node, target, operands);
    if (const CallOperation *call = CallMadeBy(node.operation())) {
      if (std::optional<LandingPad> pad = PadFor(node, *call))
        return AddCopy(node, *WithLandingPad(node.operation(), std::move(*pad)), target, operands)
            .second;
    }
    Outputs results = Copier::CopySimple(node, target, operands);
    if (!results.empty() && results[0]->node())
      promise_.State(node, *results[0]->node());
    if (pad_ && Is<ResumeOperation>(&node))
      throwers_.insert(results[0]->node());
    return results;
  }

  Outputs CopyCall(SimpleNode &node, Region &target, const Outputs &operands) {
    const CallOperation &original = *As<CallOperation>(&node);
    CallSite site = original.site();
    // A tail call may not touch the frame that it is in, which now has the caller's allocas.
    if (site.tail != TailCall::Forbidden)
      site.tail = TailCall::None;
    const CallOperation call(std::move(site), original.ValueOperandTypes(), PadFor(node, original));
    auto [copy, results] = AddCopy(node, call, target, operands);
    calls_.push_back(copy);
    return std::move(results);
  }

  /// That of the copy of a node which makes the call.
  std::optional<LandingPad> PadFor(const Node &node, const CallOperation &call) const {
    std::optional<LandingPad> pad = call.landing_pad();
    if (pad_ && pad)
      pad->AlsoCatch(*pad_);
    return !pad && call.site().effects.mayUnwind && !CallsIntrinsic(&node) ? pad_ : pad;
  }

  /// Gives the copy, and what stands for the node's results. The operation may have gained a pad.
  std::pair<SimpleNode *, Outputs> AddCopy(const Node &node,
                                           const rvsdg::SimpleOperation &operation, Region &target,
                                           const Outputs &operands) {
    SimpleNode &copy = SimpleNode::Create(target, operation, operands);
    copy.annotations = Adapt(node.annotations);
    Outputs results = copy.Results();
    if (copy.noutputs() > node.noutputs()) {
      throwers_.insert(&copy);
      std::erase(results, &CallOperation::Outcome(copy));
      std::erase(results, &CallOperation::Exception(copy));
    }
    return {&copy, std::move(results)};
  }

  Module &module_;
  rvsdg::LambdaNode &caller_;
  const Symbol &callee_;
  SimpleNode &call_;
  const std::optional<LandingPad> &pad_;
  bool isOptimized_;
  ActivationRenamer renamer_;
  RestrictPromise promise_;
  Output *savedStack_ = nullptr;
  ::llvm::DenseMap<const Node *, const Node *> allocas_;
  std::optional<FrameSize> calleeFrame_;
  /// The addresses of the objects whose lives end with the call.
  Outputs marked_;
  Outputs allocaStates_;
  ::llvm::DenseSet<Node *> throwers_;
  std::vector<SimpleNode *> calls_;
};

} // namespace

InlineHint HintFor(const Node &call, const Symbol &callee) {
  const InlineHint hint = As<CallOperation>(&call)->site().inlineHint;
  return hint == InlineHint::None ? callee.traits.inlineHint : hint;
}

std::optional<std::string_view> WhyNotInlinable(const Module &module, const Symbol &caller,
                                                const Node &call) {
  const Symbol *callee = CallOperation::DirectCallee(call);
  const CallSite &site = As<CallOperation>(&call)->site();
  if (!callee || !callee->lambda())
    return "its body is not known";
  if (callee->isInterposable)
    return "another definition may replace it";
  if (callee == &caller)
    return "it is recursive";
  if (site.type != callee->valueType)
    return "it is called with another signature";
  if (callee->traits.needsOwnFrame || site.tail == TailCall::Required)
    return "it needs a frame of its own";
  if (callee->traits.mustNotBeCopied)
    return "it has a call that must not be copied";
  if (site.effects.states().numMemoryStates == 0 &&
      (!callee->foundEffects || callee->foundEffects->readsMemory))
    return "the call has no memory state for the callee's locals";
  if (const auto &pad = As<CallOperation>(&call)->landing_pad();
      pad && ThrowsOtherThan(callee->definition->body(), *pad->exceptionType))
    return "its exceptions have another type";
  if (!site.bundles.empty())
    return "the call has operand bundles";
  if (!module.source().AreCompatible(caller, *callee, HintFor(call, *callee) == InlineHint::Always))
    return "its attributes conflict with the caller's";
  if (NestingDepth(call.region()) + Height(callee->definition->body()) > MaxDepthAfterInlining)
    return "the regions would nest too deep";
  return std::nullopt;
}

std::vector<SimpleNode *> InlineCall(Module &module, Symbol &caller, SimpleNode &call) {
  return Inliner(module, caller, call).Run();
}

} // namespace jlm::transforms
