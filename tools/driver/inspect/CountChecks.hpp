#pragma once

#include "transforms/Pass.hpp"

namespace jlm::driver {

/// Checks that the counts of a profile add up, from the input to the result. No pass can change how
/// often the program calls other modules, so neither may the counts say that it has.
class CountChecks final : public transforms::PassListener {
public:
  explicit CountChecks(llvm::Module &module) : module_(module) {}

  /// One line for each count that is off.
  const std::vector<std::string> &faults() const { return faults_; }

private:
  /// What the counts say that some code does in the whole run.
  struct Tally {
    double externalCalls = 0;
    double storedBytes = 0;
    /// The runs of branches that have no weights.
    double guesses = 0;
  };

  void BeforePass(const transforms::Pass &pass, const llvm::Symbol *function) override;
  void AfterPass(const transforms::Pass &pass, const llvm::Symbol *function) override;
  static Tally TallyOf(const llvm::Symbol &function);
  void CheckFunction(const transforms::Pass &pass, const llvm::Symbol &function);
  void CheckModule();
  void CheckEntries();

  llvm::Module &module_;
  Tally before_;
  /// Of the whole module, when its counts were first added up.
  std::optional<double> externalCalls_;
  std::vector<std::string> faults_;
};

} // namespace jlm::driver
