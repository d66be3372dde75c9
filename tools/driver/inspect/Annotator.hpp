#pragma once

#include "jlm/llvm/analysis/frequencies/EntryFrequencies.hpp"
#include "jlm/llvm/analysis/frequencies/Frequencies.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/dump/JsonExtension.hpp"
#include "tools/driver/inspect/ObjectFacts.hpp"

namespace jlm::driver {

/// The analyses whose facts a dump shows.
struct ShownFacts {
  bool values = false;
  bool loops = false;
  bool memory = false;
  bool frequencies = false;
  bool objects = false;
  /// The range of an integer and its bits are then a fact each.
  bool isForTable = false;
};

/// Puts what the analyses know into the words and fields of a dump. It serves for one dump, during
/// which the graph must not change.
class Annotator final : public rvsdg::Commentator, public rvsdg::JsonExtension {
public:
  explicit Annotator(const ShownFacts &shown) : shown_(shown) {}
  /// Also tells how often each function is entered, which takes a walk over the whole module.
  Annotator(const ShownFacts &shown, llvm::Module &module);

  Comments On(rvsdg::Node &node) override;
  Comments On(rvsdg::Region &region) override;
  /// The same facts as fields of the JSON format.
  void Extend(const rvsdg::JsonRows &rows, rvsdg::Node &node) override;
  void Extend(const rvsdg::JsonRows &rows, rvsdg::Region &region) override;

  /// A function's body must be asked about before anything in it.
  std::vector<Fact> FactsOf(rvsdg::Region &region);
  std::vector<Fact> FactsOf(rvsdg::Node &node) const;

private:
  void AddValue(std::vector<Fact> &facts, rvsdg::Output &value) const;

  ShownFacts shown_;
  std::optional<llvm::EntryFrequencies> entries_;
  /// Those of the function that is being written.
  std::optional<llvm::Frequencies> frequencies_;
  std::optional<ObjectFacts> objects_;
};

} // namespace jlm::driver
