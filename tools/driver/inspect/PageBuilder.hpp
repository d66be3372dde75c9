#pragma once

#include "tools/driver/Optimizer.hpp"
#include "tools/driver/inspect/Listing.hpp"
#include "tools/driver/inspect/RemarkRecorder.hpp"
#include "tools/driver/inspect/SourceFiles.hpp"
#include "tools/driver/inspect/Surveyor.hpp"

namespace jlm::driver {

/// Puts the source, the input, the output, the remarks and the facts beside the history of each
/// function.
///
/// Tags tie them to the nodes. On the way in, an instruction's tag is its line in the input. On the
/// way out, a node's tag is its id plus one.
class PageBuilder {
public:
  /// Lists and tags the module, which is still to be imported.
  PageBuilder(::llvm::Module &module, Optimizer &optimizer, SourceOptions sources);
  PageBuilder(const PageBuilder &) = delete;
  PageBuilder &operator=(const PageBuilder &) = delete;

  /// After the import, and once the recorder listens.
  void Start(const Recorder &recorder);
  void Hear(const transforms::Remark &remark) { remarks_->Hear(remark); }
  /// Exports the graph, and takes the histories out of the recorder.
  rvsdg::Page Finish(Recorder &recorder, const Selection &selection);

private:
  void NotePromotion(const ::llvm::Instruction &access, const rvsdg::Output &value);
  void AddSourceAndInput(rvsdg::Page::Function &function);
  void AddOutputs(rvsdg::Page &page);

  ::llvm::Module &module_;
  Optimizer &optimizer_;
  std::optional<Listing> input_;
  SourceFiles sources_;
  /// By the name of the function.
  std::map<std::string, std::vector<rvsdg::Page::PromotedAccess>> promoted_;
  std::optional<RemarkRecorder> remarks_;
  std::optional<Surveyor> surveyor_;
};

} // namespace jlm::driver
