#pragma once

// The graph has no node that both acts and branches. So on the way in, an `asm goto` becomes a call
// of assembly with the same text and arguments, and a switch on its outcome. The call gives a
// struct of that outcome and of the original's result, or else an empty struct. The back end undoes
// this.

#include <string_view>

namespace jlm::llvm {

/// The attribute that marks such a call, and holds the original's constraints.
constexpr std::string_view AsmGotoAttribute = "jlm-asm-goto";

/// The outcome is 0 if the assembly falls through, and otherwise counts its labels from 1.
constexpr unsigned AsmGotoOutcomeField = 0;
constexpr unsigned AsmGotoResultField = 1;

} // namespace jlm::llvm
