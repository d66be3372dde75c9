#include "llvm-frontend/InlinedScope.hpp"

#include "jlm/llvm/ir/Metadata.hpp"

namespace jlm::frontend {
namespace {

class LlvmInlinedScope final : public InlinedScope {
public:
  LlvmInlinedScope(llvm::Module &graph, const ir::Function &caller, const ir::Function &callee,
                   const ir::DILocation *call, std::mutex &contextMutex)
      : graph_(graph), context_(caller.getContext()), contextMutex_(contextMutex), call_(call),
        calleeHasLocations_(callee.getSubprogram() != nullptr) {
    if (!call_ && caller.getSubprogram())
      call_ = ir::DILocation::get(context_, 0, 0, caller.getSubprogram());
    // Distinct, so that two calls on one line stay two frames.
    if (call_ && calleeHasLocations_)
      inlinedAt_ = ir::DILocation::getDistinct(context_, call_->getLine(), call_->getColumn(),
                                               call_->getScope(), call_->getInlinedAt());
  }

  rvsdg::Annotations Adapt(const rvsdg::Annotations &annotations) override {
    rvsdg::Annotations adapted = annotations;
    adapted.location = calleeHasLocations_ ? Inlined(annotations.location) : call_;
    adapted.Set(ir::LLVMContext::MD_DIAssignID, nullptr, graph_);
    if (const auto *loop = MetadataOf<LoopHints>(adapted); loop && !loop->locations.empty()) {
      LoopHints moved = *loop;
      for (Handle &location : moved.locations)
        location = Inlined(location);
      std::erase(moved.locations, nullptr);
      SetMetadata(adapted, graph_, std::move(moved));
    }
    return adapted;
  }

  bool Adapt(rvsdg::Note &note) override {
    note.location = Inlined(note.location);
    const auto &record = *static_cast<const DebugRecord *>(note.subject);
    if (record.kind == DebugRecord::Kind::Assign) {
      // Its link to a store is gone.
      DebugRecord plain = record;
      plain.kind = DebugRecord::Kind::Value;
      plain.constants.pop_back();
      note.subject = &graph_.AddDebugRecord(std::move(plain));
      note.values = note.values.first(note.values.size() - 1);
    }
    return note.location != nullptr;
  }

private:
  ir::DILocation *Inlined(Handle handle) {
    const auto *location = static_cast<const ir::DILocation *>(handle);
    if (!location || !inlinedAt_)
      return nullptr;
    const std::scoped_lock lock(contextMutex_);
    ir::DILocation *chain = ir::DebugLoc::appendInlinedAt(location, inlinedAt_, context_, chains_);
    return ir::DILocation::get(context_, location->getLine(), location->getColumn(),
                               location->getScope(), chain, location->isImplicitCode(),
                               location->getAtomGroup(), location->getAtomRank());
  }

  llvm::Module &graph_;
  ir::LLVMContext &context_;
  std::mutex &contextMutex_;
  const ir::DILocation *call_;
  bool calleeHasLocations_;
  ir::DILocation *inlinedAt_ = nullptr;
  ir::DenseMap<const ir::MDNode *, ir::MDNode *> chains_;
};

} // namespace

std::unique_ptr<InlinedScope> MakeInlinedScope(llvm::Module &graph, const ir::Function &caller,
                                               const ir::Function &callee,
                                               const ir::DILocation *call,
                                               std::mutex &contextMutex) {
  return std::make_unique<LlvmInlinedScope>(graph, caller, callee, call, contextMutex);
}

} // namespace jlm::frontend
