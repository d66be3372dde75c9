#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// If-conversion. Replaces a two-way gamma by selects, where its arms are short and may run when
/// not chosen. The tests of `a && b ? x : y` go with the gamma on their helper predicate. Other
/// gammas on such predicates, and those that compute one, stay: the back end threads them away.
void ConvertToSelects(PassContext &context);

/// The same for the gammas that also hold one load, which cannot trap. That loses its metadata, so
/// this comes after the passes that ask about aliases.
void SpeculateLoads(PassContext &context);

} // namespace jlm::transforms
