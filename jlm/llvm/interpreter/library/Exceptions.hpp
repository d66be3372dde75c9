#pragma once

#include "jlm/llvm/interpreter/library/Native.hpp"

#include <exception>

namespace jlm::llvm::interpreter {

/// C++ exceptions. The native library makes and throws them, and matches their types; here they
/// pass through interpreted frames, and are caught.
class Exceptions {
public:
  Exceptions(Machine &machine, Native &native, Signals &signals)
      : machine_(machine), native_(native), signals_(signals) {}

  /// For the functions of the C++ ABI that must know what has been caught here; else null.
  Intercept FindFunction(std::string_view name);

  /// Leaves the call in progress for the nearest landing pad.
  void Throw(Invocation &call, std::exception_ptr exception);
  /// The same for the value that a landing pad gave.
  void Resume(const Cell &exception);

private:
  struct Flight {
    std::exception_ptr exception;
    /// The part of the thrown object that the handler asks for.
    void *caughtPart = nullptr;
  };

  Flight &FlightOf(const Cell &exception);
  void Land(uint64_t number, size_t numFrames);
  /// The selector of the first clause that takes it.
  std::optional<uint64_t> Match(const LandingPad &pad, Flight &flight);
  uint64_t SelectorOf(uint64_t typeInfo);

  void BeginCatch(Invocation &call);
  void EndCatch();
  [[noreturn]] void Terminate(std::string why);
  Cell TerminateHandler() const;

  Machine &machine_;
  Native &native_;
  Signals &signals_;
  /// Null unless the program has set one.
  Cell terminateHandler_;
  /// Thrown and not yet caught, by the number that the program sees in place of an address.
  std::map<uint64_t, Flight> flights_;
  uint64_t numThrown_ = 0;
  std::vector<std::exception_ptr> caught_;
  std::map<uint64_t, uint64_t> selectors_;
};

} // namespace jlm::llvm::interpreter
