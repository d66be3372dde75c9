#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Turns the nests that are dot, matrix-vector or matrix products into BLAS nodes, behind a test at
/// run time. That changes rounding, and the program then needs a CBLAS. It relies on inverted
/// loops, and is a module pass because it declares the library's functions.
void RaiseToBlas(PassContext &context);

} // namespace jlm::transforms
