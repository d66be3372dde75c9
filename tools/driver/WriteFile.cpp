#include "tools/driver/Files.hpp"

#include <llvm/ADT/SmallString.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

namespace jlm::driver {
namespace {

namespace fs = ::llvm::sys::fs;

std::error_code Write(::llvm::raw_fd_ostream &stream, std::string_view contents) {
  stream << contents;
  stream.flush();
  const std::error_code error = stream.error();
  stream.clear_error();
  return error;
}

std::error_code WriteInPlace(const std::string &path, std::string_view contents) {
  std::error_code error;
  ::llvm::raw_fd_ostream stream(path, error);
  return error ? error : Write(stream, contents);
}

std::error_code Replace(const std::string &path, std::string_view contents) {
  // Through a symbolic link, it is the file behind it that changes.
  ::llvm::SmallString<128> target(path);
  if (fs::exists(path)) {
    if (const std::error_code error = fs::access(path, fs::AccessMode::Write))
      return error;
    if (const std::error_code error = fs::real_path(path, target))
      return error;
  }
  // LLVM would fill in a '%' in the folder's name too; the current folder serves then.
  ::llvm::SmallString<128> model = target;
  ::llvm::sys::path::remove_filename(model);
  ::llvm::sys::path::append(model, ".jlm-%%%%%%%%");
  auto temporary =
      fs::TempFile::create(model.str().count('%') == 8 ? model.str() : ".jlm-%%%%%%%%");
  if (!temporary)
    return errorToErrorCode(temporary.takeError());
  ::llvm::raw_fd_ostream stream(temporary->FD, /*shouldClose=*/false);
  if (const std::error_code error = Write(stream, contents)) {
    consumeError(temporary->discard());
    return error;
  }
  if (const auto permissions = fs::getPermissions(target))
    std::ignore = fs::setPermissions(temporary->FD, *permissions);
  return errorToErrorCode(temporary->keep(target));
}

} // namespace

std::string Serialized(const ::llvm::Module &module, bool asBitcode) {
  std::string contents;
  ::llvm::raw_string_ostream stream(contents);
  if (asBitcode)
    WriteBitcodeToFile(module, stream);
  else
    module.print(stream, nullptr);
  return contents;
}

void WriteFile(const std::string &path, std::string_view contents) {
  const bool isStream = path == "-" || (fs::exists(path) && !fs::is_regular_file(path));
  if (const std::error_code error =
          isStream ? WriteInPlace(path, contents) : Replace(path, contents))
    throw UserError(DisplayName(path, "stdout") + ": cannot write it: " + error.message());
}

} // namespace jlm::driver
