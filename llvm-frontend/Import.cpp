#include "llvm-frontend/Import.hpp"

#include "jlm/llvm/ir/Activity.hpp"
#include "llvm-frontend/AsmGoto.hpp"
#include "llvm-frontend/ConstantImporter.hpp"
#include "llvm-frontend/Coroutines.hpp"
#include "llvm-frontend/FunctionImporter.hpp"
#include "llvm-frontend/Labels.hpp"
#include "llvm-frontend/StrictFloats.hpp"

#include <llvm/IR/Module.h>

namespace jlm::frontend {
namespace {

void ImportVariable(ModuleContext &context, const ir::GlobalVariable &variable) {
  rvsdg::DeltaNode &delta = context.graph().DefineVariable(context.SymbolOf(variable));
  rvsdg::StructuredBuilder builder(delta.body());
  Output *value = &ImportConstant(context, builder, *variable.getInitializer());
  delta.SetResults({&value, 1});
}

/// Unlike `Function::deleteBody`, this keeps the linkage, the personality and the metadata.
void EraseBlocks(ir::Function &function) {
  for (ir::BasicBlock &block : function)
    block.dropAllReferences();
  function.erase(function.begin(), function.end());
}

} // namespace

Importer::Importer(ir::Module &source)
    : source_(source), imported_{std::make_unique<llvm::Module>(), {}} {
  LowerCoroutines(source);
  AlignStrictness(source);
  std::vector<ir::Function *> skipped;
  for (ir::Function &function : source) {
    if (function.isDeclaration())
      continue;
    if (const auto reason = WhyNotConvertible(function)) {
      imported_.skipped.push_back({function.getName().str(), *reason});
      skipped.push_back(&function);
    } else {
      SplitAsmGotos(function);
      NumberLabels(function);
      converted_.push_back(&function);
    }
  }
  context_ = std::make_unique<ModuleContext>(source, *imported_.graph);
  for (const ir::Function *function : skipped)
    context_->KeepAliveWhatItNames(*function);
}

Importer::~Importer() = default;

ImportedModule Importer::Finish(const ImportOptions &options) {
  context_->onPromotion = options.onPromotion;
  context_->ResolveAliases(source_);
  for (const ir::GlobalVariable &variable : source_.globals()) {
    if (variable.hasInitializer() && !context_->SymbolOf(variable).definition)
      ImportVariable(*context_, variable);
  }
  for (ir::Function *function : converted_) {
    Symbol &symbol = context_->SymbolOf(*function);
    if (!symbol.definition)
      During("the conversion to a graph", function->getName(), [&] {
        imported_.numPromotedLocals +=
            ImportFunction(*context_, *function, options.promoteLocals && !function->hasOptNone());
      });
    EraseBlocks(*function);
    symbol.numCoveredNodes = symbol.definition->body().arena().NumNodeIds();
  }
  imported_.graph->Link();
  return std::move(imported_);
}

ImportedModule Import(ir::Module &source, const ImportOptions &options) {
  return Importer(source).Finish(options);
}

} // namespace jlm::frontend
