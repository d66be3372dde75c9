#include "jlm/llvm/interpreter/Machine.hpp"

#include "jlm/llvm/interpreter/Translate.hpp"
#include "jlm/llvm/interpreter/library/Blas.hpp"
#include "jlm/llvm/interpreter/library/Strings.hpp"
#include "jlm/llvm/interpreter/library/Variadic.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "rvsdg/TextDump.hpp"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/SaveAndRestore.h>

#include <cerrno>

namespace jlm::llvm::interpreter {
namespace {

/// Each way in from native code takes some of the host's stack.
constexpr size_t MaxEntries = 500;

/// A message lists no more callers than this.
constexpr size_t MaxCallersShown = 8;

const Symbol *FunctionAround(const Node &node, const Module &module) {
  const Node *owner = &node;
  while (owner && owner->kind() != rvsdg::NodeKind::Lambda)
    owner = owner->region().owner();
  return owner ? module.SymbolDefinedBy(*owner) : nullptr;
}

/// "in @f at file:line:column".
std::string Locate(const Node &node, const Module &module) {
  const Symbol *function = FunctionAround(node, module);
  const std::string place = module.source().PlaceOf(node.annotations);
  return "in " + (function ? NameOf(*function) : "a lambda") +
         (place.empty() ? "" : " at " + place);
}

std::string Show(const Node &node, const Module &module) {
  const bool isLambda = node.kind() == rvsdg::NodeKind::Lambda;
  return Locate(node, module) + (isLambda ? "" : ": " + ToLine(node));
}

CallPlan PlanFor(const FunctionType &type) {
  return {.site = {std::static_pointer_cast<const FunctionType>(type.shared())},
          .argumentTypes = type.parameters()};
}

} // namespace

std::string NameOf(const Symbol &symbol) {
  return "@" + rvsdg::QuoteName(symbol.name);
}

const Cell &Invocation::operator[](size_t index) const {
  if (index >= arguments.size())
    Undefined("a call with too few arguments");
  return arguments[index];
}

Machine::Machine(const Module &module, const InterpreterOptions &options, Outside *outside)
    : module_(module), options_(options), outside_(outside), memory_(module, options_, IsSealed()),
      globals_(*this), allowance_(std::min<uint64_t>(options.maxSteps, INT64_MAX / 2)),
      stepsLeft_(allowance_) {}

bool Machine::CanRun(const Module &module) {
  const DataLayout &layout = module.layout();
  return std::endian::native == std::endian::little && sizeof(void *) == 8 &&
         !layout.IsBigEndian() && layout.PointerBits(0) == 64 && layout.IndexBits(0) == 64;
}

Function &Machine::FunctionOf(const Symbol &symbol) {
  return functions_.try_emplace(&symbol, symbol).first->second;
}

bool Machine::HasRun(const Symbol &symbol) const {
  const auto function = functions_.find(&symbol);
  return function != functions_.end() && function->second.routine;
}

Cell Machine::PlaceFunction(const Symbol &symbol) {
  Function &function = FunctionOf(symbol);
  const auto entry = IsSealed() ? std::nullopt : outside_->EntryOf(function);
  return memory_.AddFunction(symbol, entry.value_or(std::bit_cast<uint64_t>(&function)));
}

Cells Machine::Call(Function &function, const Cells &arguments) {
  Routine *routine = function.intercept ? nullptr : function.routine.get();
  if (routine && !routine->isVariadic && std::cmp_equal(arguments.size(), routine->numParameters))
    return Run(*routine, arguments);
  return Call(PlanFor(*As<FunctionType>(*function.symbol.valueType)), &function, {}, arguments);
}

Cells Machine::CallAt(const Cell &address, const FunctionType &type, const Cells &arguments) {
  return Call(PlanFor(type), nullptr, address, arguments);
}

Cells Machine::Call(CallPlan plan, Function *callee, const Cell &address, const Cells &arguments) {
  // A routine of one call, so that the callee is entered as any other is.
  Routine caller;
  plan.callee = callee;
  plan.address = caller.AddConstant(address);
  for (const Cell &argument : arguments)
    plan.arguments.push_back(caller.AddConstant(argument));
  Attempt([&] {
    if (const TypePtr &result = plan.site.type->result())
      caller.numSlots = ShapeOf(*result, module_.layout()).size();
  });
  for (Slot slot = 0; slot < caller.numSlots; ++slot)
    plan.results.push_back(slot);
  caller.results = plan.results;
  caller.calls.push_back(std::move(plan));
  caller.instructions = {{Opcode::Call}, {Opcode::Return}};
  return RunOnce(caller);
}

Cells Machine::Evaluate(ArrayRef<Node *> nodes, ArrayRef<Output *> results) {
  Routine routine;
  Attempt([&] { routine = TranslateNodes(*this, nodes, results); });
  return RunOnce(routine);
}

Cells Machine::RunOnce(Routine &routine) {
  const ::llvm::scope_exit release(
      [&] { memory_.Release(routine.frames.size() * routine.FrameBytes()); });
  return Run(routine, {});
}

Cells Machine::Run(Routine &routine, ArrayRef<Cell> arguments) {
  const ::llvm::SaveAndRestore floor(floor_, frames_.size());
  const ::llvm::SaveAndRestore entries(numEntries_, numEntries_ + 1);
  const ::llvm::scope_exit cleanUp([&] { PopFramesTo(floor_); });
  Cells results;
  Attempt([&] {
    if (numEntries_ > MaxEntries)
      Overspend(MaxEntries, "callbacks within callbacks");
    std::ranges::copy(arguments, PushFrame(routine).cells);
    results = Execute();
  });
  return results;
}

void Machine::Attempt(::llvm::function_ref<void()> work) {
  try {
    work();
  } catch (const Fault &fault) {
    throw Explain(fault);
  }
}

void Machine::Enter(const CallPlan &plan) {
  Cell *cells = frames_.back().cells;
  Function *callee = plan.callee ? plan.callee : FunctionAt(cells[plan.address]);
  if (callee && !callee->routine && !callee->intercept) [[unlikely]]
    Prepare(*callee);

  if (!callee || callee->intercept) {
    Invocation call{*this, plan, Gather(cells, plan.arguments)};
    callee ? callee->intercept(call) : outside_->FunctionAt(cells[plan.address].bits)(call);
    if (!call.hasLeft)
      Scatter(cells, plan.results, call.results);
    return;
  }

  Routine &routine = *callee->routine;
  if (std::cmp_equal(plan.arguments.size(), routine.numParameters) && !routine.isVariadic &&
      plan.site.tail != TailCall::Required) [[likely]] {
    Cell *parameter = PushFrame(routine).cells;
    for (const Slot slot : plan.arguments)
      *parameter++ = cells[slot];
    return;
  }
  EnterUnusually(routine, plan, Gather(cells, plan.arguments));
}

void Machine::EnterUnusually(Routine &routine, const CallPlan &plan, const Cells &arguments) {
  if (plan.site.tail == TailCall::Required && routine.isVariadic)
    Refuse("a tail call that passes on variadic arguments");
  // A copy of an argument is made from the caller's own objects, so those must stay.
  if (plan.site.tail == TailCall::Required && !HasByValueParameter(*routine.symbol))
    PopFrame();
  const size_t stackHeight = memory_.stack_height();
  const auto &type = *As<FunctionType>(*routine.symbol->valueType);
  const Cell list =
      routine.isVariadic ? PushVariadicArguments(*this, type, plan, arguments) : Cell();

  Frame &frame = PushFrame(routine);
  frame.stackHeight = stackHeight;
  frame.variadicArguments = list;
  for (Slot slot = 0; slot < routine.numParameters; ++slot)
    frame.cells[slot] =
        std::cmp_less(slot, arguments.size()) ? arguments[slot] : Cell{0, mark::Poison};
}

Function *Machine::FunctionAt(const Cell &address) {
  Need(address, "a call through");
  const Object *object = memory_.ObjectOf(memory_.WithObject(address));
  if (object && object->kind == Object::Kind::Foreign && !IsSealed())
    return nullptr;
  if (!object || object->kind != Object::Kind::Function || object->base != address.bits)
    Undefined("a call through a pointer that is not a function's");
  return &FunctionOf(*object->symbol);
}

void Machine::Prepare(Function &function) {
  // The program may be about to read it.
  const ::llvm::SaveAndRestore keep(errno);
  const Symbol &symbol = function.symbol;
  if (IsSealed() && symbol.lambda() && (symbol.isInterposable || symbol.traits.mustNotBeOptimized))
    Refuse("a call to " + NameOf(symbol) +
           (symbol.isInterposable ? ", which may be replaced at link time" : ", which is optnone"));

  if (IsSealed() && !module().MayLookInto(symbol))
    Refuse("a call to " + NameOf(symbol) + ", which is optimized later");

  if (symbol.lambda())
    function.routine = std::make_unique<Routine>(TranslateFunction(*this, symbol));
  else if (const Intercept checked = FindStringFunction(symbol.name))
    function.intercept = checked;
  else if (IsSealed())
    Refuse("a call to " + NameOf(symbol) + ", which is not defined here");
  // The name may be that of a function in one of the program's own libraries.
  else if (const Intercept routine = FindBlasFunction(symbol);
           routine && (module().assumes_blas() || !outside_->FindImport(symbol)))
    function.intercept = routine;
  else
    function.intercept = outside_->FindFunction(symbol);
}

Frame &Machine::PushFrame(Routine &routine) {
  if (frames_.size() + 1 - numEntries_ > options_.maxDepth) [[unlikely]]
    Overspend(options_.maxDepth, "calls within calls");
  if (routine.idleFrames.empty()) [[unlikely]] {
    memory_.Reserve(routine.FrameBytes());
    auto &cells = routine.frames.emplace_back(routine.constants.size() + routine.numSlots);
    std::ranges::reverse_copy(routine.constants, cells.begin());
    routine.idleFrames.push_back(cells.data() + routine.constants.size());
  }
  Cell *cells = routine.idleFrames.back();
  routine.idleFrames.pop_back();
  return frames_.emplace_back(&routine, cells, routine.instructions.data(), memory_.stack_height(),
                              Cell(), ++numFramesMade_);
}

void Machine::PopFrame() {
  const Frame &frame = frames_.back();
  memory_.PopTo(frame.stackHeight);
  frame.routine->idleFrames.push_back(frame.cells);
  frames_.pop_back();
}

void Machine::PopFramesTo(size_t count) {
  while (frames_.size() > count)
    PopFrame();
}

void Machine::Spend(uint64_t steps) {
  stepsLeft_ -= std::min<uint64_t>(steps, INT64_MAX / 4);
  if (stepsLeft_ < 0)
    Pause();
}

void Machine::Pause() {
  if (stepsLeft_ < 0) {
    stepsLeft_ = 0;
    Overspend(options_.maxSteps, "steps");
  }
  TakeSignals();
}

Cell Machine::ArbitraryCell(uint32_t width) const {
  return {(UINT64_MAX / UINT8_MAX * options_.arbitraryByte) &
          ::llvm::maskTrailingOnes<uint64_t>(width)};
}

Stop Machine::Explain(const Fault &fault) const {
  std::string text = fault.text;
  // A run at compile time often fails, and a remark has its own place.
  if (IsSealed())
    return {fault.reason, text};

  std::vector<const Node *> nodes;
  for (const Frame &frame : std::views::reverse(frames_)) {
    if (const Node *node = frame.current_node())
      nodes.push_back(node);
  }
  if (nodes.empty())
    return {fault.reason, text};
  text += "\n  " + Show(*nodes[0], module_);
  for (size_t i = 1; i < std::min(nodes.size(), MaxCallersShown + 1); ++i)
    text += "\n  called " + Locate(*nodes[i], module_);
  if (nodes.size() > MaxCallersShown + 1)
    text += "\n  and " + std::to_string(nodes.size() - MaxCallersShown - 1) + " more callers";
  if (fault.concernsPoison && poisonSource_)
    text += "\n  the latest poison arose " + Show(*poisonSource_, module_);
  return {fault.reason, text, nodes[0]};
}

} // namespace jlm::llvm::interpreter
