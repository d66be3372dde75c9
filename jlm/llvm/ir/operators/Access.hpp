#pragma once

// What loads, stores and lifetime markers share. Each has its address first and its memory states
// last, and the rewrites here need only `NumMemoryStates` and `WithStates` of its operation.

#include "jlm/llvm/ir/operators/States.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/rewrite/Rule.hpp"

namespace jlm::llvm {

using rvsdg::Replacement;

/// An access takes apart a merge only up to this many states. A real function has 653 allocas and
/// 3,570 accesses, and would otherwise get a port for each pair.
constexpr size_t MaxStatesPerAccess = 8;

/// Throws unless memory can hold the type, and the alignment is a power of two.
void CheckAccess(std::string_view access, const Type &type, size_t alignment);
/// Throws unless the type is a pointer.
uint32_t AddressSpaceOf(const Type &address);
Outputs Concat(Outputs first, rvsdg::OutputSpan second);

template <class Op>
Input &CheckedStateInputOf(const Output &state) {
  if (!Is<Op>(state.node()) || !Is<MemoryStateType>(state.type()))
    throw rvsdg::Error("expected a memory state result of this kind of access, but got another "
                       "output, of type " +
                       state.type().debug_string());
  return StateInputOf(state);
}

/// An access in the middle of a rewrite.
class Access {
public:
  template <class Op>
  Access(const Op &operation, const Outputs &operands)
      : operation_(operation),
        values_(operands.data(), operands.size() - operation.NumMemoryStates()),
        states_(std::span(operands).last(operation.NumMemoryStates())),
        create_([](const rvsdg::SimpleOperation &original, size_t numStates,
                   const Outputs &newOperands) -> SimpleNode & {
          return SimpleNode::Create(newOperands[0]->region(),
                                    static_cast<const Op &>(original).WithStates(numStates),
                                    newOperands);
        }) {}

  Output &address() const { return *values_[0]; }
  rvsdg::OutputSpan states() const { return states_; }

  /// Makes the same access on other states. `stateResult(i, results)` gives what replaces the old
  /// state result `i`, from the new state results.
  Outputs Remake(const Outputs &states,
                 const std::function<Output *(size_t, rvsdg::OutputSpan)> &stateResult) const;

private:
  const rvsdg::SimpleOperation &operation_;
  rvsdg::OutputSpan values_;
  rvsdg::OutputSpan states_;
  SimpleNode &(*create_)(const rvsdg::SimpleOperation &, size_t, const Outputs &);
};

/// `access (merge s1…sM)  =>  merge (access s1…sM)`
Replacement PassMerges(const Access &access);

/// `access s s  =>  access s`
Replacement DropDuplicateStates(const Access &access);

/// Lets the states that are not needed bypass the access. At least one must be needed.
Replacement KeepOnlyStates(const Access &access, const std::function<bool(Output &)> &isNeeded);

/// An access to one alloca drops the states that cannot stand for that alloca.
Replacement DropForeignStates(const Access &access);

/// An access that lies within an alloca cannot trap, and needs no barrier on its address.
Replacement BypassBarrierWithinAlloca(const rvsdg::SimpleOperation &operation,
                                      const Outputs &operands, const Type &accessed);

} // namespace jlm::llvm
