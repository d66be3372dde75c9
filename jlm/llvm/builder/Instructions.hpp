#pragma once

/// \file
/// The common instructions, which a `CodeBuilder` and a `BasicBlock` offer alike.

#include "jlm/llvm/ir/Module.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"

namespace jlm::llvm {

/// Each call adds code to the builder that derives from this. `Operand` is how that builder names a
/// value, a `Wire` or a `Variable`, and `Optional` holds one or none.
template <class Operand, class Optional>
class Instructions {
public:
  using Operands = std::vector<Operand>;

  virtual ~Instructions() = default;

  Module &module() const { return module_; }

  /// The value is sign-extended or truncated to the type.
  Operand Integer(const TypePtr &type, int64_t value);
  /// The value is rounded to the type.
  Operand Float(const TypePtr &type, double value);
  Operand AddressOf(Symbol &symbol);
  /// The address of a constant copy of the text, with a zero after it.
  Operand String(std::string_view text);

  Operand Binary(BinaryKind kind, Operand left, Operand right, Flags flags = 0);
  Operand Compare(Relation relation, Operand left, Operand right);
  /// Gives `value` itself if it already has the type.
  Operand Cast(CastKind kind, Operand value, const TypePtr &type);
  Operand Select(Operand condition, Operand ifTrue, Operand ifFalse);

  /// A struct or array with these elements.
  Operand Aggregate(const TypePtr &type, const Operands &elements);
  /// An element of a struct or array value.
  Operand Element(Operand aggregate, uint32_t index);
  /// A value of a `CustomType` as its representation, or the other way round.
  Operand View(Operand value, const TypePtr &type);

  /// `base[indices…]` in objects of that type, as with LLVM's `getelementptr`. A field's index is a
  /// constant `i32`; in a `BasicBlock`, one that the same block has made.
  Operand ElementAddress(const TypePtr &type, Operand base, const Operands &indices);
  /// The address must have the type's alignment.
  Operand Load(const TypePtr &type, Operand address);
  /// The address must have the alignment of the value's type.
  void Store(Operand address, Operand value);
  /// Gives the function's result, if it has one. The call takes its convention and the attributes
  /// of its arguments from the function. One that returns twice, as `setjmp` does, is refused.
  Optional Call(Symbol &function, Operands arguments = {});

protected:
  explicit Instructions(Module &module) : module_(module) {}

private:
  /// Adds the operation on the current states. Gives its first result that is no state.
  virtual Optional Emit(const rvsdg::SimpleOperation &operation, const Operands &operands,
                        Flags flags) = 0;

  Operand ResultOf(const rvsdg::SimpleOperation &operation, const Operands &operands = {},
                   Flags flags = 0);

  Module &module_;
};

} // namespace jlm::llvm
