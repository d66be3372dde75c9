// How `LlvmSource` declares the copy of a function, or a part of one.

#include "llvm-frontend/LlvmSource.hpp"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

namespace jlm::frontend {
namespace {

/// Those that say how any code of a function is compiled. Most attributes in quotes do.
constexpr std::array InheritedAttributes{ir::Attribute::UWTable,
                                         ir::Attribute::NoRedZone,
                                         ir::Attribute::NoImplicitFloat,
                                         ir::Attribute::NullPointerIsValid,
                                         ir::Attribute::StrictFP,
                                         ir::Attribute::ShadowCallStack,
                                         ir::Attribute::SpeculativeLoadHardening,
                                         ir::Attribute::FnRetThunkExtern,
                                         ir::Attribute::VScaleRange,
                                         ir::Attribute::NoProfile,
                                         ir::Attribute::SanitizeAddress,
                                         ir::Attribute::SanitizeHWAddress,
                                         ir::Attribute::SanitizeMemory,
                                         ir::Attribute::SanitizeMemTag,
                                         ir::Attribute::SanitizeThread,
                                         ir::Attribute::SanitizeType,
                                         ir::Attribute::DisableSanitizerInstrumentation,
                                         ir::Attribute::MinSize};
/// These speak of the function as a whole.
constexpr std::array DescribingAttributes{"alloc-family",
                                          "modular-format",
                                          "vector-function-abi-variant",
                                          "interrupt",
                                          "wasm-export-name",
                                          "dontcall-error",
                                          "dontcall-warn",
                                          "cmse_nonsecure_entry",
                                          "instrument-function-entry-inlined",
                                          "instrument-function-exit-inlined"};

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

void LlvmSource::DeclarePart(Symbol &part, const Symbol &original) {
  DeclareCopy(part, original);
  if (ir::Function *function = FunctionOf(part))
    function->setCallingConv(ir::CallingConv::C);
  ir::AttributeSet kept = AttributeHolderOf(original).getAttributes().getFnAttrs();
  for (const ir::Attribute attribute : ir::AttributeSet(kept)) {
    if (!attribute.isStringAttribute() &&
        !ir::is_contained(InheritedAttributes, attribute.getKindAsEnum()))
      kept = kept.removeAttribute(module_.getContext(), attribute.getKindAsEnum());
  }
  for (const char *name : DescribingAttributes)
    kept = kept.removeAttribute(module_.getContext(), name);
  part.attributes = Intern(graph_, {attributes_.Import(kept)});
}

} // namespace jlm::frontend
