#pragma once

/// \file
/// Where time is worth more than size.

#include "jlm/llvm/analysis/frequencies/Frequencies.hpp"
#include "jlm/llvm/ir/Symbol.hpp"
#include "rvsdg/Gamma.hpp"

#include <llvm/ADT/SmallVector.h>

namespace jlm::llvm {

/// What a profile says of the regions of one function. It looks at the function when it is first
/// asked, and only if that has a profile.
class Hotness {
public:
  /// Counts saturate here, well within 64 bits.
  static constexpr double MaxCount = 1e18;

  explicit Hotness(const Symbol &function) : function_(function) {}

  /// How often the region ran. Nothing without a profile.
  std::optional<double> CountOf(const Region &region) const;
  /// \cond internal
  /// The counts of its arms. Where it has not run, the odds that its weights state, if any.
  ::llvm::SmallVector<double, 2> OddsOf(const rvsdg::GammaNode &gamma) const;
  /// \endcond
  /// Both go by the module's `CountThresholds`, and are false without a profile.
  bool IsHot(const Region &region) const;
  bool IsCold(const Region &region) const;
  /// Whether those in it are cold too.
  bool IsColdThroughout(const Region &region) const;
  /// Whether the region is cold, or the function is optimized for size.
  bool FavoursSize(const Region &region) const {
    return function_.traits.favoursSize || IsCold(region);
  }

private:
  const Symbol &function_;
  mutable std::optional<Frequencies> frequencies_;
};

} // namespace jlm::llvm
