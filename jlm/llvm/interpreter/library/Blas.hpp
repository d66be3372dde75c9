#pragma once

// The routines of the BLAS, with checked accesses and without a library. They do not run at compile
// time, since the real library may round in another way.

#include "jlm/llvm/interpreter/Machine.hpp"
#include "jlm/llvm/ir/operators/Blas.hpp"

namespace jlm::llvm::interpreter {

/// Takes a cell for each of the operation's parameters, and gives the result of `dot`.
Cells RunBlas(Machine &machine, const blas::BlasOperation &operation, ArrayRef<Cell> arguments);

/// For the calls that have not become nodes. Null unless the function has the name of a routine.
Intercept FindBlasFunction(const Symbol &function);

} // namespace jlm::llvm::interpreter
