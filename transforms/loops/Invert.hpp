#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Loop rotation. Turns `loop { test; if stay { work } }` into `test; if stay { loop { work; test }
/// }`.
///
/// That is how a `for` or `while` loop comes in. Afterwards the work stands in the body itself,
/// from where it can be hoisted, and an iteration has one branch. Only a short test is copied. In a
/// `minsize` function, the loop must be tiny or have a pragma.
void InvertLoops(PassContext &context);

} // namespace jlm::transforms
