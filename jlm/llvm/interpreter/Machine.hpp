#pragma once

#include "jlm/llvm/interpreter/Globals.hpp"
#include "jlm/llvm/interpreter/Memory.hpp"
#include "jlm/llvm/interpreter/Routine.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"

#include <atomic>

namespace jlm::llvm::interpreter {

/// A call of a function that has no routine.
struct Invocation {
  Machine &machine;
  const CallPlan &plan;
  Cells arguments;
  Cells results = {};
  /// The callee has changed the frames, so that the call does not return.
  bool hasLeft = false;

  /// The cell of an argument, if all before it take one cell.
  const Cell &operator[](size_t index) const;
  uint64_t Number(size_t index) const { return Need((*this)[index], "an argument that is"); }
};

using Intercept = std::function<void(Invocation &)>;

/// What runs when a symbol is called: an intercept if there is one, and else its routine.
struct Function {
  const Symbol &symbol;
  Intercept intercept = nullptr;
  std::unique_ptr<Routine> routine = nullptr;
};

/// All that is beyond the module. A run at compile time has none.
class Outside {
public:
  virtual ~Outside() = default;

  /// The address of a function or variable that the module only declares.
  virtual std::optional<uint64_t> FindImport(const Symbol &symbol) = 0;
  /// For a function that the module only declares; refuses if there is none.
  virtual Intercept FindFunction(const Symbol &symbol) = 0;
  /// For an address that belongs to no symbol.
  virtual Intercept FunctionAt(uint64_t address) = 0;
  /// An address at which native code can call the function.
  virtual std::optional<uint64_t> EntryOf(Function &function) = 0;
  /// Leaves the call by a C++ exception.
  virtual void Throw(Invocation &call, std::exception_ptr exception) = 0;
  /// Goes on unwinding.
  virtual void Resume(const Cell &exception) = 0;
  /// Those for which it has interrupted the machine.
  virtual void RunSignalHandlers() = 0;
};

/// A call in progress.
struct Frame {
  Routine *routine;
  Cell *cells;
  /// Where it goes on. In a caller, that is just after the call.
  const Instruction *next;
  size_t stackHeight;
  /// The `va_list` that `va_start` copies.
  Cell variadicArguments = {};
  /// No other frame has had this number.
  uint64_t serial = 0;

  const CallPlan &pending_call() const { return routine->calls[next[-1].immediate]; }
  const Node *current_node() const {
    return next == routine->instructions.data() ? nullptr : next[-1].node;
  }
};

/// "@name", for messages.
std::string NameOf(const Symbol &symbol);

/// Throws a fault if the behaviour of the division is undefined.
void CheckDivision(BinaryKind kind, const APInt &left, Tag leftMarks, const APInt &right,
                   Tag rightMarks);

/// Runs routines. Interpreted calls do not recurse on the host's stack.
class Machine {
public:
  /// What a long access may move for the price of one step.
  static constexpr uint64_t BytesPerStep = 32;
  /// The further price of computing with `APInt` or `APFloat`, so that steps tell time.
  static constexpr uint64_t StepsPerComputation = 20;

  /// Without an outside, the machine is sealed: it refuses whatever the real program might do in
  /// another way, or others might notice.
  Machine(const Module &module, const InterpreterOptions &options, Outside *outside);

  static bool CanRun(const Module &module);

  const Module &module() const { return module_; }
  const InterpreterOptions &options() const { return options_; }
  bool IsSealed() const { return outside_ == nullptr; }
  Outside &outside() const { return *outside_; }
  Memory &memory() { return memory_; }
  const Memory &memory() const { return memory_; }
  Globals &globals() { return globals_; }

  Function &FunctionOf(const Symbol &symbol);
  bool HasRun(const Symbol &symbol) const;
  /// Gives a function its address.
  Cell PlaceFunction(const Symbol &symbol);

  // The ways in. They may be taken again during a run. They throw a `Stop`, never a `Fault`.

  Cells Call(Function &function, const Cells &arguments);
  /// Calls the function at an address, which has that type.
  Cells CallAt(const Cell &address, const FunctionType &type, const Cells &arguments);
  /// Runs nodes that depend only on constants, states and each other, and gives those results.
  Cells Evaluate(ArrayRef<Node *> nodes, ArrayRef<Output *> results);
  /// Does other work that may meet a fault.
  void Attempt(::llvm::function_ref<void()> work);

  // The budget of steps.

  void Spend(uint64_t steps);
  uint64_t NumSteps() const { return allowance_ - stepsLeft_; }
  void RenewBudget() { stepsLeft_ = allowance_; }
  /// Has the run take signals at its next jump or call. This is safe within a signal handler.
  void Interrupt() { isInterrupted_ = true; }
  void TakeSignals() {
    if (isInterrupted_ && isInterrupted_.exchange(false))
      outside_->RunSignalHandlers();
  }

  // For builtins that do not return as usual.

  std::span<Frame> frames() { return frames_; }
  /// The frames below this number wait for native code or the host, and cannot be left.
  size_t floor() const { return floor_; }
  void PopFramesTo(size_t count);

  void SetArbitraryByte(uint8_t byte) { options_.arbitraryByte = byte; }
  Cell ArbitraryCell(uint32_t width) const;
  /// An action has made poison of operands that had none.
  void NotePoison() { poisonSource_ = frames_.back().current_node(); }
  bool HasMadePoison() const { return poisonSource_ != nullptr; }

private:
  Cells Call(CallPlan plan, Function *callee, const Cell &address, const Cells &arguments);
  Cells RunOnce(Routine &routine);
  Cells Run(Routine &routine, ArrayRef<Cell> arguments);
  /// Runs instructions until the frame above the floor returns, and gives its results.
  Cells Execute();

  /// Starts the call that the top frame has come to, or finishes it if it has no routine.
  void Enter(const CallPlan &plan);
  /// For a variadic callee, a call that must be a tail call, or one with the wrong signature.
  void EnterUnusually(Routine &routine, const CallPlan &plan, const Cells &arguments);
  /// Returns from the top frame to the one below.
  void Leave();
  /// Null for native code.
  Function *FunctionAt(const Cell &address);
  void Prepare(Function &function);
  Frame &PushFrame(Routine &routine);
  void PopFrame();

  /// The steps have run out, or a signal has come.
  void Pause();
  Stop Explain(const Fault &fault) const;

  const Module &module_;
  InterpreterOptions options_;
  Outside *outside_;
  Memory memory_;
  Globals globals_;
  std::unordered_map<const Symbol *, Function> functions_;

  std::vector<Frame> frames_;
  size_t floor_ = 0;
  size_t numEntries_ = 0;
  uint64_t numFramesMade_ = 0;
  int64_t allowance_;
  int64_t stepsLeft_;
  std::atomic<bool> isInterrupted_ = false;
  const Node *poisonSource_ = nullptr;
};

} // namespace jlm::llvm::interpreter
