#pragma once

#include "rvsdg/dump/Page.hpp"

namespace llvm {
class Instruction;
class Module;
} // namespace llvm

namespace jlm::driver {

/// The bodies of a module as `opt -S` would print them, which outlast changes to the module.
class Listing {
public:
  using LineHandler = std::function<void(const ::llvm::Instruction &, uint32_t line)>;

  /// `onInstruction` is told the line of each instruction.
  Listing(const ::llvm::Module &module, const LineHandler &onInstruction);

  /// Null if there is no such function.
  const rvsdg::Excerpt *FunctionNamed(std::string_view name) const;
  const rvsdg::Excerpt *FunctionAt(uint32_t line) const;

private:
  /// Sorted by line.
  std::vector<rvsdg::Excerpt> functions_;
  std::map<std::string, size_t, std::less<>> indexByName_;
};

} // namespace jlm::driver
