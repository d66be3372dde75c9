#pragma once

#include "jlm/llvm/ir/Module.hpp"
#include "llvm-frontend/Promotion.hpp"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace jlm::frontend {

struct ImportOptions {
  /// Treat allocas that are only loaded and stored as variables, which puts them in SSA form.
  bool promoteLocals = false;
  PromotionHandler onPromotion = nullptr;
};

/// A function that stays as it is, and is an import of the graph.
struct SkippedFunction {
  std::string name;
  std::string reason;
};

struct ImportedModule {
  std::unique_ptr<llvm::Module> graph;
  std::vector<SkippedFunction> skipped;
  size_t numPromotedLocals = 0;
};

class ModuleContext;

/// `Import` in two steps. Between them, the symbols may get definitions from elsewhere, which then
/// take the place of those in the source.
class Importer {
public:
  /// Makes the symbols.
  explicit Importer(::llvm::Module &source);
  ~Importer();

  ModuleContext &context() const { return *context_; }
  ImportedModule Finish(const ImportOptions &options);

private:
  ::llvm::Module &source_;
  ImportedModule imported_;
  std::vector<::llvm::Function *> converted_;
  std::unique_ptr<ModuleContext> context_;
};

/// Converts a valid module to a graph.
///
/// The bodies move into the graph. All else stays in `source`, which must outlive the graph, and is
/// valid again once `backend::Export` has put the bodies back.
ImportedModule Import(::llvm::Module &source, const ImportOptions &options = {});

} // namespace jlm::frontend
