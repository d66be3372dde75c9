#include "tools/driver/Input.hpp"

#include "rvsdg/text/Lines.hpp"
#include "tools/driver/Files.hpp"
#include "tools/driver/NarrowIntegers.hpp"
#include "tools/driver/Nesting.hpp"
#include "tools/driver/Optimizer.hpp"
#include "tools/driver/VerifierReport.hpp"
#include "tools/driver/text/ReadGraph.hpp"

#include <fmt/core.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/AsmParser/SlotMapping.h>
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
#include <llvm/TargetParser/Host.h>

#include <mutex>

namespace jlm::driver {
namespace {

namespace ir = ::llvm;

/// The reader unpacks each bit of a sound file into at most a word, and its tables start small.
constexpr size_t MaxBytesPerByteOfBitcode = 64;
constexpr size_t SpareBytes = 1U << 20U;
constexpr ir::StringRef ByteOrderMark = "\xEF\xBB\xBF";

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

ir::StringRef TextOf(ir::MemoryBufferRef file) {
  ir::StringRef text = file.getBuffer();
  text.consume_front(ByteOrderMark);
  if (text.trim().empty())
    Refuse(file.getBufferIdentifier(), "the file is empty");
  return text;
}

std::unique_ptr<ir::Module> ReadText(ir::MemoryBufferRef file, ir::LLVMContext &context,
                                     const ir::Triple &triple) {
  const ir::StringRef name = file.getBufferIdentifier();
  const ir::StringRef text = TextOf(file);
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
std::unique_ptr<ir::Module> ReadUnverified(ir::function_ref<std::unique_ptr<ir::Module>()> read) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  auto &isLenient = *static_cast<ir::cl::opt<bool> *>(
      ir::cl::getRegisteredOptions().lookup("disable-auto-upgrade-debug-info"));
  const ir::scope_exit restore([&isLenient, old = isLenient.getValue()] { isLenient = old; });
  isLenient = true;
  return read();
}

void Verify(ir::Module &module) {
  std::string report;
  ir::raw_string_ostream stream(report);
  bool hasBrokenDebugInfo = false;
  if (ir::verifyModule(module, &stream, &hasBrokenDebugInfo))
    Refuse(module.getModuleIdentifier(), "the module is not valid: " + FirstFaultIn(report));
  const bool isOutdated =
      ir::getDebugMetadataVersionFromModule(module) != ir::DEBUG_METADATA_VERSION;
  if ((hasBrokenDebugInfo || isOutdated) && ir::StripDebugInfo(module))
    module.getContext().diagnose(ir::DiagnosticInfoIgnoringInvalidDebugMetadata(module));
}

bool IsBitcode(ir::MemoryBufferRef file) {
  return file.getBuffer().starts_with("BC\xC0\xDE") ||
         file.getBuffer().starts_with("\xDE\xC0\x17\x0B");
}

std::unique_ptr<ir::Module> ReadLlvm(ir::MemoryBufferRef file, ir::LLVMContext &context,
                                     const ir::Triple &triple) {
  auto module = ReadUnverified([&] {
    return IsBitcode(file) ? ReadBitcode(file, context, triple) : ReadText(file, context, triple);
  });
  if (!triple.empty())
    module->setTargetTriple(triple);
  CheckNesting(*module, file.getBufferIdentifier());
  Verify(*module);
  return module;
}

std::unique_ptr<ir::Module> ReadLlvmPart(const text::Parts &parts, ir::StringRef name,
                                         ir::LLVMContext &context, const ir::Triple &triple,
                                         ir::SlotMapping &slots) {
  const ir::StringRef text = parts.llvm.value_or("");
  const char *place = std::to_address(parts.graph.end());
  CheckNestingInText({text, name});
  // A dump may be of a module that names no target. What a person writes is for this machine.
  const bool isForHost =
      triple.empty() && !(parts.hasVersion && parts.llvm) && !text.contains("target triple");
  const ir::Triple chosen = isForHost ? ir::Triple(ir::sys::getProcessTriple()) : triple;
  ir::SMDiagnostic fault;
  auto module = ReadUnverified([&] {
    return ir::parseAssembly({text, name}, fault, context, &slots, LayoutChooser(chosen));
  });
  if (!module) {
    const char *position = fault.getLoc().getPointer();
    throw rvsdg::TextFault(position >= text.begin() && position <= text.end() ? position : place,
                           "not valid LLVM IR: " + fault.getMessage().str());
  }
  if (!chosen.empty())
    module->setTargetTriple(chosen);
  return module;
}

Input ReadGraph(ir::MemoryBufferRef file, ir::LLVMContext &context, const ir::Triple &triple,
                const transforms::Registry &registry) {
  const ir::StringRef whole = TextOf(file);
  try {
    const text::Parts parts(whole);
    Input input;
    ir::SlotMapping slots;
    input.module = ReadLlvmPart(parts, file.getBufferIdentifier(), context, triple, slots);
    input.graph = text::ReadGraph(parts.graph, *input.module, slots, registry.dialects());
    return input;
  } catch (const rvsdg::TextFault &fault) {
    throw UserError(
        rvsdg::DescribeFault(file.getBufferIdentifier(), whole, fault.position, fault.what()));
  }
}

bool IsGraph(ir::MemoryBufferRef file, InputFormat format) {
  if (format != InputFormat::Any || IsBitcode(file))
    return format == InputFormat::Graph;
  return file.getBufferIdentifier().ends_with(".rvsdg") || text::BeginsAsGraph(TextOf(file));
}

} // namespace

std::string DisplayName(const std::string &path, std::string_view stream) {
  return path == "-" ? fmt::format("<{}>", stream) : path;
}

std::unique_ptr<ir::Module> ModuleForHost(ir::LLVMContext &context) {
  auto module = std::make_unique<ir::Module>("jlm", context);
  const ir::Triple host(ir::sys::getProcessTriple());
  module->setTargetTriple(host);
  module->setDataLayout(host.computeDataLayout());
  return module;
}

Input ParseInput(ir::MemoryBufferRef file, ir::LLVMContext &context, const InputOptions &options) {
  const ir::Triple triple =
      options.triple.empty() ? ir::Triple() : ir::Triple(ir::Triple::normalize(options.triple));
  if (!triple.empty() && triple.getArch() == ir::Triple::UnknownArch)
    throw UserError(
        fmt::format("the triple '{}' names no architecture that LLVM knows", options.triple));
  if (IsGraph(file, options.format))
    return ReadGraph(file, context, triple,
                     options.registry ? *options.registry : transforms::Registry::BuiltIn());
  return {ReadLlvm(file, context, triple)};
}

Input ReadInput(const std::string &path, ir::LLVMContext &context, const InputOptions &options) {
  const std::string name = DisplayName(path, "stdin");
  const auto parse = [&](const ir::ErrorOr<std::unique_ptr<ir::MemoryBuffer>> &buffer) {
    if (!buffer)
      Refuse(name, "cannot read it: " + buffer.getError().message());
    return ParseInput({(*buffer)->getBuffer(), name}, context, options);
  };
  if (path != "-")
    return parse(ir::MemoryBuffer::getFile(path));
  static const auto standardInput = ir::MemoryBuffer::getSTDIN();
  return parse(standardInput);
}

std::unique_ptr<ir::Module> Lowered(Input input) {
  if (!input.graph)
    return std::move(input.module);
  try {
    Lower(*input.graph->graph, *input.module);
    ExtendNarrowIntegers(*input.graph->graph, *input.module);
    CheckLowered(*input.module);
  } catch (const rvsdg::Error &error) {
    Refuse(input.module->getModuleIdentifier(),
           "the graph is not valid: " + FirstFaultIn(error.what()));
  }
  return std::move(input.module);
}

std::unique_ptr<ir::Module> ReadModule(const std::string &path, ir::LLVMContext &context) {
  return Lowered(ReadInput(path, context, {}));
}

} // namespace jlm::driver
