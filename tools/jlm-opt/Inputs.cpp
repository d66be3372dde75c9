#include "tools/jlm-opt/Inputs.hpp"

#include "tools/driver/Link.hpp"

#include <llvm/IR/DebugInfo.h>

namespace jlm::tool {
namespace {

using driver::InputFormat;

bool NeedsLlvmIR(const CommandLine &line) {
  return !line.target.cpu.empty() || !line.target.features.empty() ||
         !line.target.vectorLibrary.empty() || line.stripsDebugInfo || line.internalizes;
}

InputFormat FormatOf(const CommandLine &line) {
  if (line.inputFormat.empty())
    return InputFormat::Any;
  return line.inputFormat == "llvm" ? InputFormat::Llvm : InputFormat::Graph;
}

} // namespace

driver::Input ReadInputs(const CommandLine &line, const transforms::Registry &registry,
                         ::llvm::LLVMContext &context) {
  const driver::InputOptions options{line.target.triple, FormatOf(line), &registry};
  driver::Input input = line.inputs.size() == 1
                            ? ReadInput(line.inputs[0], context, options)
                            : driver::Input{ReadAndLink(line.inputs, context, options)};
  if (!NeedsLlvmIR(line))
    return input;
  auto module = Lowered(std::move(input));
  driver::SetProcessor(*module, line.target);
  if (line.stripsDebugInfo)
    StripDebugInfo(*module);
  if (line.internalizes)
    driver::Internalize(*module, line.kept);
  return {std::move(module)};
}

} // namespace jlm::tool
