#include "tools/driver/Files.hpp"
#include "tools/driver/Nesting.hpp"

#include <fmt/core.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/Memory.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SourceMgr.h>

#include <mutex>

namespace jlm::driver {
namespace {

namespace ir = ::llvm;

/// The reader unpacks each bit of a sound file into at most a word, and its tables start small.
constexpr size_t MaxBytesPerByteOfBitcode = 64;
constexpr size_t SpareBytes = 1U << 20U;

[[noreturn]] void Refuse(std::string_view place, std::string_view cause) {
  throw UserError(fmt::format("{}: {}", place, cause));
}

/// The code generator lays a module out for its target, so the passes must do so too.
ir::DataLayoutCallbackFuncTy LayoutChooser(const ir::Triple &chosen) {
  return [chosen](ir::StringRef own, ir::StringRef layout) {
    return layout.empty()
               ? std::optional((chosen.empty() ? ir::Triple(own) : chosen).computeDataLayout())
               : std::nullopt;
  };
}

void RefuseNewerBitcode(ir::MemoryBufferRef file) {
  const std::string producer =
      ir::expectedToOptional(ir::getBitcodeProducerString(file)).value_or("");
  ir::StringRef version = producer;
  unsigned major = 0;
  if (version.consume_front("LLVM") && !version.consumeInteger(10, major) &&
      major > LLVM_VERSION_MAJOR)
    Refuse(file.getBufferIdentifier(),
           fmt::format("the bitcode is from LLVM {}, but this program reads LLVM {} and older",
                       major, LLVM_VERSION_MAJOR));
}

/// Damage can make the reader ask for any amount. It is memory that is short only if even what a
/// sound file might need cannot be had.
bool IsMemoryShortFor(ir::MemoryBufferRef file) {
  using ir::sys::Memory;
  std::error_code error;
  const ir::sys::OwningMemoryBlock trial(
      Memory::allocateMappedMemory((file.getBufferSize() * MaxBytesPerByteOfBitcode) + SpareBytes,
                                   nullptr, Memory::MF_READ | Memory::MF_WRITE, error));
  return static_cast<bool>(error);
}

std::unique_ptr<ir::Module> ReadBitcode(ir::MemoryBufferRef file, ir::LLVMContext &context,
                                        const ir::Triple &triple) {
  std::unique_ptr<ir::Module> module;
  std::optional<std::string> cause;
  std::exception_ptr refusal;
  // The reader trusts its input more than a damaged file deserves.
  ir::CrashRecoveryContext::Enable();
  ir::CrashRecoveryContext().RunSafely([&] {
    try {
      RefuseNewerBitcode(file);
      CheckNestingInBitcode(file);
      if (ir::Error error =
              ir::parseBitcodeFile(file, context, ir::ParserCallbacks(LayoutChooser(triple)))
                  .moveInto(module))
        cause = toString(std::move(error));
    } catch (const UserError &) {
      refusal = std::current_exception();
    } catch (const std::exception &) {
      cause = std::nullopt;
    }
  });
  ir::CrashRecoveryContext::Disable();
  if (refusal)
    std::rethrow_exception(refusal);
  if (module)
    return module;
  if (!cause && IsMemoryShortFor(file))
    throw std::bad_alloc();
  Refuse(file.getBufferIdentifier(),
         "the bitcode is truncated or damaged: " + cause.value_or("LLVM's reader crashed on it"));
}

std::unique_ptr<ir::Module> ReadText(ir::MemoryBufferRef file, ir::LLVMContext &context,
                                     const ir::Triple &triple) {
  const ir::StringRef name = file.getBufferIdentifier();
  ir::StringRef text = file.getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  if (text.trim().empty())
    Refuse(name, "the file is empty");
  if (text.contains('\0'))
    Refuse(name, "the file is neither bitcode nor LLVM IR as UTF-8 text");

  CheckNestingInText(file);
  ir::SMDiagnostic fault;
  auto module = ir::parseAssembly({text, name}, fault, context, nullptr, LayoutChooser(triple));
  if (module)
    return module;
  if (ir::is_contained({".c", ".h", ".cc", ".cpp", ".cxx", ".hpp"}, ir::sys::path::extension(name)))
    Refuse(name, "this is source code, not LLVM IR; compile it first with "
                 "clang-22 -O2 -Xclang -disable-llvm-passes -emit-llvm -c");
  Refuse(fmt::format("{}:{}:{}", name.str(), fault.getLineNo(), fault.getColumnNo() + 1),
         "not valid LLVM IR: " + fault.getMessage().str());
}

/// LLVM's readers abort on a broken module with debug info, unless a global option says otherwise.
/// That option is the embedding program's, so it is set only meanwhile.
std::unique_ptr<ir::Module> ReadUnverified(ir::MemoryBufferRef file, ir::LLVMContext &context,
                                           const ir::Triple &triple) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  auto &isLenient = *static_cast<ir::cl::opt<bool> *>(
      ir::cl::getRegisteredOptions().lookup("disable-auto-upgrade-debug-info"));
  const ir::scope_exit restore([&isLenient, old = isLenient.getValue()] { isLenient = old; });
  isLenient = true;

  const bool isBitcode = file.getBuffer().starts_with("BC\xC0\xDE") ||
                         file.getBuffer().starts_with("\xDE\xC0\x17\x0B");
  return isBitcode ? ReadBitcode(file, context, triple) : ReadText(file, context, triple);
}

void Verify(ir::Module &module) {
  std::string report;
  ir::raw_string_ostream stream(report);
  bool hasBrokenDebugInfo = false;
  if (ir::verifyModule(module, &stream, &hasBrokenDebugInfo)) {
    // The first fault, and the first thing that it is about.
    const auto [fault, rest] = ir::StringRef(report).split('\n');
    Refuse(module.getModuleIdentifier(),
           fmt::format("the module is not valid: {} ({})", fault.str(),
                       rest.split('\n').first.trim().str()));
  }
  const bool isOutdated =
      ir::getDebugMetadataVersionFromModule(module) != ir::DEBUG_METADATA_VERSION;
  if ((hasBrokenDebugInfo || isOutdated) && ir::StripDebugInfo(module))
    module.getContext().diagnose(ir::DiagnosticInfoIgnoringInvalidDebugMetadata(module));
}

} // namespace

std::string DisplayName(const std::string &path, std::string_view stream) {
  return path == "-" ? fmt::format("<{}>", stream) : path;
}

std::unique_ptr<ir::Module> ReadModule(const std::string &path, ir::LLVMContext &context,
                                       std::string_view triple) {
  const ir::Triple chosen =
      triple.empty() ? ir::Triple() : ir::Triple(ir::Triple::normalize(triple));
  if (!chosen.empty() && chosen.getArch() == ir::Triple::UnknownArch)
    throw UserError(fmt::format("the triple '{}' names no architecture that LLVM knows", triple));
  const std::string name = DisplayName(path, "stdin");
  const auto buffer = ir::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    Refuse(name, "cannot read it: " + buffer.getError().message());
  auto module = ReadUnverified({(*buffer)->getBuffer(), name}, context, chosen);
  if (!chosen.empty())
    module->setTargetTriple(chosen);
  CheckNesting(*module, name);
  Verify(*module);
  return module;
}

} // namespace jlm::driver
