#pragma once

/// \file
/// Reading and replacing the elements of aggregate and vector values.

#include "jlm/llvm/ir/Types.hpp"

namespace jlm::llvm {

/// The indices that lead from an aggregate to one of its parts.
using ElementPath = std::vector<uint32_t>;

/// Gives a part of a struct or array.
class ExtractValueOperation final : public Declared<ExtractValueOperation> {
public:
  ExtractValueOperation(const Type &aggregate, const ElementPath &path);

  static Output &Aggregate(const Node &node) { return node.operand(0); }

  const ElementPath &path() const { return path_; }
  std::string debug_string() const override;
  auto Key() const { return std::tie(path_); }

private:
  ElementPath path_;
};

/// Gives a struct or array with one part replaced.
class InsertValueOperation final : public Declared<InsertValueOperation> {
public:
  InsertValueOperation(const Type &aggregate, const ElementPath &path);

  static Output &Aggregate(const Node &node) { return node.operand(0); }
  static Output &Element(const Node &node) { return node.operand(1); }

  const ElementPath &path() const { return path_; }
  std::string debug_string() const override;
  auto Key() const { return std::tie(path_); }

private:
  ElementPath path_;
};

/// Operands: a vector and an index.
class ExtractElementOperation final : public Declared<ExtractElementOperation> {
public:
  ExtractElementOperation(const Type &vector, const Type &index)
      : Declared({vector.shared(), index.shared()}, {ElementType(vector, 0).shared()}) {}

  std::string debug_string() const override { return "extractelement"; }
};

/// Operands: a vector, an element and an index.
class InsertElementOperation final : public Declared<InsertElementOperation> {
public:
  InsertElementOperation(const Type &vector, const Type &index)
      : Declared({vector.shared(), ElementType(vector, 0).shared(), index.shared()},
                 {vector.shared()}) {}

  std::string debug_string() const override { return "insertelement"; }
};

/// Picks elements from two vectors. A negative entry of the mask gives poison.
class ShuffleOperation final : public Declared<ShuffleOperation> {
public:
  ShuffleOperation(const VectorType &vector, const std::vector<int> &mask);

  const std::vector<int> &mask() const { return mask_; }
  std::string debug_string() const override;
  auto Key() const { return std::tie(mask_); }

private:
  std::vector<int> mask_;
};

} // namespace jlm::llvm
