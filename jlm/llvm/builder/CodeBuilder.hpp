#pragma once

/// \file
/// Builds code in the LLVM dialect, with its states and barriers.

#include "jlm/llvm/ir/Module.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "rvsdg/Builder.hpp"

namespace jlm::llvm {

using rvsdg::Local;
using rvsdg::Wire;
using rvsdg::Wires;

/// A builder for a region of a `Module`. It threads the memory state and the I/O state, and keeps
/// what may trap behind a call that may not return. `Add` and `Compute` do so for any operation.
class CodeBuilder : public rvsdg::Builder {
public:
  /// `states` are the I/O state and the memory state; without them, only pure code can be built.
  explicit CodeBuilder(Region &region, const Wires &states = {});

  Module &module() const { return module_; }
  /// Promises that each later loop with an exit ends, so that one without effects may be removed.
  void AssumeLoopsEnd() { loopsEnd_ = true; }

  /// The value is sign-extended or truncated to the type.
  Wire Integer(const TypePtr &type, int64_t value);
  /// The value is rounded to the type.
  Wire Float(const TypePtr &type, double value);
  Wire AddressOf(Symbol &symbol);
  /// The address of a constant copy of the text, with a zero after it.
  Wire String(std::string_view text);

  Wire Binary(BinaryKind kind, Wire left, Wire right, Flags flags = 0);
  Wire Compare(Relation relation, Wire left, Wire right);
  /// Gives `value` itself if it already has the type.
  Wire Cast(CastKind kind, Wire value, const TypePtr &type);
  Wire Select(Wire condition, Wire ifTrue, Wire ifFalse);

  /// A struct or array with these elements.
  Wire Aggregate(const TypePtr &type, const Wires &elements);
  /// An element of a struct or array value.
  Wire Element(Wire aggregate, uint32_t index);
  /// A value of a `CustomType` as its representation, or the other way round.
  Wire View(Wire value, const TypePtr &type);

  /// `base[indices…]` in objects of that type, as with LLVM's `getelementptr`.
  Wire ElementAddress(const TypePtr &type, Wire base, const Wires &indices);
  /// The address must have the type's alignment.
  Wire Load(const TypePtr &type, Wire address);
  /// The address must have the alignment of the value's type.
  void Store(Wire address, Wire value);
  /// Gives the function's result, if it has one.
  std::optional<Wire> Call(Symbol &function, const Wires &arguments = {});

protected:
  void Prepare(const rvsdg::SimpleOperation &operation, Outputs &operands) override;
  void CheckCondition(const Type &type) const override;
  void EndIteration() override;

private:
  Module &module_;
  bool loopsEnd_ = false;
};

} // namespace jlm::llvm
