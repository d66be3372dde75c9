#pragma once

#include "jlm/llvm/ir/Vocabulary.hpp"
#include "rvsdg/Gamma.hpp"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace jlm::llvm {

/// How much less often each arm is taken than an ordinary one, by what must follow in or after it:
/// an exception, a crash, a cold call, or the end of a loop.
class Prospects {
public:
  static constexpr double OutOfLoop = 1.0 / 31;

  explicit Prospects(const Region &body) { Visit(body); }

  double Of(const Region &arm) const;

private:
  /// From the end, since a later branch tells what the constants that it tests lead to.
  void Visit(const Region &region);
  void VisitGamma(const rvsdg::GammaNode &gamma);
  /// Gives the arms that choose a constant for the predicate the prospect of where that leads.
  void Spread(const Output &predicate, const rvsdg::Selector &selector,
              ::llvm::function_ref<double(size_t)> prospectOf);
  void Lower(const Region &region, double prospect);

  ::llvm::DenseMap<const Region *, double> prospects_;
  ::llvm::DenseSet<const Region *> holdsLoop_;
};

} // namespace jlm::llvm
