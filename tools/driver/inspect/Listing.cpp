#include "tools/driver/inspect/Listing.hpp"

#include <llvm/IR/AssemblyAnnotationWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FormattedStream.h>

namespace jlm::driver {
namespace {

/// Adds nothing to the text, but notes where things begin.
class LineFinder final : public ::llvm::AssemblyAnnotationWriter {
public:
  LineFinder(std::vector<rvsdg::Excerpt> &functions, const Listing::LineHandler &onInstruction)
      : functions_(functions), onInstruction_(onInstruction) {}

  void emitFunctionAnnot(const ::llvm::Function *function,
                         ::llvm::formatted_raw_ostream &stream) override {
    if (!function->isDeclaration())
      functions_.push_back({function->getName().str(), stream.getLine() + 1});
  }

  void emitInstructionAnnot(const ::llvm::Instruction *instruction,
                            ::llvm::formatted_raw_ostream &stream) override {
    onInstruction_(*instruction, stream.getLine() + 1);
  }

private:
  std::vector<rvsdg::Excerpt> &functions_;
  const Listing::LineHandler &onInstruction_;
};

} // namespace

Listing::Listing(const ::llvm::Module &module, const LineHandler &onInstruction) {
  std::string text;
  ::llvm::raw_string_ostream stream(text);
  LineFinder finder(functions_, onInstruction);
  module.print(stream, &finder);

  ::llvm::SmallVector<::llvm::StringRef> lines;
  ::llvm::StringRef(text).split(lines, '\n');
  for (rvsdg::Excerpt &function : functions_) {
    if (!function.title.empty())
      indexByName_.emplace(function.title, &function - functions_.data());
    for (const ::llvm::StringRef line : ::llvm::drop_begin(lines, function.firstLine - 1)) {
      function.lines.push_back(line.str());
      if (line == "}")
        break;
    }
  }
}

const rvsdg::Excerpt *Listing::FunctionNamed(std::string_view name) const {
  const auto found = indexByName_.find(name);
  return found == indexByName_.end() ? nullptr : &functions_[found->second];
}

const rvsdg::Excerpt *Listing::FunctionAt(uint32_t line) const {
  const auto next = std::ranges::upper_bound(functions_, line, {}, &rvsdg::Excerpt::firstLine);
  return next == functions_.begin() ? nullptr : &*std::prev(next);
}

} // namespace jlm::driver
