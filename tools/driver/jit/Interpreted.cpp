#include "tools/driver/jit/Interpreted.hpp"

#include "jlm/llvm/interpreter/Translate.hpp"
#include "jlm/llvm/interpreter/library/Process.hpp"
#include "jlm/llvm/ir/operators/Atomic.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::driver::jit {
namespace {

using namespace llvm::interpreter;

bool IsHarmless(const CallPlan &call) {
  const llvm::Symbol *callee = call.callee ? &call.callee->symbol : nullptr;
  return callee && (callee->lambda() || (callee->info && callee->info->Has(llvm::trait::Library) &&
                                         !callee->info->Has(llvm::trait::Observable)));
}

/// Whether it uses no variable, and all its code can run. Other threads may watch atomics.
bool IsSelfContained(const llvm::Module &graph) {
  Process process(graph, {});
  return std::ranges::all_of(graph.symbols(), [&](const llvm::Symbol &symbol) {
    if (symbol.isRemoved || !symbol.lambda())
      return symbol.isRemoved || symbol.kind == llvm::Symbol::Kind::Function || symbol.definition;
    bool synchronizes = false;
    ForEachNode(symbol.definition->body(), [&](rvsdg::Node &node) {
      synchronizes = synchronizes || Is<llvm::AtomicOperation>(&node);
    });
    try {
      const Routine routine = TranslateFunction(process.machine(), symbol);
      return !synchronizes && !routine.mayRefuse && std::ranges::all_of(routine.calls, IsHarmless);
    } catch (const Fault &) {
      return false;
    }
  });
}

} // namespace

std::unique_ptr<Interpreted> Interpreted::Of(const Excerpt &excerpt, const Host &host) {
  auto interpreted = std::make_unique<Interpreted>(excerpt);
  if (host.IsNeededBy(*interpreted->loaded_.module))
    return nullptr;
  const llvm::Module &graph = interpreted->program_.emplace(*interpreted->loaded_.module).graph();
  if (!Machine::CanRun(graph) || !interpreted->program_->SkippedFunctions().empty() ||
      !IsSelfContained(graph))
    return nullptr;
  interpreted->entry_ = graph.FindSymbol(Excerpt::EntryName);
  interpreted->interpreter_.emplace(graph);
  return interpreted;
}

Interpreted::Interpreted(const Excerpt &excerpt) : loaded_(excerpt.bitcode) {}

std::pair<llvm::Value, uint64_t> Interpreted::Call(const llvm::Values &arguments) {
  const std::scoped_lock lock(mutex_);
  llvm::Value result = interpreter_->Call(*entry_, arguments);
  return {std::move(result), interpreter_->NumSteps()};
}

} // namespace jlm::driver::jit
