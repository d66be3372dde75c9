#include "jlm/llvm/builder/Parts.hpp"

#include "rvsdg/Error.hpp"

namespace jlm::llvm {

IntegerConstantOperation IntegerConstant(const Type &type, int64_t value) {
  const auto *integer = As<IntegerType>(type);
  if (!integer)
    throw rvsdg::Error("Integer: expected an integer type, but got " + type.debug_string());
  return {type, APInt(64, value, /*isSigned=*/true).sextOrTrunc(integer->bits())};
}

Symbol &DefineString(Module &module, std::string_view text) {
  const TypePtr type = ArrayType::Create(IntegerType::Create(8), text.size() + 1);
  Symbol &string = module.AddSymbol({.kind = Symbol::Kind::Variable,
                                     .name = ".text." + std::to_string(module.symbols().size()),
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
