// Finds our middle-end its place in the pipelines of opt, clang and lld.

#include "llvm-frontend/VectorLibrary.hpp"
#include "rvsdg/Version.hpp"
#include "tools/driver/Retarget.hpp"
#include "tools/jlm-opt/Shortage.hpp"
#include "tools/pass-plugin/DivisorProbes.hpp"
#include "tools/pass-plugin/LinkerCache.hpp"
#include "tools/pass-plugin/Optimize.hpp"
#include "tools/pass-plugin/ProfileOptions.hpp"
#include "tools/pass-plugin/ReplacedPasses.hpp"
#include "transforms/manager/PipelineText.hpp"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>

namespace jlm::plugin {
namespace {

namespace ir = ::llvm;
using Phase = ir::ThinOrFullLTOPhase;

/// The host knows of `-fveclib` and its kin only through its description of the libraries.
void NameVectorLibrary(ir::Module &module, ir::ModuleAnalysisManager &analyses) {
  const auto defined =
      ir::find_if(module, [](ir::Function &each) { return !each.isDeclaration(); });
  if (defined == module.end())
    return;
  auto &functions = analyses.getResult<ir::FunctionAnalysisManagerModuleProxy>(module).getManager();
  driver::TargetChoice choice;
  choice.vectorLibrary = frontend::VectorLibraryIn(
      functions.getResult<ir::TargetLibraryAnalysis>(*defined), module.getTargetTriple());
  driver::SetProcessor(module, choice);
}

/// In pipeline text it is `jlm<O2;stats>`: each parameter is a flag of `jlm-opt` without its
/// dashes.
class JlmPass : public ir::PassInfoMixin<JlmPass> {
public:
  explicit JlmPass(ir::StringRef parameters) : parameters_(parameters) {}

  static ir::StringRef name() { return "jlm"; }
  /// Even at `-O0` it inlines and lowers what a program needs to link.
  static bool isRequired() { return true; }

  ir::PreservedAnalyses run(ir::Module &module, ir::ModuleAnalysisManager &analyses) const {
    NameVectorLibrary(module, analyses);
    // Cached results hold on to blocks and functions that are about to go.
    analyses.invalidate(module, ir::PreservedAnalyses::none());
    std::vector<std::string> flags;
    for (const ir::StringRef parameter : transforms::SplitOutsideBrackets(parameters_, ';')) {
      if (!parameter.empty())
        flags.push_back("--" + parameter.str());
    }
    Optimize(module, std::move(flags));
    return ir::PreservedAnalyses::none();
  }

  void printPipeline(ir::raw_ostream &stream,
                     ir::function_ref<ir::StringRef(ir::StringRef)> /*nameOfClass*/) const {
    stream << name() << '<' << parameters_ << '>';
  }

private:
  std::string parameters_;
};

bool ParsePass(ir::StringRef text, ir::ModulePassManager &passes,
               ir::ArrayRef<ir::PassBuilder::PipelineElement> inner) {
  if (!inner.empty() || !ir::PassBuilder::checkParametrizedPassName(text, JlmPass::name()))
    return false;
  text.consume_front(JlmPass::name());
  passes.addPass(JlmPass(text.empty() ? "O2" : text.drop_front().drop_back()));
  return true;
}

std::string NameOf(ir::OptimizationLevel level) {
  if (level == ir::OptimizationLevel::Oz)
    return "Oz";
  return level.isOptimizingForSize() ? "Os" : "O" + std::to_string(level.getSpeedupLevel());
}

bool IsBeforeLinking(Phase phase) {
  return phase == Phase::ThinLTOPreLink || phase == Phase::FullLTOPreLink;
}

JlmPass PassFor(ir::OptimizationLevel level, Phase phase) {
  return JlmPass(NameOf(level) + (IsBeforeLinking(phase) ? ";before-linking" : ""));
}

/// Why jlm's first run in a pipeline has left work for another.
struct Unfinished {
  bool awaitsProfile = false;
  bool awaitsLinking = false;
};

/// A plugin can only add to a default pipeline, so what ours replaces is skipped as it comes up. A
/// pipeline that the user has spelled out never gets here, and runs in full.
void SkipReplacedPasses(const ir::PassBuilder &builder) {
  if (ir::PassInstrumentationCallbacks *callbacks = builder.getPassInstrumentationCallbacks())
    callbacks->registerShouldRunOptionalPassCallback(
        [callbacks](ir::StringRef className, const ir::Any & /*unit*/) {
          return !IsReplaced(callbacks->getPassNameForClassName(className));
        });
}

void Register(ir::PassBuilder &builder) {
  RestartLinkerWithKey();
  builder.registerPipelineParsingCallback(ParsePass);
  const auto unfinished = std::make_shared<Unfinished>();

  // Unlike the pipeline's start, this point is in ThinLTO's pipeline too. The counters of a profile
  // that the front end asked for are in place by then, and so are the weights of a sampled one. The
  // sanitizers come later.
  builder.registerPipelineEarlySimplificationEPCallback(
      [&builder, unfinished](ir::ModulePassManager &passes, ir::OptimizationLevel level,
                             Phase phase) {
        const bool awaitsProfile =
            level.getSpeedupLevel() > 1 && phase != Phase::ThinLTOPostLink && ProfilesIR(builder);
        *unfinished = {awaitsProfile, IsBeforeLinking(phase)};
        passes.addPass(awaitsProfile ? JlmPass(NameOf(level) + ";before-profile")
                                     : PassFor(level, phase));
        if (awaitsProfile)
          passes.addPass(AddDivisorProbes());
        SkipReplacedPasses(builder);
      });

  // By here, LLVM has instrumented the code or read its profile. A fat object passes twice: it has
  // the bitcode for the linker, and then finished code besides.
  builder.registerOptimizerEarlyEPCallback(
      [unfinished](ir::ModulePassManager &passes, ir::OptimizationLevel level, Phase phase) {
        if (unfinished->awaitsProfile)
          passes.addPass(RemoveDivisorProbes());
        if (std::exchange(unfinished->awaitsProfile, false) ||
            (unfinished->awaitsLinking && !IsBeforeLinking(phase)))
          passes.addPass(PassFor(level, phase));
      });

  // By the end of full LTO, virtual calls are resolved and type tests are lowered.
  builder.registerFullLinkTimeOptimizationLastEPCallback(
      [&builder](ir::ModulePassManager &passes, ir::OptimizationLevel level) {
        passes.addPass(JlmPass(NameOf(level)));
        SkipReplacedPasses(builder);
      });
}

} // namespace
} // namespace jlm::plugin

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  jlm::tool::ExplainShortagesOfHost();
  return {LLVM_PLUGIN_API_VERSION, "jlm", JLM_VERSION, jlm::plugin::Register};
}
