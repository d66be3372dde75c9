#include "tools/driver/NarrowIntegers.hpp"

#include "rvsdg/Error.hpp"

#include <fmt/core.h>
#include <llvm/IR/Module.h>

namespace jlm::driver {

void ExtendNarrowIntegers(const llvm::Module &graph, ::llvm::Module &lowered) {
  for (const llvm::Symbol &symbol : graph.symbols()) {
    ::llvm::Function *function =
        symbol.source || symbol.isRemoved ? nullptr : lowered.getFunction(symbol.name);
    if (!function || function->isIntrinsic() || function->hasLocalLinkage())
      continue;
    if (!function->isDeclaration() && function->getReturnType()->isIntegerTy(1))
      function->addRetAttr(::llvm::Attribute::ZExt);
    if (!function->isDeclaration() || function->use_empty())
      continue;
    for (::llvm::Argument &parameter : function->args()) {
      const ::llvm::Type &type = *parameter.getType();
      if (type.isIntegerTy(1))
        parameter.addAttr(::llvm::Attribute::ZExt);
      else if (type.isIntegerTy(8) || type.isIntegerTy(16))
        throw rvsdg::Error(fmt::format(
            "parameter {} of {} is an i{}, and C wants to know if that is signed; declare it as an "
            "i32 and extend the argument, or take the declaration from LLVM IR, with signext or "
            "zeroext",
            parameter.getArgNo(), symbol.name, type.getIntegerBitWidth()));
    }
  }
}

} // namespace jlm::driver
