#include "llvm-backend/Export.hpp"

#include "jlm/llvm/ir/Activity.hpp"
#include "jlm/llvm/ir/TidyBlocks.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "llvm-backend/AsmGoto.hpp"
#include "llvm-backend/FunctionExporter.hpp"
#include "llvm-backend/Labels.hpp"
#include "llvm-backend/Linkage.hpp"
#include "llvm-backend/RedundantRecords.hpp"
#include "llvm-backend/tidy/Tidy.hpp"
#include "rvsdg/Compaction.hpp"
#include "rvsdg/Error.hpp"

namespace jlm::backend {
namespace {

void StateHotness(ir::Function &function, const Symbol &symbol) {
  if (symbol.entryCount)
    function.setEntryCount(*symbol.entryCount);
  // LLVM takes a function that does not return for cold by itself.
  if (symbol.traits.isCold && symbol.traits.favoursSize && !function.hasOptNone() &&
      !function.hasFnAttribute(ir::Attribute::OptimizeForDebugging) && !function.doesNotReturn() &&
      !function.hasFnAttribute(ir::Attribute::Hot)) {
    function.addFnAttr(ir::Attribute::Cold);
    function.addFnAttr(ir::Attribute::OptimizeForSize);
  }
}

/// States what passes have found out about a definition, for the code generator and other tools.
void AddFindings(ir::GlobalValue &global, const Symbol &symbol) {
  // In a section of its own choice, a variable must stay as writable as its neighbours.
  if (auto *variable = dyn_cast<ir::GlobalVariable>(&global); variable && !global.hasSection())
    variable->setConstant(symbol.isConstant);
  auto *function = dyn_cast<ir::Function>(&global);
  if (function)
    StateHotness(*function, symbol);
  if (!function || !symbol.foundEffects)
    return;
  const Effects &effects = *symbol.foundEffects;
  if (!effects.mayUnwind)
    function->setDoesNotThrow();
  if (effects.isObservable)
    return;
  function->setWillReturn();
  if (effects.writesMemory || function->getAttributes().hasAttrSomewhere(ir::Attribute::Writable))
    return;
  function->setMemoryEffects(
      function->getMemoryEffects() &
      (effects.readsMemory ? ir::MemoryEffects::readOnly() : ir::MemoryEffects::none()));
}

void EraseRemovedSymbols(const llvm::Module &graph) {
  std::vector<ir::GlobalValue *> removed;
  for (const Symbol &symbol : graph.symbols()) {
    if (symbol.isRemoved && symbol.source)
      removed.push_back(FromHandle<ir::GlobalValue>(symbol.source));
  }
  for (ir::GlobalValue *global : removed) {
    if (auto *function = dyn_cast<ir::Function>(global))
      function->dropAllReferences();
    else if (auto *variable = dyn_cast<ir::GlobalVariable>(global))
      variable->setInitializer(nullptr);
    else
      global->dropAllReferences();
  }
  for (ir::GlobalValue *global : removed) {
    global->removeDeadConstantUsers();
    // The graph has operations of its own for some intrinsics, and does not name their symbols.
    if (global->use_empty())
      global->eraseFromParent();
    else if (IntrinsicStem(global->getName()).empty())
      throw rvsdg::Error("in the lowering to LLVM IR: " + global->getName().str() +
                         " was removed, but is still used");
  }
}

struct Lowered {
  const Symbol &symbol;
  ir::Function &function;
  bool hasNotes;
};

void FinishBlocks(const Lowered &lowered) {
  const auto &[symbol, function, hasNotes] = lowered;
  if (AsksForTidyBlocks(*symbol.lambda())) {
    Tidy(function, /*mayGrow=*/!symbol.traits.favoursSize && !symbol.traits.isCold);
    UseFastCalls(function);
  }
  if (hasNotes && !function.hasOptNone())
    RemoveRedundantRecords(function);
}

void Export(const llvm::Module &graph, ir::Module &target, bool discardsBodies) {
  ModuleExporter exporter(graph, target);
  for (const Symbol &symbol : graph.symbols()) {
    if (symbol.kind == Symbol::Kind::Function && !symbol.isRemoved &&
        (symbol.attributes || symbol.definition))
      cast<ir::Function>(exporter.GlobalOf(symbol))
          .setAttributes(exporter.AttributesOf(symbol.attributes));
  }
  std::vector<Lowered> lowered;
  for (const Symbol &symbol : graph.symbols()) {
    if (!symbol.definition)
      continue;
    ir::GlobalValue &global = exporter.GlobalOf(symbol);
    AddFindings(global, symbol);
    if (rvsdg::LambdaNode *lambda = symbol.lambda())
      During("the lowering to LLVM IR", symbol.name, [&] {
        ExportFunction(exporter, *lambda, cast<ir::Function>(global));
        RestoreAsmGotos(cast<ir::Function>(global));
        KeepCallsAcrossTargets(cast<ir::Function>(global));
        lowered.push_back({symbol, cast<ir::Function>(global), lambda->body().arena().HasNotes()});
        if (discardsBodies)
          Discard(*lambda);
      });
    else
      cast<ir::GlobalVariable>(global).replaceInitializer(
          exporter.ConstantOf(symbol.definition->body().result(0).origin()));
  }
  exporter.EraseReplacedFunctions();
  EraseRemovedSymbols(graph);
  RestoreLabels(target);
  for (const Lowered &each : lowered)
    During("the lowering to LLVM IR", each.function.getName(), [&] { FinishBlocks(each); });
  CopyUninlinedDefinitions(target);
  ReleaseLocalsFromComdats(target);
}

} // namespace

void Export(const llvm::Module &graph, ir::Module &target) {
  Export(graph, target, false);
}

void ExportAndDiscard(llvm::Module &graph, ir::Module &target) {
  Export(graph, target, true);
}

} // namespace jlm::backend
