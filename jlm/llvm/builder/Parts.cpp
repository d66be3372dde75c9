#include "jlm/llvm/builder/Parts.hpp"

#include "jlm/llvm/builder/Checks.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/Error.hpp"

#include <llvm/ADT/STLExtras.h>

namespace jlm::llvm {
namespace {

/// The C library's headers do not mark these, since compilers know them by name.
bool IsKnownToReturnTwice(const Symbol &function) {
  const OperationInfo *info = function.definition ? nullptr : FindBuiltin(function.name);
  return info && info->Has(trait::ReturnsTwice);
}

} // namespace

CallSite SiteFor(Module &module, const Symbol &function) {
  SignatureOf(function);
  if (Attributes::Of(function).function.Has(Attribute::ReturnsTwice) ||
      IsKnownToReturnTwice(function))
    throw rvsdg::Error(function.name + " returns twice, which the builders do not support; call it "
                                       "from a function that is imported");
  return SiteForwardingTo(module, function);
}

Symbol &DefineString(Module &module, std::string_view text) {
  const TypePtr type = ArrayType::Create(IntegerType::Create(8), text.size() + 1);
  Symbol &string = module.AddSymbol({.kind = Symbol::Kind::Variable,
                                     .name = ".string",
                                     .valueType = type,
                                     .isDiscardable = true,
                                     .isLocal = true,
                                     .isExact = true,
                                     .isConstant = true});
  rvsdg::DeltaNode &delta = module.DefineVariable(string);
  delta.SetResults(
      Outputs{&CreateValue(delta.body(), DataOperation(*type, std::string(text) + '\0'))});
  return string;
}

size_t NumElementsOf(const Type &aggregate) {
  if (const auto *structure = As<StructType>(aggregate))
    return structure->fields().size();
  if (const auto *array = As<ArrayType>(aggregate))
    return array->length();
  throw rvsdg::Error("expected a struct or an array, but got " + aggregate.debug_string());
}

Types TypesOf(const rvsdg::Wires &values) {
  Types types;
  types.reserve(values.size());
  for (const rvsdg::Wire value : values)
    types.push_back(value.type().shared());
  return types;
}

} // namespace jlm::llvm
