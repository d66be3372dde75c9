// A plugin with a rule that is right and one that is wrong.

#include "jlm/llvm/rules/Pattern.hpp"
#include "transforms/Plugin.hpp"

JLM_PLUGIN(registry) {
  using namespace jlm::llvm::pattern;
  jlm::rvsdg::RuleSet rules;
  Identity(rules, "double", Add(x, x), Mul(x, 2));
  // A negative number is rounded the other way.
  Identity(rules, "halve", SDiv(x, 2), AShr(x, 1));
  registry.AddRules(rules);
}
