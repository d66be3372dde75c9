#pragma once

#include <memory>
#include <stdexcept>
#include <string>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace jlm::driver {

/// A fault in what the user gave us, as opposed to one of ours. The message names the file.
class UserError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// How a path appears in messages; `-` is a standard stream.
std::string DisplayName(const std::string &path, std::string_view stream);

/// Reads a module as text or bitcode, and verifies it. `-` is the standard input.
std::unique_ptr<::llvm::Module> ReadModule(const std::string &path, ::llvm::LLVMContext &context);

/// Replaces the file at once, or leaves it as it was. `-` is the standard output.
void WriteFile(const std::string &path, std::string_view contents);

} // namespace jlm::driver
