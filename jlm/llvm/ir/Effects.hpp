#pragma once

/// \file
/// What a call may do.

#include "jlm/llvm/ir/operators/States.hpp"

namespace jlm::llvm {

/// What a call may do. The defaults describe a function of which nothing is known.
struct Effects {
  bool readsMemory = true;
  /// Memory that the program cannot name does not count here, but makes the call observable.
  bool writesMemory = true;
  bool mayUnwind = true;
  /// It may do I/O, synchronize, unwind or fail to return. It then takes all states.
  bool isObservable = true;
  /// It touches only the objects that its pointer arguments point into.
  bool staysWithinArguments = false;
  /// It counts as observable whatever the callee does, as a `musttail` or `convergent` call must.
  bool isPinned = false;
  /// It writes nothing, and is observable for no other reason than that it may not end.
  bool onlyMayNotEnd = false;

  States states() const { return {isObservable, isObservable || readsMemory || writesMemory}; }
  auto Key() const {
    return std::tie(readsMemory, writesMemory, mayUnwind, isObservable, staysWithinArguments,
                    isPinned, onlyMayNotEnd);
  }
};

} // namespace jlm::llvm
