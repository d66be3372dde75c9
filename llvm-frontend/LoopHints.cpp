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

/// Where pragmas ask for several transformations, each one's hints hold those for the later ones.
struct FollowUp {
  std::string_view name;
  /// The hints in it that start so only say that this transformation is done.
  std::string_view done;
};

/// In the order in which they nest.
constexpr std::array FollowUps = std::to_array<FollowUp>({
    {"llvm.loop.distribute.followup_all", "llvm.loop.distribute."},
    {"llvm.loop.vectorize.followup_all", "llvm.loop.isvectorized"},
    {"llvm.loop.unroll_and_jam.followup_outer", "llvm.loop.unroll_and_jam."},
});

/// The loop's own hints, with the contents of each follow-up in place of it.
ir::SmallVector<ir::Metadata *> AllHintsOf(const ir::MDNode *loop) {
  ir::SmallVector<ir::Metadata *> all(HintsOf(loop));
  for (const auto &[name, done] : FollowUps) {
    auto *const found = std::ranges::find(all, name, NameOf);
    if (found == all.end())
      continue;
    ir::ArrayRef<ir::MDOperand> later = HintsOf(cast<ir::MDNode>(*found));
    all.erase(found);
    // Older compilers wrap them in the node of a loop.
    if (later.size() == 1 && NameOf(later[0]).empty())
      later = HintsOf(ir::dyn_cast_or_null<ir::MDTuple>(later[0]));
    for (ir::Metadata *hint : later) {
      if (!NameOf(hint).starts_with(done) && !ir::is_contained(all, hint))
        all.push_back(hint);
    }
  }
  return all;
}

/// A new node for the loop, with `added` in place of the hints whose names start so.
ir::MDNode *Replacing(const ir::MDNode *loop, std::initializer_list<std::string_view> prefixes,
                      ir::MDNode *added) {
  ir::SmallVector<ir::Metadata *> kept{nullptr};
  for (ir::Metadata *hint : AllHintsOf(loop)) {
    const auto startsName = [&](std::string_view prefix) {
      return NameOf(hint).starts_with(prefix);
    };
    if (std::ranges::none_of(prefixes, startsName))
      kept.push_back(hint);
  }
  kept.push_back(added);
  ir::MDNode *hints = ir::MDNode::getDistinct(added->getContext(), kept);
  hints->replaceOperandWith(0, hints);
  return hints;
}

} // namespace

const ir::MDNode *FindLoopHint(const ir::MDNode *loop, std::string_view name) {
  for (const ir::Metadata *hint : AllHintsOf(loop)) {
    if (NameOf(hint) == name)
      return cast<ir::MDNode>(hint);
  }
  return nullptr;
}

ir::MDNode *AsVectorized(const ir::MDNode *loop, ir::LLVMContext &context) {
  constexpr std::string_view Done = "llvm.loop.isvectorized";
  ir::Constant *one = ir::ConstantInt::get(ir::Type::getInt32Ty(context), 1);
  return Replacing(
      loop, {"llvm.loop.vectorize.", "llvm.loop.interleave.", "llvm.loop.parallel_accesses", Done},
      ir::MDNode::get(context,
                      {ir::MDString::get(context, Done), ir::ConstantAsMetadata::get(one)}));
}

ir::MDNode *AsUnrolled(const ir::MDNode *loop, ir::LLVMContext &context) {
  return Replacing(
      loop, {"llvm.loop.unroll."},
      ir::MDNode::get(context, ir::MDString::get(context, "llvm.loop.unroll.disable")));
}

bool ListsAsParallel(const ir::MDNode *loop, const ir::MDNode *groups) {
  const ir::MDNode *parallel = FindLoopHint(loop, "llvm.loop.parallel_accesses");
  // An access names one group, or a list of them.
  return parallel && groups && ir::any_of(HintsOf(parallel), [&](const ir::Metadata *group) {
           return group == groups || ir::is_contained(groups->operands(), group);
         });
}

} // namespace jlm::frontend
