#pragma once

#include "rvsdg/Traversal.hpp"
#include "tools/driver/Program.hpp"

#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>

namespace jlm::tests {

/// The graph of some LLVM IR, as it is before any pass.
struct Parsed {
  explicit Parsed(std::string_view text, const driver::ProgramOptions &options = {})
      : source(::llvm::parseAssemblyString(text, fault, context)), program(*source, options) {}
  llvm::Symbol &operator[](std::string_view name) { return *program.graph().FindSymbol(name); }

  /// The parameter or the result of an instruction that has that name in `@f`.
  rvsdg::Output &ValueNamed(std::string_view name) {
    const rvsdg::Region &body = (*this)["f"].definition->body();
    rvsdg::Output *found = nullptr;
    const auto search = [&](const auto &values) {
      for (rvsdg::Output &value : values)
        found = value.name() == name ? &value : found;
    };
    search(body.arguments());
    ForEachNode(body, [&](rvsdg::Node &node) {
      if (rvsdg::Is<rvsdg::SimpleNode>(&node))
        search(node.outputs());
    });
    if (!found)
      throw std::invalid_argument("@f has no value " + std::string(name));
    return *found;
  }

  /// The nodes of `@f` that are a `T`, or have such an operation, in the order of the source.
  template <class T>
  std::vector<rvsdg::Node *> All() {
    std::vector<rvsdg::Node *> nodes;
    ForEachNode((*this)["f"].definition->body(), [&](rvsdg::Node &node) {
      if (rvsdg::Is<T>(&node))
        nodes.push_back(&node);
    });
    return nodes;
  }

  ::llvm::LLVMContext context;
  ::llvm::SMDiagnostic fault;
  std::unique_ptr<::llvm::Module> source;
  driver::Program program;
};

} // namespace jlm::tests
