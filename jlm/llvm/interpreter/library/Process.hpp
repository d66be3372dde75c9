#pragma once

#include "jlm/llvm/interpreter/library/Exceptions.hpp"
#include "jlm/llvm/interpreter/library/Jumps.hpp"
#include "jlm/llvm/interpreter/library/Native.hpp"

namespace jlm::llvm::interpreter {

/// A machine with the world around it: start and exit, the libraries, and which of their functions
/// are the interpreter's own.
class Process final : Outside {
public:
  Process(const Module &module, const InterpreterOptions &options)
      : machine_(module, options, this), signals_(machine_), native_(machine_, signals_),
        exceptions_(machine_, native_, signals_), jumps_(machine_) {}

  Machine &machine() { return machine_; }

  int RunMain(const Symbol &main, const std::vector<std::string> &arguments);

private:
  struct ExitHandler {
    Cell function;
    /// `atexit` gives none.
    Cells arguments;
    /// One from `on_exit` gets the status before those.
    bool takesStatus = false;
  };

  std::optional<uint64_t> FindImport(const Symbol &symbol) override;
  Intercept FindFunction(const Symbol &symbol) override;
  Intercept FunctionAt(uint64_t address) override { return NativeFunction(address, false); }
  std::optional<uint64_t> EntryOf(Function &function) override;
  void Throw(Invocation &call, std::exception_ptr exception) override {
    exceptions_.Throw(call, std::move(exception));
  }
  void Resume(const Cell &exception) override { exceptions_.Resume(exception); }
  void RunSignalHandlers() override { signals_.RunDeferred(); }

  Intercept FindOwnFunction(std::string_view name);
  Intercept FindExitFunction(std::string_view name);
  Intercept NativeFunction(uint64_t address, bool mayFreeBlocks);

  Cell MakeArgumentVector(const std::vector<std::string> &arguments);
  void RunHandlers(std::vector<ExitHandler> &handlers, uint64_t status);
  void RunExitHandlers(uint64_t status);
  /// Passes as many of the arguments as it takes.
  Cells Start(const Symbol &function, ArrayRef<Cell> arguments);

  Machine machine_;
  Signals signals_;
  Native native_;
  Exceptions exceptions_;
  Jumps jumps_;
  std::vector<ExitHandler> threadExitHandlers_;
  std::vector<ExitHandler> exitHandlers_;
  std::vector<ExitHandler> quickExitHandlers_;
};

} // namespace jlm::llvm::interpreter
