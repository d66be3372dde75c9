#pragma once

/// \file
/// Types and operations of your own. They go through passes and dumps as ours do, and your rules
/// can match them. Before the graph is lowered, each is put in terms of ours.

#include "jlm/llvm/interpreter/Value.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/Builder.hpp"

#include <mutex>

namespace jlm::llvm {

class CodeBuilder;

/// Derive from `rvsdg::DeclaredType<YourType, CustomType>`.
class CustomType : public Type {
public:
  /// The type that holds its values in memory and in LLVM IR.
  virtual TypePtr representation() const = 0;

  bool IsState() const final { return false; }
  bool IsPredicate() const final { return false; }
};

/// The type itself; for a `CustomType`, the type of ours that represents it in the end.
const Type &Represented(const Type &type);

/// Derive a final class from `Declared<YourOperation, CustomOperation>`.
class CustomOperation : public rvsdg::SimpleOperation, public Interpretable {
public:
  /// What passes may assume.
  enum class Behaviour : uint8_t {
    /// It has no effect, and is harmless on any operands, poison included. So it may be merged,
    /// dropped, and run where the program would not have run it.
    Pure,
    /// It may touch any memory that it can reach, do I/O, trap or not return, but it does not
    /// unwind. It takes and gives all states.
    Observable,
  };

  /// The types are those of the values, without states.
  CustomOperation(Types operands, Types results, Behaviour behaviour = Behaviour::Pure);

  /// Builds the same from other operations, and gives the results. An operand of a custom type
  /// comes as its representation, and a result may be given so. It may call only functions that are
  /// defined in other modules.
  virtual rvsdg::Wires Expand(CodeBuilder &builder, const rvsdg::Wires &operands) const = 0;

  /// For the interpreter, and so for rule checking and evaluation at compile time. As it stands, it
  /// runs the expansion of a pure operation, and refuses any other. Values of a custom type are
  /// those of its representation.
  Values Interpret(const Values &operands) const override;

  /// Its row of the table. As it stands, that says only what its `Behaviour` does. An observable
  /// one may state a footprint, so that loads and stores of other memory get past it.
  virtual const OperationInfo &info() const;

protected:
  /// A copy shares nothing.
  CustomOperation(const CustomOperation &other) : SimpleOperation(other) {}

private:
  class Trial;
  /// An interned operation is shared by all threads.
  mutable std::mutex trialMutex_;
  mutable std::shared_ptr<Trial> trial_;
};

/// Views a value of a custom type as its representation, or the other way round. It makes no code.
class ViewOperation final : public Declared<ViewOperation> {
public:
  /// Throws unless one type is the representation of the other.
  ViewOperation(const Type &from, const Type &to);

  std::string debug_string() const override { return "view"; }
};

} // namespace jlm::llvm
