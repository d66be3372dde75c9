#include "tools/driver/Retarget.hpp"

#include "llvm-frontend/LlvmTarget.hpp"
#include "llvm-frontend/VectorLibrary.hpp"
#include "tools/driver/UserError.hpp"

#include <fmt/core.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/SubtargetFeature.h>

#include <map>

namespace jlm::driver {
namespace {

namespace ir = ::llvm;

/// The code generator may abort on a processor that it does not know.
void CheckProcessor(const ir::Module &module, const std::string &cpu) {
  std::mutex mutex;
  const frontend::LlvmTargets targets(module, mutex);
  if (targets.machine() && !targets.machine()->getMCSubtargetInfo()->isCPUStringValid(cpu))
    throw UserError(fmt::format("{}: the target {} has no processor '{}'; llc-22 -mcpu=help lists "
                                "them",
                                module.getModuleIdentifier(), module.getTargetTriple().str(), cpu));
}

std::string FeaturesOf(const TargetChoice &choice) {
  ir::SubtargetFeatures features;
  if (choice.cpu == "native") {
    std::map<std::string, bool> sorted;
    for (const auto &[name, isPresent] : ir::sys::getHostCPUFeatures())
      sorted.emplace(name, isPresent);
    for (const auto &[name, isPresent] : sorted)
      features.AddFeature(name, isPresent);
  }
  for (const std::string &feature : choice.features)
    features.AddFeature(feature);
  return features.getString();
}

} // namespace

void SetProcessor(ir::Module &module, const TargetChoice &choice) {
  const std::string cpu = choice.cpu == "native" ? ir::sys::getHostCPUName().str() : choice.cpu;
  if (!cpu.empty())
    CheckProcessor(module, cpu);
  const std::string features = FeaturesOf(choice);
  for (ir::Function &function : module) {
    if (!cpu.empty() && !function.hasFnAttribute("target-cpu"))
      function.addFnAttr("target-cpu", cpu);
    if (!choice.vectorLibrary.empty() && !function.isDeclaration())
      function.addFnAttr(frontend::VectorLibraryAttribute, choice.vectorLibrary);
    if (features.empty())
      continue;
    const ir::StringRef own = function.getFnAttribute("target-features").getValueAsString();
    function.addFnAttr("target-features", own.empty() ? features : own.str() + "," + features);
  }
}

} // namespace jlm::driver
