#pragma once

/// \file
/// Runs a graph. docs/interpreter.md says what is checked, and what is refused.

#include "jlm/llvm/interpreter/Value.hpp"
#include "jlm/llvm/ir/Module.hpp"
#include "rvsdg/Error.hpp"

namespace jlm::llvm {

/// A run has ended before its function returned. The message names the cause, the node and its
/// source line, and then the callers.
class Stop : public rvsdg::Error {
public:
  enum class Reason : uint8_t {
    UndefinedBehaviour,
    BudgetSpent,
    /// The interpreter cannot run this.
    Refused,
    /// The program called `abort`, trapped, or left an exception uncaught.
    Aborted,
    /// The program called `exit`.
    Exited,
    /// A value has broken a `Claim`.
    WrongClaim,
  };

  Stop(Reason reason, const std::string &message, const Node *node = nullptr, int status = 0)
      : Error(message), reason_(reason), node_(node), status_(status) {}

  Reason reason() const { return reason_; }
  /// The node that was running, if any.
  const Node *node() const { return node_; }
  /// What was passed to `exit`.
  int status() const { return status_; }

private:
  Reason reason_;
  const Node *node_;
  int status_;
};

/// What an analysis says of the bits of a scalar, whenever that is not poison.
struct Claim {
  /// For the message, such as "even".
  std::string text;
  std::function<bool(const ::llvm::APInt &)> holds;
};

/// \cond internal
/// One run of a plain load or store, on an object that the interpreter has made.
struct ObservedAccess {
  const Node &node;
  /// No object that is alive with it, or that was at its address just before, has this number.
  uint64_t object;
  uint64_t base;
  uint64_t offset;
  uint64_t size;
  bool isWritable;
};
/// \endcond

/// The limits of a run, and how strict it is.
struct InterpreterOptions {
  /// For each `Call` or `RunMain`. A step is about one node; a long copy counts as several.
  uint64_t maxSteps = UINT64_MAX;
  /// The bytes of all globals, frames and heap objects that exist at one time.
  uint64_t maxBytes = uint64_t{4} << 30U;
  /// Calls within calls.
  uint64_t maxDepth = 200'000;
  /// Whether a function that is neither defined nor bound is looked up in this process.
  bool callsNativeCode = true;
  /// Also holds the program to its alignments and to the flags of its address arithmetic, which
  /// many programs that work do not keep.
  bool isPedantic = false;
  /// Every byte of fresh memory, of `undef`, and of frozen poison.
  uint8_t arbitraryByte = 0;
  /// Is asked about each integer, float and pointer that a node gives, or that a region takes. The
  /// run stops if the claim fails at any time. A claim has its node run even if nothing uses that.
  std::function<std::optional<Claim>(Output &)> claimAbout = nullptr;
  /// \cond internal
  /// Is told of each access after it has succeeded. If it gives a text, the run stops with that.
  std::function<std::optional<std::string>(const ObservedAccess &)> checkAccess = nullptr;
  /// \endcond
};

/// Runs the functions of a module, for one thread. Globals and the heap last from call to call. The
/// module must outlive the interpreter, and must not change meanwhile.
///
///     Interpreter interpreter(module);
///     interpreter.Bind("twice", [](const Values &v) { return Value(2 * v[0].AsSigned()); });
///     int64_t sum = interpreter.Call("sum", {numbers.data(), numbers.size()}).AsSigned();
class Interpreter {
public:
  using HostFunction = std::function<Value(const Values &)>;

  /// Throws a `Stop` unless the module is for a little-endian target with 64-bit pointers.
  explicit Interpreter(const Module &module, const InterpreterOptions &options = {});
  ~Interpreter();

  /// Calls to the function of that name go to the host, whether the module defines it or not. The
  /// host may call back.
  void Bind(std::string_view name, HostFunction function);

  /// Throws a `Stop` if the run does not return, and an `rvsdg::Error` if the arguments do not fit.
  Value Call(const Symbol &function, const Values &arguments = {});
  Value Call(std::string_view name, const Values &arguments = {});

  /// Runs the static constructors, `main`, and all that runs at exit; gives the exit status.
  /// `arguments` begin with the program's name.
  int RunMain(const std::vector<std::string> &arguments);

  /// Where a global variable lives.
  void *AddressOf(const Symbol &variable);

  /// \cond internal
  /// A heap block with these bytes. Accesses to it are checked, unlike those to the host's memory.
  void *NewBlock(std::string_view bytes, size_t alignment);
  /// Frees a heap block, and gives its bytes. Throws a `Stop` if the program has freed it.
  std::string TakeBlock(void *block);
  /// \endcond

  /// The steps of the latest `Call` or `RunMain`.
  uint64_t NumSteps() const;
  bool HasRun(const Symbol &function) const;

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

} // namespace jlm::llvm
