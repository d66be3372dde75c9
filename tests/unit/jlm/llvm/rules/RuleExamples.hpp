// Each rule has a file in `examples/`, with its name. The rule by itself must turn a function `@f`
// into `@f.after`. If there is no such twin, it must leave the function alone. To try one:
//
//     jlm-opt --passes=add-zero --emit=rvsdg examples/add-zero.rvsdg
#pragma once

#include "tools/driver/Program.hpp"

namespace jlm::tests {

class RuleExamples {
public:
  struct Example {
    std::string name;
    rvsdg::Region &before;
    /// Null if the rule must not fire.
    const rvsdg::Region *after;
  };

  /// The rules that have a file, sorted.
  static std::vector<std::string> Rules();
  static RuleExamples Of(const std::string &rule) { return RuleExamples("examples/" + rule); }
  /// For a file of the same form, by its path from this folder and without its suffix.
  explicit RuleExamples(const std::string &file);

  auto begin() const { return examples_.begin(); }
  auto end() const { return examples_.end(); }

private:
  driver::Program program_;
  std::vector<Example> examples_;
};

} // namespace jlm::tests
