#pragma once

// Reading a user's file: LLVM IR as text or bitcode, or the graph's text.

#include "llvm-frontend/Import.hpp"
#include "tools/driver/UserError.hpp"

#include <llvm/IR/Module.h>
#include <llvm/Support/MemoryBufferRef.h>

namespace jlm::transforms {
class Registry;
}

namespace jlm::driver {

enum class InputFormat : uint8_t {
  /// The graph's text is known by the suffix `.rvsdg`, or by its first line.
  Any,
  Llvm,
  Graph,
};

struct InputOptions {
  /// If not empty, it replaces the module's. A module without a data layout gets its target's.
  std::string_view triple = {};
  InputFormat format = InputFormat::Any;
  /// It knows the users' types and operations.
  const transforms::Registry *registry = nullptr;
};

struct Input {
  std::unique_ptr<::llvm::Module> module;
  /// For the graph's text. The module is then its source.
  std::optional<frontend::ImportedModule> graph = std::nullopt;
};

/// An empty module for this machine.
std::unique_ptr<::llvm::Module> ModuleForHost(::llvm::LLVMContext &context);

/// Reads the contents of a file, and checks them. They must be followed by a zero byte.
Input ParseInput(::llvm::MemoryBufferRef file, ::llvm::LLVMContext &context,
                 const InputOptions &options);
/// `-` is the standard input, which gives the same each time.
Input ReadInput(const std::string &path, ::llvm::LLVMContext &context, const InputOptions &options);

/// The input as LLVM IR, to which a graph is lowered.
std::unique_ptr<::llvm::Module> Lowered(Input input);

} // namespace jlm::driver
