#pragma once

/// \file
/// Builds code in the LLVM dialect, with its states and barriers.

#include "jlm/llvm/builder/Instructions.hpp"
#include "rvsdg/Builder.hpp"

namespace jlm::llvm {

using rvsdg::Local;
using rvsdg::Wire;
using rvsdg::Wires;

/// A builder for a region of a `Module`. It threads the memory state and the I/O state, and keeps
/// what may trap behind a call that may not return. `Add` and `Compute` do so for any operation.
class CodeBuilder : public rvsdg::Builder, public Instructions<Wire, std::optional<Wire>> {
public:
  /// `states` are the I/O state and the memory state; without them, only pure code can be built.
  explicit CodeBuilder(Region &region, const Wires &states = {});

  /// Promises that each later loop with an exit ends, so that one without effects may be removed.
  void AssumeLoopsEnd() { loopsEnd_ = true; }

protected:
  void Prepare(const rvsdg::SimpleOperation &operation, Outputs &operands) override;
  void CheckCondition(const Type &type) const override;
  rvsdg::Selector FittedTo(const Type &predicate, const rvsdg::Selector &selector) const override;
  void EndIteration() override;

private:
  std::optional<Wire> Emit(const rvsdg::SimpleOperation &operation, const Wires &operands,
                           Flags flags) override;

  bool loopsEnd_ = false;
};

} // namespace jlm::llvm
