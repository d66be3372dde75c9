#pragma once

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace jlm::plugin {

/// Whether the builder's pipelines instrument the IR, or read a profile that was made so.
bool ProfilesIR(const ::llvm::PassBuilder &builder);

} // namespace jlm::plugin
