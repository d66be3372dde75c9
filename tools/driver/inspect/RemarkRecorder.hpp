#pragma once

#include "rvsdg/dump/Page.hpp"
#include "tools/driver/inspect/Recorder.hpp"

namespace jlm::driver {

/// Keeps the remarks on the functions that a recorder follows, and ties each to a node of their
/// histories. It listens after the recorder.
class RemarkRecorder final : public transforms::PassListener {
public:
  RemarkRecorder(llvm::Module &module, const Recorder &recorder);

  void BeforePass(const transforms::Pass &pass, const llvm::Symbol *function) override;
  void AfterPass(const transforms::Pass &pass, const llvm::Symbol *function) override;
  void Hear(const transforms::Remark &remark);

  /// Once the passes have run. The hottest comes first, and the functions are numbered in the
  /// recorder's order.
  std::vector<rvsdg::Page::Remark> Finish();

  /// A remark as it was made. Its hotness is that for one entry of its function.
  struct Heard {
    rvsdg::Page::Remark remark;
    /// Counts the runs of passes.
    size_t run;
    /// The tag of its node.
    uint32_t tag;
  };

private:
  struct Function {
    /// From before the running pass, since a remark may come while the graph is not whole.
    std::optional<llvm::Frequencies> frequencies;
    size_t numSteps = 0;
    std::vector<Heard> remarks;
    /// By node, the positions of the running pass's remarks on loops that it has changed or made.
    std::multimap<rvsdg::Snapshot::Id, size_t> onChangedLoops;
  };

  /// Brings the frequencies up to date.
  Function &Refreshed(const Recorder::Record &record);

  llvm::Module &module_;
  const Recorder &recorder_;
  /// For the functions that do not last.
  llvm::EntryFrequencies entriesAtStart_;
  size_t numRuns_ = 0;
  /// By the index of the symbol.
  std::map<size_t, Function> functions_;
};

} // namespace jlm::driver
