#pragma once

// jlm's own passes keep a function's meaning, and so all that is claimed of its effects: by its
// attributes, by `infer-effects` and `points-to`, and by the states that calls to it take. A user's
// pass, or a user of the library, may add effects. These steps then take the claims back.

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Says that the claims hold of the function as it is now.
void CoverEffects(Symbol &function);
void CoverEffects(Module &module);

/// Takes back the claims of a function that has gained a node with effects since then, or that
/// calls such a function. Says whether that is news to its callers.
/// With `includesIndirect`, any call through a pointer may be to such a function.
bool RetractEffects(Module &module, Symbol &function, bool includesIndirect = false);

/// Does so for all functions, until no claim is left that may be wrong. An edit that need not keep
/// the program's meaning may send a pointer anywhere, so all functions then lose their marks.
void RetractEffects(Module &module, bool keepsMeaning = false);

} // namespace jlm::transforms
