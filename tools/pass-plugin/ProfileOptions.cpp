#include "tools/pass-plugin/ProfileOptions.hpp"

#include <llvm/Passes/PassBuilder.h>

namespace jlm::plugin {
namespace {

using Options = std::optional<::llvm::PGOOptions>;

const Options &OptionsOf(const ::llvm::PassBuilder &builder);

/// The builder does not give its options out, but an explicit instantiation may name a private
/// member.
template <Options(::llvm::PassBuilder::*Member)>
struct Access {
  friend const Options &OptionsOf(const ::llvm::PassBuilder &builder) { return builder.*Member; }
};
template struct Access<&::llvm::PassBuilder::PGOOpt>;

} // namespace

bool ProfilesIR(const ::llvm::PassBuilder &builder) {
  const Options &options = OptionsOf(builder);
  return options && (options->Action == ::llvm::PGOOptions::IRInstr ||
                     options->Action == ::llvm::PGOOptions::IRUse);
}

} // namespace jlm::plugin
