#pragma once

// Atomic accesses and fences.

#include "jlm/llvm/ir/operators/States.hpp"

#include <llvm/Support/AtomicOrdering.h>

namespace jlm::llvm {

/// An atomic access or a fence. It takes and gives all states, and no rule sees through it.
///
/// | kind            | operands                   | result             |
/// |-----------------|----------------------------|--------------------|
/// | Load            | address                    | the value          |
/// | Store           | address, value             |                    |
/// | ReadModifyWrite | address, value             | the old value      |
/// | CompareExchange | address, expected, desired | {old value, done?} |
/// | Fence           |                            |                    |
class AtomicOperation final : public Declared<AtomicOperation> {
public:
  enum class Kind : uint8_t { Load, Store, ReadModifyWrite, CompareExchange, Fence };

  struct Details {
    Kind kind;
    ::llvm::AtomicOrdering ordering;
    /// The threads that it synchronizes with, by the number that the source module gives them.
    uint8_t scope;
    size_t alignment = 1;
    bool isVolatile = false;
    /// What a read-modify-write computes, by LLVM's name, such as "add".
    std::string modification = {};
    ::llvm::AtomicOrdering failureOrdering = ::llvm::AtomicOrdering::NotAtomic;
    bool isWeak = false;
  };

  /// The types are those in the table, without the states.
  AtomicOperation(Details details, Types operands, Types results)
      : Declared(States::All().After(std::move(operands)), States::All().After(std::move(results))),
        details_(std::move(details)) {}

  const Details &details() const { return details_; }
  std::string debug_string() const override;
  auto Key() const {
    const Details &d = details_;
    return std::tie(d.kind, d.ordering, d.scope, d.alignment, d.isVolatile, d.modification,
                    d.failureOrdering, d.isWeak);
  }

private:
  Details details_;
};

} // namespace jlm::llvm
