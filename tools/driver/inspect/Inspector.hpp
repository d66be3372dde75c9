#pragma once

#include "rvsdg/dump/Dump.hpp"
#include "tools/driver/inspect/BorrowedNames.hpp"
#include "tools/driver/inspect/PageBuilder.hpp"

namespace jlm::driver {

/// What the user wants to see of a run. docs/dumps.md has the flags that these stand for.
struct InspectOptions {
  /// Nothing if the result is to be LLVM IR.
  std::optional<rvsdg::DumpFormat> format = std::nullopt;
  /// See `Selection`.
  std::vector<std::string> functions = {};
  PrintOptions print = {};
  bool tracesRules = false;
  /// The viewer's timeline gets a step for each rewrite.
  bool stepsThroughRules = false;
  SourceOptions sources = {};
  /// Takes what is printed while the passes run.
  TextSink sink = nullptr;
  /// Takes the outline each time that `Inspector::TreePrinter` runs.
  TextSink treeSink = nullptr;
};

/// Shows the work of an `Optimizer`. It is made before `Import`, and `Start` comes after that. What
/// the options do not ask for costs nothing.
class Inspector final : transforms::PassListener {
public:
  /// A pass that changes nothing, and marks a place in the pipeline.
  static const transforms::Pass TreePrinter;

  Inspector(::llvm::Module &module, Optimizer &optimizer, InspectOptions options);

  /// Throws a `UserError` if a function's name matches nothing.
  void Start();
  /// For a page, which shows the remarks of the passes.
  void Hear(const transforms::Remark &remark) { page_->Hear(remark); }
  /// The dump that the options ask for, once the passes have run. A page also puts the result into
  /// the module.
  std::string Dump();

  const Selection &selection() const { return selection_; }

private:
  void BeforePass(const transforms::Pass & /*pass*/, const llvm::Symbol * /*function*/) override {}
  void AfterPass(const transforms::Pass &pass, const llvm::Symbol *function) override;

  Optimizer &optimizer_;
  InspectOptions options_;
  Selection selection_;
  std::optional<BorrowedNames> borrowedNames_;
  std::optional<PageBuilder> page_;
  std::optional<PassPrinter> printer_;
  std::optional<Recorder> recorder_;
};

} // namespace jlm::driver
