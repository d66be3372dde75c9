#include "tests/unit/jlm/llvm/rules/RuleExamples.hpp"

#include <filesystem>

namespace jlm::tests {
namespace {

std::filesystem::path Folder() {
  return JLM_UNIT_TESTS "/jlm/llvm/rules";
}

} // namespace

std::vector<std::string> RuleExamples::Rules() {
  std::vector<std::string> rules;
  for (const auto &file : std::filesystem::directory_iterator(Folder() / "examples"))
    rules.push_back(file.path().stem());
  std::ranges::sort(rules);
  return rules;
}

RuleExamples::RuleExamples(const std::string &file)
    : program_(driver::Program::Read(Folder() / (file + ".rvsdg"))) {
  const llvm::Module &graph = program_.graph();
  for (const llvm::Symbol *function : graph.functions()) {
    const llvm::Symbol *twin = graph.FindSymbol(function->name + ".after");
    if (!function->name.ends_with(".after"))
      examples_.push_back({function->name, function->definition->body(),
                           twin ? &twin->definition->body() : nullptr});
  }
}

} // namespace jlm::tests
