#pragma once

#include "jlm/llvm/interpreter/Interpreter.hpp"
#include "jlm/llvm/ir/MemoryMarks.hpp"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseMap.h>

namespace jlm::driver {

/// Holds the points-to analysis to a run: no byte of an object may be touched by two accesses whose
/// marks are apart, in whatever functions and however long after each other.
class MarkChecks {
public:
  /// For `InterpreterOptions::checkAccess`.
  std::optional<std::string> operator()(const llvm::ObservedAccess &access);

private:
  /// The bytes that the accesses with one mark have touched.
  struct Trace {
    const llvm::MemorySet *set;
    const rvsdg::Node *example;
    ::llvm::BitVector bytes = {};
  };

  struct History {
    uint64_t object = 0;
    std::vector<Trace> traces;
  };

  /// By the address of the object, so that a later one takes its place.
  ::llvm::DenseMap<uint64_t, History> histories_;
};

} // namespace jlm::driver
