#pragma once

#include "tools/driver/Selection.hpp"
#include "tools/driver/inspect/Annotator.hpp"
#include "transforms/manager/PassManager.hpp"

namespace jlm::driver {

/// Takes text that is meant for the user's eyes.
using TextSink = std::function<void(std::string_view)>;

struct PrintOptions {
  /// How the passes that changed something are shown.
  enum class Changes : uint8_t { None, Whole, Diff };

  std::vector<const transforms::Pass *> before;
  std::vector<const transforms::Pass *> after;
  Changes changes = Changes::None;
  /// Says nothing of the start, nor of the passes that changed nothing.
  bool isQuiet = false;
  /// These also go into a final dump as text.
  ShownFacts facts = {};
  /// The symbols of the only functions to print; empty for all. A module need not have them.
  std::vector<std::string> functions = {};
  /// Each print is then one line of JSON.
  bool asJson = false;
  /// If not empty, each print goes to a file of its own in this folder.
  std::string folder = {};
  /// The text is of the whole module, also after a pass on one function.
  bool showsWholeModule = false;

  bool PrintsAnything() const {
    return !before.empty() || !after.empty() || changes != Changes::None;
  }
};

/// Prints the graph around passes, with the banners of `opt`.
class PassPrinter final : public transforms::PassListener {
public:
  PassPrinter(const llvm::Module &module, const rvsdg::ChangeLog &log, const Selection &selection,
              PrintOptions options, TextSink sink)
      : module_(module), log_(log), selection_(selection), options_(std::move(options)),
        sink_(std::move(sink)) {}

  /// Prints what is due between the import and the first pass.
  void Start(const transforms::Pipeline &pipeline);
  void BeforePass(const transforms::Pass &pass, const llvm::Symbol *function) override;
  void AfterPass(const transforms::Pass &pass, const llvm::Symbol *function) override;

private:
  /// The occasion of a print.
  struct Moment {
    /// "Before", "After", or "At Start", which has no pass.
    std::string_view when;
    const transforms::Pass *pass = nullptr;
    /// Null for the module.
    const llvm::Symbol *function = nullptr;

    std::string Title() const;
  };

  bool Shows(const llvm::Symbol &function) const;
  /// Whether there is anything to show of a function, or of the module for null.
  bool ShowsAnyOf(const llvm::Symbol *function) const;
  /// What to show of a function, or of the module for null.
  Selection SelectionFor(const llvm::Symbol *function) const;
  /// Without details, for comparing.
  std::string BriefTextOf(const llvm::Symbol *function) const;
  std::string TextOf(const llvm::Symbol *function) const;
  std::string JsonOf(const Moment &moment) const;
  void PrintGraph(const Moment &moment);
  void PrintChange(const Moment &moment, const std::string &after);
  void Print(const Moment &moment, const std::string &text);

  const llvm::Module &module_;
  const rvsdg::ChangeLog &log_;
  const Selection &selection_;
  PrintOptions options_;
  TextSink sink_;
  std::string before_;
  size_t numChangesBefore_ = 0;
  size_t numFiles_ = 0;
};

} // namespace jlm::driver
