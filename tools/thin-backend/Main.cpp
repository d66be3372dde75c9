// The first half of a back end of distributed ThinLTO, which `jlc` starts:
//
//     jlm-thin-backend OUTPUT PLUGIN [the arguments of clang -cc1]
//
// Clang's own back end loads no pass plugin. This one imports what the index says, runs the same
// pipeline with the plugin, and writes bitcode, from which clang then only generates code. It
// writes nothing if there is nothing to import into, which clang handles by itself.

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/LTO/LTOBackend.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/TargetSelect.h>

namespace jlm::thin {
namespace {

using llvm::StringRef;
using Arguments = llvm::ArrayRef<StringRef>;

/// What follows the prefix in the last argument that has it; or nothing.
StringRef ValueOf(Arguments arguments, StringRef prefix) {
  for (StringRef argument : llvm::reverse(arguments)) {
    if (argument.consume_front(prefix))
      return argument;
  }
  return {};
}

llvm::ExitOnError FailureIn(StringRef file) {
  return llvm::ExitOnError("jlc: error: " + file.str() + ": ");
}

/// The processor and its features are attributes of each function.
llvm::lto::Config ConfigFor(Arguments arguments, StringRef plugin) {
  llvm::lto::Config config;
  const StringRef level = ValueOf(arguments, "-O");
  if (level.getAsInteger(10, config.OptLevel))
    config.OptLevel = level.empty() ? 0 : level == "fast" ? 3 : 2;
  config.OptLevel = std::min(config.OptLevel, 3U);
  config.PassPlugins = {plugin.str()};
  config.SampleProfile = ValueOf(arguments, "-fprofile-sample-use=");
  config.RunCSIRInstr = ValueOf(arguments, "-fprofile-instrument=") == "csllvm";
  if (config.RunCSIRInstr)
    config.CSIRProfile = ValueOf(arguments, "-fprofile-instrument-path=");
  else if (ValueOf(arguments, "-fprofile-instrument-use=") == "csllvm")
    config.CSIRProfile = ValueOf(arguments, "-fprofile-instrument-use-path=");
  return config;
}

void Write(const llvm::Module &module, StringRef path) {
  FailureIn(path)(llvm::writeToOutput(path, [&](llvm::raw_ostream &stream) {
    llvm::WriteBitcodeToFile(module, stream);
    return llvm::Error::success();
  }));
}

void Run(StringRef output, StringRef plugin, Arguments arguments) {
  const StringRef indexPath = ValueOf(arguments, "-fthinlto-index=");
  const StringRef input = arguments.back();
  const auto index = FailureIn(indexPath)(
      llvm::getModuleSummaryIndexForFile(indexPath, /*IgnoreEmptyThinLTOIndexFile=*/true));
  if (!index || index->skipModuleByDistributedBackend())
    return;
  const llvm::ExitOnError orFail = FailureIn(input);
  const auto file = orFail(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(input)));
  auto parts = orFail(llvm::getBitcodeModuleList(*file));
  llvm::BitcodeModule *part = llvm::lto::findThinLTOModule(parts);
  if (!part)
    return;
  llvm::LLVMContext context;
  context.enableDebugTypeODRUniquing();
  const auto module = orFail(part->parseModule(context));

  llvm::DenseMap<StringRef, llvm::GVSummaryMapTy> definitions;
  index->collectDefinedGVSummariesPerModule(definitions);
  llvm::FunctionImporter::ImportIDTable ids;
  llvm::FunctionImporter::ImportMapTy imports(ids);
  if (!llvm::lto::initImportList(*module, *index, imports))
    return;
  llvm::lto::Config config = ConfigFor(arguments, plugin);
  config.PreCodeGenModuleHook = [&](unsigned /*task*/, const llvm::Module &optimized) {
    Write(optimized, output);
    return false;
  };
  orFail(llvm::lto::thinBackend(config, 0, nullptr, *module, *index, imports,
                                definitions[module->getModuleIdentifier()], nullptr,
                                /*CodeGenOnly=*/false));
}

} // namespace
} // namespace jlm::thin

int main(int argc, char **argv) {
  const std::vector<llvm::StringRef> words(argv + 1, argv + argc);
  if (words.size() < 3) {
    llvm::errs() << "This program is part of jlc; give -fthinlto-index to that.\n";
    return 1;
  }
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmParsers();
  jlm::thin::Run(words[0], words[1], llvm::ArrayRef(words).drop_front(2));
}
