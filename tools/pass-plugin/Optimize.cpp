#include "tools/pass-plugin/Optimize.hpp"

#include "llvm-frontend/Sanitizers.hpp"
#include "rvsdg/Version.hpp"
#include "tools/driver/Files.hpp"
#include "tools/driver/Nesting.hpp"
#include "tools/jlm-opt/Run.hpp"
#include "tools/jlm-opt/Shortage.hpp"
#include "tools/pass-plugin/Environment.hpp"
#include "tools/pass-plugin/LinkerCache.hpp"

#include <fmt/core.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/CommandLine.h>

namespace jlm::plugin {
namespace {

namespace ir = ::llvm;

/// Adds our name to those of the module's producers, which end up in the object file.
void Sign(ir::Module &module) {
  ir::NamedMDNode *producers = module.getNamedMetadata("llvm.ident");
  ir::LLVMContext &context = module.getContext();
  ir::MDNode *name =
      ir::MDNode::get(context, ir::MDString::get(context, "jlm version " JLM_VERSION));
  if (producers && !ir::is_contained(producers->operands(), name))
    producers->addOperand(name);
}

/// clang and lld go on after an error, and must not meet functions whose bodies went into the
/// graph.
void Empty(ir::Module &module) {
  module.dropAllReferences();
  for (ir::GlobalValue *global : ir::to_vector(ir::make_pointer_range(module.global_values()))) {
    global->replaceAllUsesWith(ir::PoisonValue::get(global->getType()));
    global->eraseFromParent();
  }
}

void OptimizeOrThrow(ir::Module &module, std::vector<std::string> flags) {
  driver::CheckNesting(module, module.getSourceFileName());
  ir::append_range(flags, FlagsFromEnvironment());
  tool::CommandLine line = tool::ParsePassFlags(flags);
  line.program = "jlm";
  line.onWarning = [&](const std::string &message) {
    module.getContext().diagnose(ir::DiagnosticInfoGeneric("jlm: " + message, ir::DS_Warning));
  };
  line.inputs = {module.getSourceFileName()};
  if (!line.level.empty() && line.level != "0" &&
      ir::any_of(module, frontend::IsWatchedBySanitizer))
    line.level = "1";

  tool::Run run(line);
  run.ShowProgress();
  run.Optimize(module);
  run.Export();
  run.Report();
  Sign(module);
}

} // namespace

std::vector<std::string> FlagsFromEnvironment() {
  const char *text = std::getenv(FlagsVariable);
  ir::BumpPtrAllocator storage;
  ir::StringSaver saver(storage);
  ir::SmallVector<const char *> words;
  ir::cl::TokenizeGNUCommandLine(text ? text : "", saver, words);
  return {words.begin(), words.end()};
}

void Optimize(ir::Module &module, std::vector<std::string> flags) noexcept {
  std::string message;
  try {
    OptimizeOrThrow(module, std::move(flags));
    return;
  } catch (const driver::UserError &error) {
    message = fmt::format("jlm: {}", error.what());
  } catch (const std::system_error &error) {
    message = fmt::format("jlm: {}", error.what());
  } catch (const std::bad_alloc &) {
    tool::EndForLackOfMemory("jlm");
  } catch (const std::exception &error) {
    message = fmt::format("jlm: {}: internal error {}", module.getSourceFileName(), error.what());
  }
  Empty(module);
  module.getContext().emitError(message);
  // lld would go on, and keep the empty module for the next link.
  if (IsLinkingWithCache())
    tool::EndAtOnce();
}

} // namespace jlm::plugin
