#pragma once

#include "jlm/llvm/ir/Source.hpp"

namespace jlm::llvm {

/// What making a copy of a function needs of the module that the graph came from. As it stands, it
/// suits a graph that was built by hand.
class FunctionCopies {
public:
  /// What a call needs beside its operands, if it passes on the parameters of one function to a
  /// copy.
  struct Forwarding {
    Handle attributes = nullptr;
    uint32_t callingConvention = 0;
    Handle location = nullptr;
    /// The function is marked as `setjmp` is, so no plain call will do.
    bool returnsTwice = false;
  };

  /// The source's own, if it derives from this class too.
  static const FunctionCopies &Of(const Source &source) {
    static const FunctionCopies defaults;
    const auto *own = dynamic_cast<const FunctionCopies *>(&source);
    return own ? *own : defaults;
  }

  virtual ~FunctionCopies() = default;

  /// Gives a new local function the attributes of the original, and a place in the debug info.
  virtual void Declare(Symbol & /*copy*/, const Symbol & /*original*/) const {}
  virtual Forwarding ForwardingFrom(const Symbol & /*function*/) const { return {}; }
};

} // namespace jlm::llvm
