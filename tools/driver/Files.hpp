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

/// Reads a module as text or bitcode, and verifies it. `-` is the standard input.
std::unique_ptr<::llvm::Module> ReadModule(const std::string &path, ::llvm::LLVMContext &context);

/// The module as bitcode, or as text.
std::string Serialized(const ::llvm::Module &module, bool asBitcode);

/// Replaces the file at once, or leaves it as it was. `-` is the standard output.
void WriteFile(const std::string &path, std::string_view contents);

} // namespace jlm::driver
