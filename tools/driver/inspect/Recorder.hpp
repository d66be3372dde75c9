#pragma once

#include "rvsdg/dump/History.hpp"
#include "tools/driver/inspect/PassPrinter.hpp"

namespace jlm::driver {

/// What makes a step of a function's history.
enum class Timeline : uint8_t { None, Passes, Rules };

/// Follows the selected functions through the passes, for a trace of the rules and for the viewer.
class Recorder final : public transforms::PassListener {
public:
  /// A step costs time in proportion to its function, so a larger one gets a step for each pass.
  static constexpr size_t MaxNodesForRuleSteps = 2000;

  struct Record {
    const llvm::Symbol *function = nullptr;
    std::optional<rvsdg::Journal> journal;
    /// Nothing without a timeline.
    std::optional<rvsdg::History> history;
    bool hasOpenStep = false;
    std::string removedBy;
  };

  /// `trace` may be null.
  Recorder(const llvm::Module &module, const rvsdg::ChangeLog &log, const Selection &selection,
           Timeline timeline, TextSink trace);

  void BeforePass(const transforms::Pass &pass, const llvm::Symbol *function) override;
  void AfterPass(const transforms::Pass &pass, const llvm::Symbol *function) override;

  /// By the index of the symbol.
  std::map<size_t, Record> &records() { return records_; }
  const std::map<size_t, Record> &records() const { return records_; }
  /// Those that a pass on the function may change; all for null.
  std::vector<const Record *> RecordsOf(const llvm::Symbol *function) const;

private:
  Record &RecordOf(const llvm::Symbol &function, std::string_view firstStep);
  void OnChange(Record &record, const rvsdg::Change &change);

  const llvm::Module &module_;
  const rvsdg::ChangeLog &log_;
  const Selection &selection_;
  Timeline timeline_;
  TextSink trace_;
  std::map<size_t, Record> records_;
  std::string_view pass_;
  /// Those that the running pass may change.
  std::vector<Record *> open_;
};

} // namespace jlm::driver
