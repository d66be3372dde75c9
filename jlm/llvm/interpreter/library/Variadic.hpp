#pragma once

// Variadic arguments as the System V ABI for x86-64 lays them out, so that clang's own code for
// `va_arg` and the C library's `vprintf` can read them.

#include "jlm/llvm/interpreter/Machine.hpp"

namespace jlm::llvm::interpreter {

constexpr uint64_t VariadicListSize = 24;

/// Refuses `what` unless the module is for that ABI, or names no target.
void RequireSystemV(const Machine &machine, const std::string &what);

/// Puts the arguments on the stack, and gives a `va_list` that is at the first variadic one.
Cell PushVariadicArguments(Machine &machine, const FunctionType &callee, const CallPlan &plan,
                           ArrayRef<Cell> arguments);

/// The address of the next argument in the list, which moves on.
Cell TakeVariadicArgument(Machine &machine, const Cell &list, const Type &type);

} // namespace jlm::llvm::interpreter
