#pragma once

/// \file
/// Builds a function of a `Module` from structured code.

#include "jlm/llvm/builder/CodeBuilder.hpp"

namespace jlm::llvm {

/// Gives a function its body, up to `Return`:
///
///     FunctionBuilder f(module, "twice", i32, {i32});
///     f.Return({f.Binary(BinaryKind::Add, f.parameter(0), f.parameter(0))});
///
/// A `driver::Program` then finds the function by itself; without one, call `Module::Link`.
class FunctionBuilder : public CodeBuilder {
public:
  /// Defines a function that is declared, and so may already have calls.
  FunctionBuilder(Module &module, Symbol &function);
  /// Declares and defines one. `result` is null for `void`.
  FunctionBuilder(Module &module, const std::string &name, const TypePtr &result,
                  const Types &parameters = {});

  Symbol &symbol() const { return symbol_; }
  Wire parameter(size_t index) const;

  /// The address of an object that lives as long as the call. There is one, even inside a loop.
  Wire Alloca(const TypePtr &type, std::string_view name = {});

  /// `results` is the function's one result, or empty.
  rvsdg::LambdaNode &Return(const Wires &results = {}) override;

private:
  FunctionBuilder(Symbol &function, rvsdg::LambdaNode &lambda);

  Symbol &symbol_;
  rvsdg::LambdaNode &lambda_;
  Outputs allocaStates_;
};

} // namespace jlm::llvm
