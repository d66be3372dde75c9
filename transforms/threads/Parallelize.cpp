#include "transforms/threads/Parallelize.hpp"

#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/inlining/BodyCopier.hpp"
#include "transforms/support/EachFunction.hpp"
#include "transforms/support/History.hpp"
#include "transforms/support/Parts.hpp"
#include "transforms/support/Preheader.hpp"
#include "transforms/support/SerializeStates.hpp"
#include "transforms/threads/OpenMP.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

/// Such a constant has another value on each thread. Clang asks for the address by a call, but
/// older IR names the variable itself.
bool NamesThreadLocal(const ThetaNode &loop) {
  const auto names = [](const Node *node) {
    return node && std::ranges::any_of(SymbolsNamedBy(node->operation()), &Symbol::isThreadLocal);
  };
  return AnyNode(loop.body(), [&](Node &node) { return names(&node); }) ||
         std::ranges::any_of(loop.Operands(),
                             [&](Output *value) { return names(TraceOrigin(*value).node()); });
}

/// The rules may have changed the loop since it was marked.
std::optional<std::string_view> WhyNot(ThetaNode &loop, const std::optional<CountedLoop> &counted) {
  if (!counted || !counted->HasKnownCount() || counted->CounterBits() != 64 ||
      !counted->counter().step.isOne() || counted->counter().value.output.HasUsers())
    return "its trip count is not known";
  for (size_t i = 0; i < loop.NumLoopValues(); ++i) {
    const rvsdg::LoopValue value = loop.loop_value(i);
    if (Is<rvsdg::ControlType>(value.pre.type()) ||
        (!value.IsInvariant() && !value.pre.type().IsState() &&
         &value.pre != &counted->counter().value.pre))
      return "an iteration takes a value from the one before";
  }
  if (NamesThreadLocal(loop))
    return "it names a thread-local variable";
  const Preheader preheader(loop);
  if (!preheader.OnlyMemoryState() || !preheader.io_state())
    return "it does not have one memory state";
  return std::nullopt;
}

bool SetsErrno(Node &node) {
  return InfoOf(&node).otherMemory == OtherMemory::Errno;
}

bool IsIrregular(const ThetaNode &loop) {
  // A loop that the schedule could not count, or a call that may hold one.
  const auto dependsOnData = [](Node &node) {
    return Is<ThetaNode>(&node) ? !(node.annotations.flags & history::Scheduled)
                                : Is<CallOperation>(&node) && !CallsIntrinsic(&node);
  };
  return (loop.annotations.flags & history::Irregular) || AnyNode(loop.body(), dependsOnData);
}

/// What the loop takes from its function. It gets its own copies of constants.
Outputs CapturedBy(const ThetaNode &loop, const LoopCounter &counter) {
  Outputs captured;
  for (const Input &input : loop.inputs()) {
    Output &value = input.origin();
    if (&input != &counter.value.input && !value.type().IsState() &&
        !ConstantOperationOf(TraceOrigin(value)) && !::llvm::is_contained(captured, &value))
      captured.push_back(&value);
  }
  return captured;
}

/// A function that runs the loop from one value of its counter up to another.
Symbol &Extract(Module &module, const Symbol &function, ThetaNode &loop, const LoopCounter &counter,
                const Outputs &captured) {
  Types parameters(2, counter.value.pre.type().shared());
  ::llvm::append_range(parameters, TypesOf(captured));
  Symbol &part = DeclarePartOf(module, function, ".loop", nullptr, parameters);
  rvsdg::LambdaNode &lambda = module.DefineFunction(part);
  Region &body = lambda.body();
  Output &io = body.argument(parameters.size());
  Output &memory = body.argument(parameters.size() + 1);

  BodyCopier copier(module, part, function, nullptr);
  for (Output *operand : loop.Operands()) {
    const size_t index = std::ranges::find(captured, operand) - captured.begin();
    if (const auto *constant = ConstantOperationOf(TraceOrigin(*operand)))
      copier.Substitute(*operand, CreateValue(body, *constant));
    else if (operand->type().IsState())
      copier.Substitute(*operand, Is<IOStateType>(operand->type()) ? io : memory);
    else
      copier.Substitute(*operand, body.argument(index < captured.size() ? 2 + index : 0));
  }
  copier.CopyNode(loop, body);
  ThetaNode &copy = *As<ThetaNode>(copier[loop.output(0)].node());
  const rvsdg::LoopValue own = copy.loop_value(counter.value.input.index());
  own.input.SetOrigin(body.argument(0));
  Output &end = RouteTo(copy.body(), body.argument(1));
  copy.SetPredicate(CompareOperation::Create(RepeatsIfTrue(copy) ? Relation::Slt : Relation::Sge,
                                             own.post.origin(), end),
                    rvsdg::Selector(copy.selector()));
  lambda.SetResults(Outputs{&io, &Preheader(copy).OnlyMemoryState().value().output});
  return part;
}

void ReplaceByCall(const PassContext &context, ThetaNode &loop, const CountedLoop &counted,
                   Symbol &launcher, const Outputs &captured) {
  const Preheader preheader(loop);
  const LoopCounter &counter = counted.counter();
  Output &end = BinaryOperation::Create(BinaryKind::Add, counter.start(),
                                        counted.MakeTripCount(counter.start().type()));
  Outputs operands{&CreateValue(loop.region(), SymbolOperation(launcher)), &counter.start(), &end};
  ::llvm::append_range(operands, captured);
  const CallOperation operation(
      {.type = std::static_pointer_cast<const FunctionType>(launcher.valueType),
       .effects = {.mayUnwind = false}},
      TypesOf(operands));
  const rvsdg::LoopValue memory = preheader.OnlyMemoryState().value();
  operands.insert(operands.end(), {preheader.io_state(), &memory.input.origin()});
  SimpleNode &call = SimpleNode::Create(loop.region(), operation, operands);
  call.annotations.location = LocationOfCallFor(loop, *context.function);
  Outputs replacements = loop.Operands();
  replacements[memory.output.index()] = &call.output(1);
  ReplaceNode(loop, replacements);
}

void ParallelizeIn(PassContext &context) {
  std::vector<ThetaNode *> loops;
  ForEachNode(context.body(), [&](Node &node) {
    if (Is<ThetaNode>(&node) && (node.annotations.flags & history::Parallel))
      loops.push_back(As<ThetaNode>(&node));
  });
  bool hasChanged = false;
  for (ThetaNode *loop : loops) {
    loop->annotations.flags &= ~history::Parallel;
    const auto counted = CountedLoop::Of(*loop);
    auto reason = WhyNot(*loop, counted);
    if (!reason)
      reason = WhyNoThreads(context.module, *context.function);
    if (reason) {
      context.RemarkMissed(*loop, "did not parallelize a loop: ", *reason);
      continue;
    }
    if (!context.changes.TryChange())
      continue;
    context.Remark(*loop, "made a loop run on several threads");
    const Outputs captured = CapturedBy(*loop, counted->counter());
    Symbol &part = Extract(context.module, *context.function, *loop, counted->counter(), captured);
    Symbol &launcher = DefineLauncher(context.module, *context.function,
                                      {part, AnyNode(loop->body(), SetsErrno), IsIrregular(*loop)});
    ReplaceByCall(context, *loop, *counted, launcher, captured);
    hasChanged = true;
  }
  // The calls must take all states.
  if (hasChanged)
    SerializeStates(*context.function->lambda());
}

} // namespace

void Parallelize(PassContext &context) {
  ForEachOptimizedFunction(context, ParallelizeIn);
  context.module.Link();
}

} // namespace jlm::transforms
