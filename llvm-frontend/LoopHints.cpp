#include "llvm-frontend/LoopHints.hpp"

#include <llvm/IR/Constants.h>

namespace jlm::frontend {
namespace {

/// Empty for an operand that is no hint, such as a location.
std::string_view NameOf(const ir::Metadata *operand) {
  const auto *hint = ir::dyn_cast_or_null<ir::MDTuple>(operand);
  const auto *name = hint && hint->getNumOperands() > 0
                         ? ir::dyn_cast_or_null<ir::MDString>(hint->getOperand(0))
                         : nullptr;
  return name ? name->getString() : "";
}

/// The first operand is the node itself.
ir::ArrayRef<ir::MDOperand> HintsOf(const ir::MDNode *loop) {
  return loop && loop->getNumOperands() > 0 ? loop->operands().drop_front()
                                            : ir::ArrayRef<ir::MDOperand>();
}

} // namespace

const ir::MDNode *FindLoopHint(const ir::MDNode *loop, std::string_view name) {
  for (const ir::Metadata *hint : HintsOf(loop)) {
    if (NameOf(hint) == name)
      return cast<ir::MDNode>(hint);
  }
  return nullptr;
}

ir::MDNode *AsVectorized(const ir::MDNode *loop, ir::LLVMContext &context) {
  constexpr std::string_view Done = "llvm.loop.isvectorized";
  ir::SmallVector<ir::Metadata *> kept{nullptr};
  for (ir::Metadata *hint : HintsOf(loop)) {
    const std::string_view name = NameOf(hint);
    if (!name.starts_with("llvm.loop.vectorize.") && !name.starts_with("llvm.loop.interleave.") &&
        name != "llvm.loop.parallel_accesses" && name != Done)
      kept.push_back(hint);
  }
  ir::Constant *one = ir::ConstantInt::get(ir::Type::getInt32Ty(context), 1);
  kept.push_back(ir::MDNode::get(
      context, {ir::MDString::get(context, Done), ir::ConstantAsMetadata::get(one)}));
  ir::MDNode *hints = ir::MDNode::getDistinct(context, kept);
  hints->replaceOperandWith(0, hints);
  return hints;
}

bool ListsAsParallel(const ir::MDNode *loop, const ir::MDNode *groups) {
  const ir::MDNode *parallel = FindLoopHint(loop, "llvm.loop.parallel_accesses");
  // An access names one group, or a list of them.
  return parallel && groups && ir::any_of(HintsOf(parallel), [&](const ir::Metadata *group) {
           return group == groups || ir::is_contained(groups->operands(), group);
         });
}

} // namespace jlm::frontend
