#include "llvm-frontend/VectorLibrary.hpp"

#include <llvm/IR/Module.h>

namespace jlm::frontend {
namespace {

using enum ir::VectorLibrary;

constexpr std::array Libraries = std::to_array<std::pair<std::string_view, ir::VectorLibrary>>({
    {"none", NoLibrary},
    {"Accelerate", Accelerate},
    {"Darwin_libsystem_m", DarwinLibSystemM},
    {"LIBMVEC", LIBMVEC},
    {"MASSV", MASSV},
    {"SVML", SVML},
    {"sleefgnuabi", SLEEFGNUABI},
    {"ArmPL", ArmPL},
    {"AMDLIBM", AMDLIBM},
});

} // namespace

std::vector<std::string> VectorLibraryNames() {
  const auto names = ir::make_first_range(Libraries);
  return {names.begin(), names.end()};
}

std::string_view VectorLibraryIn(const ir::TargetLibraryInfo &described, const ir::Triple &triple) {
  // Each has this function, under a name of its own.
  const auto nameIn = [](const auto &library) {
    return library.getVectorizedFunction("expf", ir::ElementCount::getFixed(4), false);
  };
  if (nameIn(described).empty())
    return {};
  const auto *found = std::ranges::find_if(Libraries, [&](const auto &entry) {
    return nameIn(ir::TargetLibraryInfoImpl(triple, entry.second)) == nameIn(described);
  });
  return found == Libraries.end() ? "" : found->first;
}

std::optional<ir::TargetLibraryInfoImpl> VectorLibraryOf(const ir::Function &function) {
  const std::string_view wanted =
      function.getFnAttribute(VectorLibraryAttribute).getValueAsString();
  for (const auto &[name, library] : Libraries) {
    if (name == wanted)
      return ir::TargetLibraryInfoImpl(function.getParent()->getTargetTriple(), library);
  }
  return std::nullopt;
}

} // namespace jlm::frontend
