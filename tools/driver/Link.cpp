#include "tools/driver/Link.hpp"

#include "tools/driver/Files.hpp"
#include "tools/driver/LibrarySymbols.hpp"
#include "tools/driver/Nesting.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Mangler.h>
#include <llvm/IR/RuntimeLibcalls.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/IPO/Internalize.h>

namespace jlm::driver {
namespace {

namespace ir = ::llvm;

/// While it lives, an error in the context is kept. LLVM would print it and end the process.
class ErrorCatcher {
public:
  explicit ErrorCatcher(ir::LLVMContext &context)
      : context_(context), previous_(context.getDiagnosticHandler()) {
    context.setDiagnosticHandler(std::make_unique<Handler>(message_));
  }
  ~ErrorCatcher() { context_.setDiagnosticHandler(std::move(previous_)); }

  const std::string &message() const { return message_; }

private:
  struct Handler : ir::DiagnosticHandler {
    explicit Handler(std::string &message) : stream(message) {}

    bool handleDiagnostics(const ir::DiagnosticInfo &diagnostic) override {
      if (diagnostic.getSeverity() != ir::DS_Error)
        return false;
      ir::DiagnosticPrinterRawOStream printer(stream);
      diagnostic.print(printer);
      return true;
    }

    ir::raw_string_ostream stream;
  };

  ir::LLVMContext &context_;
  std::unique_ptr<ir::DiagnosticHandler> previous_;
  std::string message_;
};

/// LLVM's linker only warns of this, and the result would have the wrong sizes and conventions.
void CheckSameTarget(const ir::Module &program, const ir::Module &part) {
  const ir::Triple &expected = program.getTargetTriple();
  const ir::Triple &found = part.getTargetTriple();
  if (!expected.empty() && !found.empty() &&
      (found.getArch() != expected.getArch() || found.getOS() != expected.getOS()))
    throw UserError(fmt::format("{}: it is for {}, but the inputs before it are for {}",
                                part.getModuleIdentifier(), found.str(), expected.str()));
  if (!program.getDataLayoutStr().empty() && !part.getDataLayoutStr().empty() &&
      program.getDataLayout() != part.getDataLayout())
    throw UserError(part.getModuleIdentifier() +
                    ": its data layout is not that of the inputs before it");
}

void AddRuns(ir::StringRef text, ir::function_ref<bool(char)> isInRun, ir::StringSet<> &runs) {
  while (!(text = text.drop_until(isInRun)).empty()) {
    runs.insert(text.take_while(isInRun));
    // It may be an immediate operand.
    runs.insert(text.take_while(isInRun).ltrim('$'));
    text = text.drop_while(isInRun);
  }
}

/// Every word in the module's assembly that could be a symbol. A dot or a dollar sign may be part
/// of a name or stand between two, so both readings count.
ir::StringSet<> WordsInAssembly(const ir::Module &module) {
  ir::StringSet<> words;
  const auto isPlain = [](char c) { return ir::isAlnum(c) || c == '_' || !ir::isASCII(c); };
  const auto add = [&](ir::StringRef text) {
    AddRuns(text, isPlain, words);
    AddRuns(text, [&](char c) { return isPlain(c) || c == '.' || c == '$'; }, words);
    // A name in quotes may hold anything.
    AddRuns(text, [](char c) { return c != '"'; }, words);
  };
  add(module.getModuleInlineAsm());
  for (const ir::Function &function : module) {
    for (const ir::Instruction &instruction : ir::instructions(function)) {
      const auto *call = dyn_cast<ir::CallBase>(&instruction);
      if (call && call->isInlineAsm())
        // Here a dollar sign is written twice.
        add(ir::join(ir::split(cast<ir::InlineAsm>(call->getCalledOperand())->getAsmString(), "$$"),
                     "$"));
    }
  }
  return words;
}

std::string NameInAssembly(const ir::GlobalValue &global) {
  std::string name;
  ir::raw_string_ostream stream(name);
  ir::Mangler::getNameWithPrefix(stream, global.getName(), global.getDataLayout());
  return name;
}

/// Code finds it without its name: between `__start_` and `__stop_`, or through a linker script.
bool HasOwnSection(const ir::GlobalValue &global) {
  const auto *variable = dyn_cast<ir::GlobalVariable>(&global);
  return global.hasSection() || (variable && variable->hasImplicitSection());
}

/// Hooks and entry points of the runtimes, and the parts of an allocator that LLVM does not know.
bool IsCalledByRuntime(ir::StringRef name) {
  return name.starts_with("__") ||
         ir::is_contained({"_start", "_init", "_fini", "cfree", "free_aligned_sized", "free_sized",
                           "malloc_usable_size", "pvalloc", "reallocarray"},
                          name);
}

/// Shared libraries must get the program's own `rand` or `opterr`. An inline function is the same
/// in all that have it.
bool ReplacesLibrarySymbol(const ir::GlobalValue &global) {
  const bool isInline = global.getValueType()->isFunctionTy() &&
                        (global.hasLinkOnceODRLinkage() || global.hasWeakODRLinkage());
  return !isInline && !global.hasLocalLinkage() && !global.isDeclarationForLinker() &&
         IsStandardLibrarySymbol(ir::GlobalValue::dropLLVMManglingEscape(global.getName()));
}

/// Such a definition could otherwise go once nothing in the module uses it.
void Retain(ir::GlobalValue &global) {
  if (global.hasLinkOnceLinkage())
    global.setLinkage(ir::GlobalValue::getWeakLinkage(global.hasLinkOnceODRLinkage()));
}

void CheckEntryPoints(const ir::Module &module, std::span<const std::string> kept) {
  const auto defines = [&](ir::StringRef name) {
    const ir::GlobalValue *global = module.getNamedValue(name);
    return global && !global->isDeclarationForLinker() && !global->hasLocalLinkage();
  };
  for (const std::string &name : kept) {
    if (!defines(name))
      throw UserError(fmt::format("cannot keep '{}': no input exports it", name));
  }
  if (kept.empty() && !defines("main"))
    throw UserError("no input defines main, so --internalize would leave nothing; name the entry "
                    "points with --keep");
}

} // namespace

std::unique_ptr<ir::Module> ReadAndLink(std::span<const std::string> paths,
                                        ir::LLVMContext &context, const InputOptions &options) {
  context.enableDebugTypeODRUniquing();
  std::unique_ptr<ir::Module> program = Lowered(ReadInput(paths[0], context, options));
  ir::Linker linker(*program);
  for (const std::string &path : paths.subspan(1)) {
    std::unique_ptr<ir::Module> part = Lowered(ReadInput(path, context, options));
    CheckSameTarget(*program, *part);
    const ErrorCatcher errors(context);
    if (linker.linkInModule(std::move(part)))
      throw UserError(
          fmt::format("{}: cannot link it: {}", DisplayName(path, "stdin"), errors.message()));
  }
  // One input may define a type or an alias that another builds on.
  CheckNesting(*program, "the linked inputs");
  return program;
}

void Internalize(ir::Module &module, std::span<const std::string> kept) {
  CheckEntryPoints(module, kept);
  const ir::StringSet<> inAssembly = WordsInAssembly(module);
  const ir::StringSet<> names(ir::from_range, kept);
  const auto isWanted = [&](const ir::GlobalValue &global) {
    return global.getName() == "main" || names.contains(global.getName()) ||
           HasOwnSection(global) ||
           (global.hasName() && inAssembly.contains(NameInAssembly(global)));
  };
  for (ir::GlobalValue &global : module.global_values()) {
    if (isWanted(global))
      Retain(global);
  }

  // In a whole program, no library is going to call it.
  if (ir::Function *main = module.getFunction("main"); main && main->use_empty())
    main->setDoesNotRecurse();

  const ir::TargetLibraryInfoImpl library(module.getTargetTriple());
  const ir::RTLIB::RuntimeLibcallsInfo runtime(module.getTargetTriple());
  ir::internalizeModule(module, [&](const ir::GlobalValue &global) {
    const ir::StringRef name = global.getName();
    ir::LibFunc function{};
    // A program's own malloc or operator new must serve the libraries too.
    return isWanted(global) || IsCalledByRuntime(name) || ReplacesLibrarySymbol(global) ||
           library.getLibFunc(name, function) ||
           runtime.getSupportedLibcallImpl(name) != ir::RTLIB::Unsupported;
  });
}

} // namespace jlm::driver
