#pragma once

#include "jlm/llvm/ir/Module.hpp"

namespace jlm::llvm {

/// Null if there is none of that name, or it was removed.
inline Symbol *FindSymbol(const Module &module, std::string_view name) {
  const auto found = std::ranges::find_if(module.symbols(), [&](const Symbol &symbol) {
    return !symbol.isRemoved && symbol.name == name;
  });
  return found == module.symbols().end() ? nullptr : const_cast<Symbol *>(&*found);
}

} // namespace jlm::llvm
