// Lays out regions, gammas, thetas and calls, and hands simple nodes to `Operations.hpp`.

#include "jlm/llvm/interpreter/Translate.hpp"
#include "jlm/llvm/interpreter/library/Blas.hpp"
#include "jlm/llvm/interpreter/translate/Operations.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/Labels.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"

#include <fmt/core.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>

namespace jlm::llvm::interpreter {
namespace {

using rvsdg::GammaNode;
using rvsdg::Selector;
using rvsdg::ThetaNode;

/// Translating a node takes about as long as running this many.
constexpr uint64_t StepsPerNode = 40;

/// Whether it needs no instruction. A constant gets its slots where it is used.
bool IsSilent(Node &node) {
  const auto *simple = As<SimpleNode>(&node);
  return (simple && simple->operation().IsConstant() && !As<Interpretable>(node.operation())) ||
         Is<IOBarrierOperation>(&node) || Is<MayNotEndOperation>(&node) ||
         Is<MemoryStateMergeOperation>(&node) || Is<MemoryStateJoinOperation>(&node) ||
         Is<MemoryStateSplitOperation>(&node);
}

/// The nodes that the region's results and the wanted values depend on, in an order in which they
/// can run.
std::vector<Node *> LiveNodes(const Region &region, ::llvm::function_ref<bool(Output &)> isWanted) {
  ::llvm::SmallDenseSet<const Node *, 8> dead;
  const auto isUsed = [&](Output &output) {
    if (!output.HasUsers())
      return isWanted(output);
    return std::ranges::any_of(output.users(), [&](const Input &user) {
      return !user.node() || !dead.contains(user.node());
    });
  };
  std::vector<Node *> order = TopDown(region);
  for (const Node *node : std::views::reverse(order)) {
    if (std::ranges::none_of(node->outputs(), isUsed))
      dead.insert(node);
  }
  std::erase_if(order, [&](const Node *node) { return dead.contains(node); });
  return order;
}

/// The one value that leads to the arm, if there is just one.
std::optional<Selector::Value> OnlyValueOf(const Selector &selector, uint32_t arm) {
  const std::vector<Selector::Value> values = selector.ValuesOf(arm);
  return values.size() == 1 && selector.default_arm() != arm ? std::optional(values[0])
                                                             : std::nullopt;
}

void Check(const Claim &claim, const Output &value, ArrayRef<Cell> cells) {
  Tag marks = 0;
  const APInt bits = TakeScalar(cells, WidthOf(value.type()), marks);
  if (!marks && !claim.holds(bits))
    throw Fault{Stop::Reason::WrongClaim,
                fmt::format("a wrong claim: {} is said to be {}, but is {}",
                            rvsdg::Reference(value), claim.text,
                            ::llvm::toString(bits, 10, /*Signed=*/false))};
}

class Translator {
public:
  explicit Translator(Machine &machine) : machine_(machine), emitter_(machine) {}

  Routine Function(const Symbol &function) {
    const rvsdg::LambdaNode &lambda = *function.lambda();
    const Region &body = lambda.body();
    Routine &routine = emitter_.routine();
    routine.symbol = &function;
    routine.isVariadic = As<FunctionType>(*function.valueType)->IsVariadic();

    emitter_.node = &lambda;
    for (size_t i = 0; i < lambda.NumParameters(); ++i)
      slots_[&body.argument(i)] = emitter_.NewSlots(body.argument(i).type());
    routine.numParameters = routine.numSlots;
    for (const ByValueParameter &parameter : ByValueParametersOf(machine_.module(), function))
      CopyParameter(parameter, slots_[&body.argument(parameter.index)][0]);

    AddContents(lambda.body());
    emitter_.node = &lambda;
    for (const Input &result : body.results())
      routine.results.append(SlotsOf(result.origin()));
    return Finish();
  }

  Routine Nodes(ArrayRef<Node *> nodes, ArrayRef<Output *> results) {
    AddNodes(nodes);
    for (Output *result : results)
      emitter_.routine().results.append(SlotsOf(*result));
    return Finish();
  }

private:
  Routine Finish() {
    emitter_.Emit(Instruction{Opcode::Return});
    return std::move(emitter_.routine());
  }

  void CopyParameter(const ByValueParameter &parameter, Slot slot) {
    const uint64_t size = emitter_.layout().Stride(*parameter.type).value_or(0);
    emitter_.Emit([=, alignment = parameter.alignment](Machine &machine, Cell *frame) {
      machine.Spend(size / Machine::BytesPerStep);
      const Cell copy = machine.memory().Push(size, alignment, nullptr);
      machine.memory().Copy(copy, std::exchange(frame[slot], copy), size);
    });
  }

  Slots SlotsOf(Output &value) {
    if (value.type().IsState())
      return {};
    Output &origin = TraceThroughBarriers(value);
    if (const auto known = slots_.find(&origin); known != slots_.end())
      return known->second;
    // Otherwise what computes it was refused, and no run gets here.
    return origin.node() && IsSilent(*origin.node()) ? ConstantSlots(origin)
                                                     : emitter_.NewSlots(origin.type());
  }

  Slots ConstantSlots(Output &constant) {
    try {
      if (Is<UndefOperation>(constant.node()))
        return emitter_.Emit(constant.type(), {}, [&constant](Machine &machine, ArrayRef<Cell>) {
          return machine.globals().ValueOf(constant);
        });
      return emitter_.Constants(machine_.globals().ValueOf(constant));
    } catch (const Fault &fault) {
      Postpone(fault);
      return emitter_.NewSlots(constant.type());
    }
  }

  /// A run stops here, if it gets here.
  void Postpone(const Fault &fault) {
    if (fault.reason == Stop::Reason::BudgetSpent)
      fault.Throw();
    emitter_.routine().mayRefuse |= fault.reason == Stop::Reason::Refused;
    emitter_.Emit([fault](Machine &, Cell *) { fault.Throw(); });
  }

  Operands OperandsOf(const auto &inputs) {
    Operands operands;
    for (const Input &input : inputs) {
      if (!input.type().IsState())
        operands.push_back({&input.type(), SlotsOf(input.origin())});
    }
    return operands;
  }

  void AddNodes(ArrayRef<Node *> nodes) {
    for (Node *node : nodes) {
      if (IsSilent(*node))
        continue;
      if (machine_.IsSealed())
        machine_.Spend(StepsPerNode);
      emitter_.node = node;
      if (auto *gamma = As<GammaNode>(node)) {
        AddGamma(*gamma);
      } else if (auto *theta = As<ThetaNode>(node)) {
        AddTheta(*theta);
      } else {
        try {
          AddSimple(*node);
        } catch (const Fault &fault) {
          Postpone(fault);
        }
      }
      AddChecks(node->outputs());
    }
  }

  void AddContents(Region &region) {
    AddChecks(region.arguments());
    AddNodes(LiveNodes(region, [&](Output &value) { return ClaimAbout(value).has_value(); }));
  }

  std::optional<Claim> ClaimAbout(Output &value) const {
    const auto &claimAbout = machine_.options().claimAbout;
    const bool isScalar =
        claimAbout && (Is<IntegerType>(value.type()) || Is<FloatType>(value.type()) ||
                       Is<PointerType>(value.type()));
    // The ports of gammas and thetas have slots only if they have users.
    return isScalar && (value.HasUsers() || Is<SimpleNode>(value.node())) ? claimAbout(value)
                                                                          : std::nullopt;
  }

  void AddChecks(const auto &values) {
    for (Output &value : values) {
      if (std::optional<Claim> claim = ClaimAbout(value))
        emitter_.Emit(Operand{&value.type(), SlotsOf(value)},
                      [&value, claim = std::move(*claim)](Machine &, ArrayRef<Cell> cells) {
                        Check(claim, value, cells);
                      });
    }
  }

  /// Jumps to the arms' starts, which `AimBranch` gives later. `near` is the arm that follows.
  size_t AddBranch(const Selector &selector, Slot predicate, uint32_t near) {
    const bool isTwoWay = selector.NumArms() == 2;
    for (const uint32_t arm : {near, 1 - near}) {
      if (const auto value = isTwoWay ? OnlyValueOf(selector, arm) : std::nullopt)
        return emitter_.Emit(
            Instruction{.opcode = arm == near ? Opcode::JumpIfUnequal : Opcode::JumpIfEqual,
                        .a = predicate,
                        .immediate = static_cast<int64_t>(*value)});
    }
    std::vector<SwitchPlan> &switches = emitter_.routine().switches;
    switches.push_back({&selector, std::vector<int32_t>(selector.NumArms(), 1)});
    return emitter_.Emit(Instruction{
        .opcode = Opcode::Switch, .a = predicate, .immediate = std::ssize(switches) - 1});
  }

  /// For each arm but the near one.
  void AimBranch(size_t branch, size_t arm, size_t start) {
    const Instruction &instruction = emitter_.routine().instructions[branch];
    if (instruction.opcode == Opcode::Switch)
      emitter_.routine().switches[instruction.immediate].distances[arm] =
          static_cast<int32_t>(start - branch);
    else
      emitter_.Aim(branch, start);
  }

  void AddGamma(GammaNode &gamma) {
    std::vector<size_t> exits;
    Slots targets;
    for (Output &output : gamma.outputs()) {
      if (!output.HasUsers() || output.type().IsState())
        continue;
      exits.push_back(output.index());
      targets.append(slots_[&output] = emitter_.NewSlots(output.type()));
    }

    const size_t branch = AddBranch(gamma.selector(), SlotsOf(gamma.predicate().origin())[0], 0);
    const Slot firstFree = emitter_.slot_mark();
    std::vector<size_t> jumpsToEnd;
    for (Region &arm : gamma.arms()) {
      if (arm.index() > 0) {
        jumpsToEnd.push_back(emitter_.Emit(Instruction{Opcode::Jump}));
        AimBranch(branch, arm.index(), emitter_.position());
      }
      AddContents(arm);
      emitter_.node = &gamma;
      Slots sources;
      for (const size_t exit : exits)
        sources.append(SlotsOf(arm.result(exit).origin()));
      emitter_.EmitMoves(targets, sources);
      emitter_.ReuseSlotsFrom(firstFree);
    }
    for (const size_t jump : jumpsToEnd)
      emitter_.Aim(jump, emitter_.position());
  }

  void AddTheta(ThetaNode &theta) {
    std::vector<Input *> posts;
    Slots carried;
    for (size_t i = 0; i < theta.NumLoopValues(); ++i) {
      const rvsdg::LoopValue value = theta.loop_value(i);
      if (value.pre.type().IsState() || (!value.pre.HasUsers() && !value.output.HasUsers()))
        continue;
      if (value.IsInvariant()) {
        if (value.output.HasUsers())
          Define(value.output, SlotsOf(value.input.origin()));
        continue;
      }
      const Slots slots = emitter_.NewSlots(value.pre.type());
      if (value.pre.HasUsers())
        emitter_.EmitMoves(slots, SlotsOf(value.input.origin()));
      Define(value.pre, slots);
      Define(value.output, slots);
      carried.append(slots);
      posts.push_back(&value.post);
    }

    const Slot firstFree = emitter_.slot_mark();
    const size_t start = emitter_.position();
    AddContents(theta.body());
    emitter_.node = &theta;
    Slot predicate = SlotsOf(theta.predicate().origin())[0];
    if (::llvm::is_contained(carried, predicate))
      predicate = emitter_.EmitValue({.opcode = Opcode::Move, .a = predicate});
    Slots sources;
    for (Input *post : posts)
      sources.append(SlotsOf(post->origin()));
    emitter_.EmitMoves(carried, sources);
    AimBranch(AddBranch(theta.selector(), predicate, ThetaNode::Exit), ThetaNode::Repeat, start);
    emitter_.ReuseSlotsFrom(firstFree);
  }

  void Define(const Output &output, Slots slots) { slots_[&output] = std::move(slots); }

  void AddSimple(Node &node) {
    if (Is<CallOperation>(&node)) {
      AddCall(node);
      return;
    }
    if (const auto *routine = As<blas::BlasOperation>(&node)) {
      AddBlasNode(node, *routine);
      return;
    }
    const Operands operands = OperandsOf(node.inputs());
    for (const auto emit : {EmitComputingNode, EmitMemoryNode, EmitElementNode}) {
      if (std::optional<Slots> slots = emit(emitter_, node, operands)) {
        Define(node.output(0), std::move(*slots));
        return;
      }
    }

    if (Is<UnreachableOperation>(&node))
      Undefined("the run has come to `unreachable`");
    if (Is<ResumeOperation>(&node) && !machine_.IsSealed())
      emitter_.Emit(operands, [](Machine &m, ArrayRef<Cell> c) { m.outside().Resume(c.front()); });
    else
      AddForeignNode(node, operands);
  }

  /// An operation that a user of the library has added.
  void AddForeignNode(Node &node, const Operands &operands) {
    const auto *meaning = As<Interpretable>(node.operation());
    if (!meaning || (machine_.IsSealed() && !As<SimpleNode>(&node)->operation().IsPure()))
      Refuse("the operation " + node.operation().debug_string());

    Types results;
    Slots targets;
    for (const Output &output : node.outputs()) {
      if (output.type().IsState())
        continue;
      results.push_back(output.type().shared());
      targets.append(slots_[&output] = emitter_.NewSlots(output.type()));
    }
    emitter_.Emit([=, sources = Flatten(operands),
                   type = StructType::Create(results)](Machine &machine, Cell *frame) {
      const Cells cells = Gather(frame, sources);
      for (const Cell &cell : machine.IsSealed() ? cells : Cells())
        Need(machine.memory().AsInteger(cell), "an operation of another dialect on");
      ArrayRef<Cell> rest = cells;
      Values values;
      for (const Operand &operand : operands)
        values.push_back(TakeValue(rest, *operand.type));
      Cells given;
      AppendValue(given, Value::Aggregate(meaning->Interpret(values)), *type);
      Scatter(frame, targets, given);
    });
  }

  void AddBlasNode(const Node &node, const blas::BlasOperation &operation) {
    const Operands arguments = OperandsOf(Node::InputIteratorRange(node, 1, node.ninputs()));
    const auto run = [&operation](Machine &machine, ArrayRef<Cell> cells) {
      return RunBlas(machine, operation, cells);
    };
    if (operation.routine().GivesNumber())
      Define(node.output(0), emitter_.Emit(node.output(0).type(), arguments, run));
    else
      emitter_.Emit(arguments, run);
    // The error handler runs as a callback, which no exception can leave.
    if (operation.call().landing_pad())
      Define(CallOperation::Outcome(node), {emitter_.Constant({CallOperation::Returned})});
  }

  void AddCall(Node &node) {
    const CallOperation &call = *As<CallOperation>(&node);
    Output &address = TraceThroughBarriers(CallOperation::Callee(node));
    const auto *foreign = As<ForeignValueOperation>(address.node());
    if (foreign && foreign->debug_string().starts_with("asm "))
      Refuse("inline assembly");

    CallPlan plan{.node = &node, .site = call.site()};
    if (call.landing_pad()) {
      plan.pad = &*call.landing_pad();
      plan.unwinding = {emitter_.NewSlot()};
      emitter_.EmitMoves(plan.unwinding, emitter_.Constant({CallOperation::Returned}));
      Define(CallOperation::Outcome(node), plan.unwinding);
      Output &exception = CallOperation::Exception(node);
      plan.unwinding.append(slots_[&exception] = emitter_.NewSlots(exception.type()));
    }

    const Operands arguments = OperandsOf(CallOperation::Arguments(node));
    const Symbol *callee = CallOperation::DirectCallee(node);
    std::optional<Slots> results = callee ? EmitInPlace(*callee, node, arguments) : std::nullopt;
    if (!results) {
      if (callee)
        plan.callee = &machine_.FunctionOf(*callee);
      else
        plan.address = SlotsOf(address)[0];
      results = EmitCall(std::move(plan), arguments);
    }
    if (const Output *value = CallOperation::Value(node))
      Define(*value, std::move(*results));
  }

  /// For a callee that is only a name for an operation.
  std::optional<Slots> EmitInPlace(const Symbol &callee, const Node &call,
                                   const Operands &arguments) {
    // The address of a label is its number.
    if (callee.name.starts_with(LabelNumberingPrefix) && !machine_.IsSealed())
      return arguments[0].slots;
    const std::string_view stem = IntrinsicStem(callee.name);
    if (stem.empty())
      return std::nullopt;
    const Type *type = As<CallOperation>(&call)->site().type->result().get();
    std::optional<Slots> slots = EmitOtherIntrinsic(emitter_, stem, type, arguments);
    return slots || !type
               ? slots
               : EmitNumericIntrinsic(emitter_, stem, *type, arguments, call.annotations.flags);
  }

  Slots EmitCall(CallPlan plan, const Operands &arguments) {
    for (const Operand &argument : arguments)
      plan.argumentTypes.push_back(argument.type->shared());
    plan.arguments = Flatten(arguments);
    if (const TypePtr &result = plan.site.type->result())
      plan.results = emitter_.NewSlots(*result);
    std::vector<CallPlan> &calls = emitter_.routine().calls;
    emitter_.Emit(Instruction{.opcode = Opcode::Call, .immediate = std::ssize(calls)});
    return calls.emplace_back(std::move(plan)).results;
  }

  Machine &machine_;
  Emitter emitter_;
  ::llvm::DenseMap<const Output *, Slots> slots_;
};

} // namespace

Routine TranslateFunction(Machine &machine, const Symbol &function) {
  return Translator(machine).Function(function);
}

Routine TranslateNodes(Machine &machine, ArrayRef<Node *> nodes, ArrayRef<Output *> results) {
  return Translator(machine).Nodes(nodes, results);
}

} // namespace jlm::llvm::interpreter
