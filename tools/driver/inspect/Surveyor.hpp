#pragma once

#include "rvsdg/dump/Insights.hpp"
#include "tools/driver/inspect/Recorder.hpp"

namespace jlm::driver {

/// Asks the analyses about the functions that a recorder follows, and keeps their texts. It listens
/// after the recorder.
class Surveyor final : public transforms::PassListener {
public:
  /// A survey costs as much as many passes. So beyond these sizes, it is only made of the first
  /// step and of the last.
  static constexpr size_t MaxNodesInFunction = 2000;
  static constexpr size_t MaxNodesOnPage = 10'000;

  Surveyor(const llvm::Module &module, const Recorder &recorder);

  void BeforePass(const transforms::Pass & /*pass*/, const llvm::Symbol * /*function*/) override {}
  void AfterPass(const transforms::Pass &pass, const llvm::Symbol *function) override;

  /// Once the passes have run.
  rvsdg::Insights Take(const Recorder::Record &record);

private:
  struct Surveys {
    rvsdg::Insights earlier;
    /// Held back, since a pass may add to what is known without making a step.
    std::optional<rvsdg::Findings> latest;
    size_t latestStep = 0;
  };

  void Survey(const Recorder::Record &record);

  const llvm::Module &module_;
  const Recorder &recorder_;
  bool followsPasses_;
  /// By the index of the symbol.
  std::map<size_t, Surveys> surveys_;
};

} // namespace jlm::driver
