#pragma once

/// \file
/// Scalar evolution for one loop: how an integer or an address changes from iteration to iteration.

#include "jlm/llvm/ir/Vocabulary.hpp"
#include "rvsdg/Theta.hpp"

#include <llvm/ADT/APInt.h>

namespace jlm::llvm {

/// An integer or an address that is `start + step * n` in iteration `n` of a loop, unless it is
/// poison there. Both parts are polynomials of values from outside the loop, and wrap at `bits`.
///
/// It holds while the graph keeps those values and the loop's meaning.
class Recurrence {
public:
  /// For a value of the loop's body, or of a region in it. The loop may have several exits. Nothing
  /// if the value has no such form.
  static std::optional<Recurrence> Of(Output &value, const rvsdg::ThetaNode &loop);

  /// \cond internal
  /// By how much the first value exceeds the second, if that is the same constant in all
  /// iterations.
  static std::optional<int64_t> Difference(Output &first, Output &second,
                                           const rvsdg::ThetaNode &loop);
  /// \endcond

  /// The width of the integer, or of an address's offset.
  uint32_t bits() const;
  /// For an address, the one from outside the loop that it is derived from; otherwise null.
  Output *base() const;
  /// Whether the value comes through an I/O barrier in the loop. What `MakeStart` and `MakeAt` give
  /// does not, so an access that may trap needs a barrier of its own.
  bool WaitsForIO() const;
  /// In bytes for an address, and 0 for a value that does not change.
  std::optional<::llvm::APInt> ConstantStep() const;

  /// Computes its first value in a region that can see the loop's operands.
  Output &MakeStart(Region &region) const;
  /// Computes its value in that iteration, beside the number. That is unsigned, and of any width.
  Output &MakeAt(Output &iteration) const;

  /// As LLVM writes it, such as "{%a.0 + 8, +, 4 * %n.1}".
  std::string ToString() const;

private:
  struct Parts;
  explicit Recurrence(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}

  std::shared_ptr<const Parts> parts_;
};

} // namespace jlm::llvm
