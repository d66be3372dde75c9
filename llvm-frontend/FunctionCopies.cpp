// How `LlvmSource` declares the copy of a function.

#include "llvm-frontend/LlvmSource.hpp"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

namespace jlm::frontend {
namespace {

/// Its variables and scopes stay those of the original, which counts as inlined into it.
ir::DISubprogram *DescribeCopy(const ir::DISubprogram &original, ir::StringRef name) {
  using Subprogram = ir::DISubprogram;
  return Subprogram::getDistinct(
      original.getContext(), original.getFile(), name, /*LinkageName=*/"", original.getFile(),
      original.getLine(), original.getType(), original.getScopeLine(), nullptr, 0, 0,
      Subprogram::FlagArtificial,
      Subprogram::toSPFlags(/*IsLocalToUnit=*/true, /*IsDefinition=*/true, original.isOptimized()),
      original.getUnit(), nullptr, nullptr, nullptr, nullptr, nullptr, "",
      original.getKeyInstructionsEnabled());
}

} // namespace

void LlvmSource::DeclareCopy(Symbol &copy, const Symbol &original) const {
  ir::Function *old = FunctionOf(original);
  if (!old)
    return;
  auto *function = ir::Function::Create(old->getFunctionType(), ir::GlobalValue::ExternalLinkage,
                                        old->getAddressSpace(), copy.name, old->getParent());
  function->copyAttributesFrom(old);
  function->setDLLStorageClass(ir::GlobalValue::DefaultStorageClass);
  function->setLinkage(ir::GlobalValue::InternalLinkage);
  function->setUnnamedAddr(ir::GlobalValue::UnnamedAddr::Global);
  // `BeginInlining` gives it the personality, and the reference to that.
  function->setPersonalityFn(nullptr);
  function->setPrefixData(nullptr);
  function->setPrologueData(nullptr);
  if (const ir::DISubprogram *subprogram = old->getSubprogram())
    function->setSubprogram(DescribeCopy(*subprogram, copy.name));
  copy.source = static_cast<ir::GlobalValue *>(function);
}

} // namespace jlm::frontend
