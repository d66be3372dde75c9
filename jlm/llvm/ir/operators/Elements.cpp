#include "jlm/llvm/ir/operators/Elements.hpp"

namespace jlm::llvm {
namespace {

TypePtr TypeAt(const Type &aggregate, const ElementPath &path) {
  const Type *type = &aggregate;
  for (const uint32_t index : path)
    type = &ElementType(*type, index);
  return type->shared();
}

std::string Bracketed(const auto &numbers) {
  std::string text;
  for (const auto number : numbers)
    text += (text.empty() ? "" : " ") + std::to_string(number);
  return "[" + text + "]";
}

} // namespace

ExtractValueOperation::ExtractValueOperation(const Type &aggregate, const ElementPath &path)
    : Declared({aggregate.shared()}, {TypeAt(aggregate, path)}), path_(path) {}

std::string ExtractValueOperation::debug_string() const {
  return "extractvalue" + Bracketed(path_);
}

InsertValueOperation::InsertValueOperation(const Type &aggregate, const ElementPath &path)
    : Declared({aggregate.shared(), TypeAt(aggregate, path)}, {aggregate.shared()}), path_(path) {}

std::string InsertValueOperation::debug_string() const {
  return "insertvalue" + Bracketed(path_);
}

ShuffleOperation::ShuffleOperation(const VectorType &vector, const std::vector<int> &mask)
    : Declared({vector.shared(), vector.shared()},
               {VectorType::Create(vector.element().shared(), mask.size(), vector.IsScalable())}),
      mask_(mask) {}

std::string ShuffleOperation::debug_string() const {
  return "shufflevector" + Bracketed(mask_);
}

} // namespace jlm::llvm
