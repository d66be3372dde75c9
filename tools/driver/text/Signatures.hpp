#pragma once

// A lambda that a person writes need not have the form of a function. It may leave out the states,
// have several memory states, and give several values. These two steps give it that form.

#include "jlm/llvm/ir/Module.hpp"

namespace jlm::driver::text {

/// Several memory states become the parts of a split. `values` gets one for each parameter.
rvsdg::LambdaNode &CreateFunction(rvsdg::Region &region, const rvsdg::TypePtr &type,
                                  const rvsdg::Types &parameters, rvsdg::Outputs &values);

/// Sets the results, and gives the signature. Several memory states are merged, and several values
/// become a struct. A state may be left out if the function does not change it.
rvsdg::TypePtr FinishFunction(rvsdg::LambdaNode &lambda, const rvsdg::Outputs &results);

} // namespace jlm::driver::text
