#include "tools/check/solver/Execution.hpp"

#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "tools/check/solver/Operations.hpp"

namespace jlm::solver {
namespace {

using rvsdg::GammaNode;

const AttributeSet &OfParameter(const Attributes *attributes, size_t index) {
  static const AttributeSet none;
  return attributes && index < attributes->parameters.size() ? attributes->parameters[index] : none;
}

const AttributeSet &OfResult(const Attributes *attributes) {
  return attributes ? attributes->result : OfParameter(nullptr, 0);
}

/// Null unless the operand is the address of an intrinsic.
const OperationInfo *IntrinsicAt(Output &callee) {
  const Symbol *symbol = SymbolOf(TraceThroughBarriers(callee));
  return symbol && symbol->info && symbol->info->Has(trait::Intrinsic) ? symbol->info : nullptr;
}

bool NeedsNoState(const SimpleNode &node) {
  return node.operation().IsPure() && node.noutputs() == 1;
}

} // namespace

const Execution::Value &Execution::Evaluate(Output &output) {
  if (const auto known = values_.find(&output); known != values_.end())
    return known->second;
  if (!border_) {
    Run(output);
  } else if (output.type().IsState()) {
    Bind(output, {});
  } else if (Output &origin = TraceThroughBarriers(output); &origin != &output) {
    Bind(output, ValueOf(origin));
  } else if (const Scalars *given = border_(output, false)) {
    Bind(output, *given);
  } else {
    try {
      Run(output);
    } catch (const Unsupported &) {
      Bind(output, *border_(output, true));
    }
  }
  const Value &value = values_.at(&output);
  repeatsUndef_ |= value.mayBeUndef && output.HasUsers() && !output.OnlyUser();
  return value;
}

void Execution::Run(Output &output) {
  Node *node = output.node();
  if (const auto *gamma = As<GammaNode>(node))
    RunGamma(*gamma, output);
  else if (const auto *simple = As<SimpleNode>(node); simple && (!border_ || NeedsNoState(*simple)))
    RunSimple(*simple);
  else if (!node && Is<GammaNode>(output.region().owner()))
    values_[&output] = Value(Evaluate(AsArgument(output)->entry()->origin()));
  else
    throw Unsupported("a loop");
}

Truth Execution::Takes(const Region &arm) {
  const auto &gamma = *As<GammaNode>(arm.owner());
  const Scalar predicate = ValueOf(gamma.predicate().origin()).at(0);
  const bool isDefault = gamma.selector().default_arm() == arm.index();
  Truth isListed(predicate.bits.context(), false);
  for (const auto &[value, target] : gamma.selector().cases()) {
    if ((target == arm.index()) != isDefault)
      isListed = isListed || predicate.bits == predicate.bits.Constant(value);
  }
  return !predicate.isPoison && (isDefault ? !isListed : isListed);
}

const Execution::Entrance &Execution::EntranceOf(const Region &region) {
  if (const auto known = entrances_.find(&region); known != entrances_.end())
    return known->second;
  Entrance entrance{Truth(behaviour_.world.context(), true), {}};
  if (const auto *gamma = As<GammaNode>(region.owner())) {
    entrance = EntranceOf(gamma->region());
    entrance.isEntered = entrance.isEntered && Takes(region);
    for (size_t i = 0; !border_ && i < gamma->ninputs(); ++i)
      entrance.ancestors |= Evaluate(gamma->operand(i)).ancestors;
  }
  return entrances_.emplace(&region, entrance).first->second;
}

void Execution::Reach(const Region &region, const Ancestors &ancestors) {
  behaviour_.isReached = EntranceOf(region).isEntered && memory_.GetsPast(ancestors);
}

void Execution::RunGamma(const GammaNode &gamma, Output &wanted) {
  Ancestors ancestors = EntranceOf(gamma.arm(0)).ancestors;
  Truth takesAny(behaviour_.world.context(), false);
  for (const Region &arm : gamma.arms())
    takesAny = takesAny || Takes(arm);
  Reach(gamma.region(), ancestors);
  behaviour_.Forbid(!takesAny);

  Scalars chosen;
  bool mayBeUndef = false;
  repeatsUndef_ |= Evaluate(gamma.predicate().origin()).mayBeUndef;
  for (const Region &arm : gamma.arms()) {
    // What follows the gamma waits for all that is in it.
    for (const Input &result : arm.results()) {
      if (result.type().IsState())
        ancestors |= Evaluate(result.origin()).ancestors;
    }
    const Value value = Evaluate(arm.result(wanted.index()).origin());
    ancestors |= value.ancestors;
    mayBeUndef |= value.mayBeUndef;
    for (size_t i = 0; i < chosen.size(); ++i)
      chosen[i] = Pick(Takes(arm), value.scalars[i], chosen[i]);
    if (arm.index() == 0)
      chosen = value.scalars;
  }
  values_[&wanted] = {chosen, ancestors, mayBeUndef};
}

void Execution::RunSimple(const SimpleNode &node) {
  Ancestors ancestors = EntranceOf(node.region()).ancestors;
  std::vector<Scalars> operands;
  bool mayBeUndef = Is<UndefOperation>(&node);
  for (const Input &input : node.inputs()) {
    const Value &operand = Evaluate(input.origin());
    ancestors |= operand.ancestors;
    mayBeUndef |= operand.mayBeUndef && !Is<FreezeOperation>(&node);
    operands.push_back(operand.scalars);
  }
  Reach(node.region(), ancestors);
  const Scalars value = NeedsNoState(node) && !Is<IOBarrierOperation>(&node)
                            ? Apply(node.operation(), node.annotations, node.Operands())
                            : RunEffect(node, operands, ancestors);
  for (const Output &output : node.outputs())
    values_[&output] =
        output.type().IsState() ? Value{{}, ancestors} : Value{value, ancestors, mayBeUndef};
}

Scalars Execution::Apply(const rvsdg::SimpleOperation &operation,
                         const rvsdg::Annotations &annotations, const Outputs &operands) {
  // Running the operands may have gone to other regions.
  const Truth isReached = behaviour_.isReached;
  const auto *call = As<CallOperation>(operation);
  std::vector<Scalars> values;
  for (Output *operand : std::span(operands).subspan(call ? 1 : 0))
    values.push_back(ValueOf(*operand));
  behaviour_.isReached = isReached;
  if (call)
    return WithMetadata(RunIntrinsic(*call, annotations.flags, operands, values), annotations);
  const auto result = Compute(operation, annotations.flags, values, behaviour_);
  if (!result)
    throw Unsupported("the operation " + operation.debug_string());
  return *result;
}

Scalars Execution::RunIntrinsic(const CallOperation &call, Flags flags, const Outputs &operands,
                                std::span<const Scalars> values) {
  const OperationInfo *intrinsic = IntrinsicAt(*operands[0]);
  if (!intrinsic || !call.site().bundles.empty())
    throw Unsupported("a call");
  std::vector<Scalars> arguments;
  for (const Scalars &value : values)
    arguments.push_back(
        Constrain(value, OfParameter(call.site().attributes, arguments.size()), behaviour_));
  return Constrain(ComputeIntrinsic(*intrinsic, *call.result(0), flags, arguments, behaviour_),
                   OfResult(call.site().attributes), behaviour_);
}

Scalars Execution::WithMetadata(Scalars value, const rvsdg::Annotations &annotations) {
  AttributeSet stated;
  size_t numUnderstood = 0;
  if (const auto *range = MetadataOf<ValueRange>(annotations)) {
    stated.range = range->range;
    ++numUnderstood;
  }
  if (MetadataOf<NonNullValue>(annotations)) {
    stated.Set(Attribute::NonNull);
    ++numUnderstood;
  }
  if (annotations.metadata && annotations.metadata->size() > numUnderstood)
    behaviour_.approximation = "metadata other than !range and !nonnull";
  return Constrain(std::move(value), stated, behaviour_);
}

Scalars Execution::RunEffect(const SimpleNode &node, std::span<const Scalars> operands,
                             Ancestors &ancestors) {
  const std::string name = prefixOfAllocas_ + "#" + std::to_string(node.id());
  if (const auto *load = As<LoadNonVolatileOperation>(&node))
    return WithMetadata(
        memory_.Load(operands[0][0], load->GetLoadedType(), load->GetAlignment(), ancestors),
        node.annotations);
  if (const auto *alloca = As<AllocaOperation>(&node); alloca && AllocaOperation::Size(node))
    return {behaviour_.world.AddressOfLocal(
        name, node.output(0).type(), *AllocaOperation::Size(node), alloca->object().alignment)};
  if (Is<IOBarrierOperation>(&node))
    return operands[0];

  const auto *call = As<CallOperation>(&node);
  const Symbol *callee = call ? CallOperation::DirectCallee(node) : nullptr;
  if (const auto *store = As<StoreNonVolatileOperation>(&node))
    memory_.Store(operands[0][0], WithMetadata(operands[1], node.annotations),
                  store->GetStoredType(), store->GetAlignment(), ancestors);
  else if (const auto write = BlockWrite::Of(&node))
    RunBlockWrite(*write, operands, ancestors);
  else if (Is<LifetimeOperation>(&node))
    memory_.Forget(operands[0][0], ancestors);
  else if (Is<UnreachableOperation>(&node))
    behaviour_.Forbid(Truth(behaviour_.world.context(), true));
  else if (Calls(&node, Builtin::Assume) && call->site().bundles.empty())
    behaviour_.Forbid(operands[1][0].isPoison || operands[1][0].bits.isZero());
  else if (callee && callee == observer_)
    memory_.Observe(name, operands[1], ancestors);
  else if (!ArrangesStates(&node))
    throw Unsupported(callee ? "a call to " + callee->name
                      : call ? "a call"
                             : "the operation " + node.operation().debug_string());
  return {};
}

/// A copy that fits a register moves one integer, as LLVM's own passes assume: poison in one of its
/// bytes may spread to the others.
void Execution::RunBlockWrite(const BlockWrite &write, std::span<const Scalars> operands,
                              Ancestors &ancestors) {
  if (write.size == 0)
    return;
  if (write.size > MaxScalars)
    throw Unsupported("a copy or a fill of " + std::to_string(write.size) + " bytes");
  const bool isInteger = !write.IsFill() && write.size <= 8 && std::has_single_bit(write.size);
  const Type &bytes = *(isInteger ? TypePtr(IntegerType::Create(8 * write.size))
                                  : VectorType::Create(IntegerType::Create(8), write.size));
  const Scalar &source = operands[write.source.index()][0];
  const auto alignment = [](const Input &address) {
    return ValueAttributes::Of(address).Alignment();
  };
  if (Calls(write.target.node(), Builtin::MemCopy)) {
    const Bits &target = operands[write.target.index()][0].bits;
    behaviour_.Forbid(
        source.object == operands[write.target.index()][0].object && !(source.bits == target) &&
        ((source.bits - target).ult(write.size) || (target - source.bits).ult(write.size)));
  }
  const Scalars value = write.IsFill()
                            ? Scalars(write.size, source)
                            : memory_.Load(source, bytes, alignment(write.source), ancestors);
  memory_.Store(operands[write.target.index()][0], value, bytes, alignment(write.target),
                ancestors);
}

void Execution::Call(const Symbol &function, std::span<const Scalars> arguments,
                     bool runsDeadNodes) {
  const Region &body = function.definition->body();
  for (size_t i = 0; i < function.lambda()->NumParameters(); ++i) {
    const AttributeSet &attributes = OfParameter(function.attributes, i);
    if (attributes.Has(Attribute::NoAlias) || attributes.byValue)
      behaviour_.approximation = "the attributes noalias and byval";
    Bind(body.argument(i),
         i < arguments.size() ? Constrain(arguments[i], attributes, behaviour_) : Scalars());
  }
  Ancestors ancestors;
  for (const Input &result : body.results()) {
    const Value &value = Evaluate(result.origin());
    ancestors |= value.ancestors;
    ::llvm::append_range(result_, value.scalars);
  }
  if (runsDeadNodes)
    ForEachNode(body, [&](Node &node) {
      for (Output &output : node.outputs())
        Evaluate(output);
    });
  Reach(body, ancestors);
  returns_ = behaviour_.isReached;
  result_ = Constrain(result_, OfResult(function.attributes), behaviour_);
}

Truth Execution::IsRefinedBy(const Execution &target) const {
  return memory_.IsRefinedBy(target.memory_) &&
         (!returns_ || Refines(returns_.context(), result_, target.result_));
}

} // namespace jlm::solver
