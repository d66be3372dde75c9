#include "tools/driver/Optimizer.hpp"

#include "jlm/llvm/blas/Lower.hpp"
#include "jlm/llvm/builder/Expansion.hpp"
#include "llvm-backend/Export.hpp"
#include "rvsdg/Error.hpp"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

namespace jlm::driver {

using transforms::Pass;

void Lower(llvm::Module &graph, ::llvm::Module &module, bool discardsBodies) {
  ExpandCustomOperations(graph);
  llvm::blas::LowerToCalls(graph);
  if (discardsBodies)
    backend::ExportAndDiscard(graph, module);
  else
    backend::Export(graph, module);
}

void CheckLowered(const ::llvm::Module &module) {
  std::string report;
  ::llvm::raw_string_ostream stream(report);
  if (!verifyModule(module, &stream))
    return;
  const auto broken = ::llvm::find_if(module, [](const ::llvm::Function &function) {
    return !function.isDeclaration() && verifyFunction(function);
  });
  throw rvsdg::Error("in the lowering to LLVM IR" +
                     (broken == module.end() ? "" : ", on function " + broken->getName().str()) +
                     ": the result is not valid: " + report);
}

const std::vector<frontend::SkippedFunction> &Optimizer::Import() {
  log_.SetFunction(rvsdg::ChangeLog::WholeModule);
  if (HasGraph())
    return imported_.skipped;
  const bool promotes = std::ranges::any_of(pipeline_, [&](const Pass *pass) {
    return pass->scope == Pass::Scope::Import && passes_.TryImportPass(*pass);
  });
  Timed("(import)", [&] { imported_ = frontend::Import(module_, {promotes, onPromotion_}); });
  return imported_.skipped;
}

void Optimizer::RunPasses() {
  const auto start = std::chrono::steady_clock::now();
  passes_.Run(graph(), pipeline_);
  const auto elapsed = std::chrono::steady_clock::now() - start;
  for (const Pass *pass : registry().passes()) {
    if (const auto time = passes_.StatisticsOf(*pass).time; time.count() > 0)
      timings_.push_back({std::string(pass->name), time});
  }
  timings_.push_back({"(all passes, by the clock)", elapsed});
}

void Optimizer::Export() {
  Timed("(export)", [&] { Lower(graph(), module_, savesMemory_); });
  Timed("(verify)", [&] { CheckLowered(module_); });
}

size_t Optimizer::NumChangesBy(const Pass &pass) const {
  return pass.scope == Pass::Scope::Import ? imported_.numPromotedLocals
                                           : passes_.StatisticsOf(pass).numChanges;
}

void Optimizer::Timed(std::string name, const std::function<void()> &work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  timings_.push_back({std::move(name), std::chrono::steady_clock::now() - start});
}

} // namespace jlm::driver
