#pragma once

#include "jlm/llvm/interpreter/Interpreter.hpp"
#include "tools/driver/processes/Child.hpp"

#include <variant>

namespace jlm::driver {

/// The process that ran a call has died of a signal.
class Crash : public rvsdg::Error {
public:
  using Error::Error;
};

/// Calls the functions of a program in a process of their own, so that a wild pointer or an endless
/// loop costs the caller nothing. Globals and the heap last from call to call. After a crash, an
/// exit or a cancelled call, the next call starts a fresh process.
class Runner {
public:
  enum class Engine : uint8_t { Interpreter, Jit };

  struct Options {
    /// The path of a program that calls `ServeCalls`.
    std::string server;
    Engine engine = Engine::Interpreter;
    /// For each call in the interpreter.
    uint64_t maxSteps = UINT64_MAX;
  };

  /// The function gets a pointer to a copy, which is copied back. Arrays that overlap here overlap
  /// there too.
  struct Array {
    std::span<char> bytes;
    bool isWritable;
  };
  /// The bits of a number or of an address in the other process; or an array.
  using Argument = std::variant<uint64_t, Array>;

  struct Result {
    /// A pointer into the copy of an array has become one into the array.
    uint64_t bits = 0;
    /// In the interpreter.
    uint64_t numSteps = 0;
    /// Of the call alone.
    double seconds = 0;
  };

  /// Takes a copy of a linked module.
  Runner(const llvm::Module &module, Options options);

  /// Throws unless the program defines the function, and that takes and gives only integers of up
  /// to 64 bits, floats, doubles and pointers.
  const llvm::FunctionType &SignatureOf(const std::string &function) const;
  /// Throws a `Stop` or a `Crash` if the call does not return. The arrays then stay as they were.
  Result Call(const std::string &function, std::span<const Argument> arguments,
              const CancelCheck &checkCancelled);

private:
  [[noreturn]] void ReportDeath(const std::string &function);

  Options options_;
  std::string text_;
  std::map<std::string, const llvm::FunctionType *> signatures_;
  std::optional<Child> server_;
};

} // namespace jlm::driver
