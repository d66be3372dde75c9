#pragma once

#include "tools/driver/Optimizer.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace jlm::tool {

/// A line on standard error that says how far the work is. It appears once the work has lasted a
/// while, is redrawn in place, and leaves no trace.
class Progress {
public:
  ~Progress() { Finish(); }

  /// Does nothing unless standard error is a terminal.
  void Start(const std::string &program);

  void SetActivity(std::string activity);
  /// Lets the passes set the activity. It comes after `Import`.
  void Follow(driver::Optimizer &optimizer);
  /// Wipes the line for good.
  void Finish();

private:
  void Advance(const transforms::Pass &pass, const llvm::Symbol *function);
  void KeepDrawing(const std::string &program);

  /// A round is a stretch of function passes, which every function goes through in turn.
  const llvm::Module *graph_ = nullptr;
  const llvm::Symbol *function_ = nullptr;
  size_t round_ = 0;
  size_t numRounds_ = 0;
  size_t numStarted_ = 0;
  size_t numFunctions_ = 0;

  /// A thread draws, so that the clock runs on within one long step. It shares these.
  std::mutex mutex_;
  std::condition_variable finishing_;
  bool isFinished_ = false;
  std::string activity_;
  std::thread drawer_;
};

} // namespace jlm::tool
