#pragma once

#include "tools/driver/text/SymbolReader.hpp"

namespace jlm::driver::text {

using OwnedOperation = std::unique_ptr<rvsdg::SimpleOperation>;

/// The line of a simple node, and all that its readers need. Faults are `rvsdg::Error`s.
struct OperationLine {
  /// The type of an operand, which must be there and be no state.
  const Type &Operand(size_t index) const;
  /// That of the first output, which must be given unless there is a usual one.
  const Type &Result(const TypePtr &usual = nullptr) const;
  /// Those with which the operands end.
  States states() const;
  /// The types of the operands before those.
  Types Values() const;

  Scanner &tokens;
  Scanner &details;
  const Types &operands;
  /// Null where the line leaves one out.
  const Types &results;
  LlvmPart &part;
  TypeReader &types;
  SymbolReader &symbols;
};

// Each gives null, and takes nothing, if the line has another kind of operation.

OwnedOperation ReadConstant(OperationLine &line);
OwnedOperation ReadCall(OperationLine &line);
OwnedOperation ReadInstruction(OperationLine &line);

} // namespace jlm::driver::text
