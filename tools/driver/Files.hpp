#pragma once

#include "tools/driver/UserError.hpp"

#include <memory>
#include <string>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace jlm::driver {

/// How a path appears in messages; `-` is a standard stream.
std::string DisplayName(const std::string &path, std::string_view stream);

/// Reads a file as `ReadInput` does, and gives it as LLVM IR.
std::unique_ptr<::llvm::Module> ReadModule(const std::string &path, ::llvm::LLVMContext &context);

/// The module as bitcode, or as text.
std::string Serialized(const ::llvm::Module &module, bool asBitcode);

/// Gives the file these contents, or leaves it as it was. A stream is added to: a device, a pipe, a
/// name such as `/dev/fd/3`, or `-` for the standard output.
void WriteFile(const std::string &path, std::string_view contents);

/// Prints to standard error what the user has asked for. Throws a `UserError` if that fails.
void PrintReport(std::string_view text);
/// Prints a warning or an error, if standard error takes it. It allocates nothing.
void PrintMessage(std::string_view text) noexcept;

} // namespace jlm::driver
