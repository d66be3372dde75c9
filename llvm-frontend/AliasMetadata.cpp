#include "llvm-frontend/AliasMetadata.hpp"

#include <llvm/IR/Constants.h>

// LangRef, "tbaa Metadata": a tag is (base type, access type, offset). A type is its name and then
// (field type, offset) pairs; a scalar has its parent as its one field, and the root has none.

namespace jlm::frontend {
namespace {

uint64_t NumberAt(const ir::MDNode &node, unsigned index) {
  return index < node.getNumOperands()
             ? ir::mdconst::extract<ir::ConstantInt>(node.getOperand(index))->getZExtValue()
             : 0;
}

struct Position {
  const ir::MDNode *type;
  uint64_t offset;

  bool operator==(const Position &) const = default;
};

/// The tag's position, that within the field which holds it, and so on up to the root.
std::vector<Position> PathOf(const ir::MDNode &tag) {
  std::vector<Position> path{{cast<ir::MDNode>(tag.getOperand(0)), NumberAt(tag, 2)}};
  while (path.back().type->getNumOperands() > 1) {
    const auto [type, offset] = path.back();
    unsigned field = 1;
    while (field + 2 < type->getNumOperands() && NumberAt(*type, field + 3) <= offset)
      field += 2;
    path.push_back(
        {cast<ir::MDNode>(type->getOperand(field)), offset - NumberAt(*type, field + 1)});
  }
  return path;
}

/// The experimental format with sizes has a parent where this one has the name.
bool IsUnderstood(const ir::MDNode &tag) {
  const auto *base = tag.getNumOperands() >= 3 ? dyn_cast<ir::MDNode>(tag.getOperand(0)) : nullptr;
  return base && base->getNumOperands() > 0 && isa<ir::MDString>(base->getOperand(0));
}

} // namespace

bool TagsMayAlias(const ir::MDNode &first, const ir::MDNode &second) {
  if (!IsUnderstood(first) || !IsUnderstood(second))
    return true;
  const std::vector<Position> a = PathOf(first);
  const std::vector<Position> b = PathOf(second);
  return a.back().type != b.back().type || ir::is_contained(a, b.front()) ||
         ir::is_contained(b, a.front());
}

bool ExcludesScopes(const ir::MDNode &excluded, const ir::MDNode &scopes) {
  const auto domainOf = [](const ir::Metadata *scope) {
    return ir::AliasScopeNode(cast<ir::MDNode>(scope)).getDomain();
  };
  return ir::any_of(scopes.operands(), [&](const ir::Metadata *first) {
    return ir::all_of(scopes.operands(), [&](const ir::Metadata *scope) {
      return domainOf(scope) != domainOf(first) || ir::is_contained(excluded.operands(), scope);
    });
  });
}

} // namespace jlm::frontend
