// Finds the number of calls below which interpreting a small function beats compiling it with
// LLVM's JIT. Both start from a parsed module; the JIT runs its code generator alone, and no
// optimizer.
//
//   jlm-break-even tests/benchmark/reduction.ll

#include "jlm/llvm/interpreter/Interpreter.hpp"
#include "rvsdg/Traversal.hpp"
#include "tools/driver/Files.hpp"
#include "tools/driver/Program.hpp"

#include <fmt/format.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Target.h>
#include <llvm/IR/Module.h>

#include <ctime>

namespace {

constexpr int NumRounds = 30;
constexpr int NumCalls = 20'000;

/// Count, sum, sum of squares, least, greatest and a checksum.
using State = std::array<int64_t, 6>;
using Reduce = void (*)(State *, int64_t);

/// In microseconds of processor time.
struct Costs {
  /// Up to the end of the first call.
  double start = 1e30;
  double call = 1e30;
  State state{};

  /// `prepare` gives something to call.
  void Measure(const auto &prepare) {
    state = {};
    const auto now = [] { return 1e6 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; };
    const double begin = now();
    const auto reduce = prepare();
    reduce(&state, 0);
    const double middle = now();
    for (int i = 1; i <= NumCalls; ++i)
      reduce(&state, (i * 7919 % 2001) - 1000);
    start = std::min(start, middle - begin);
    call = std::min(call, (now() - middle) / NumCalls);
  }
};

void Check(LLVMErrorRef error) {
  if (error)
    throw std::runtime_error(LLVMGetErrorMessage(error));
}

size_t MeasureInterpreter(const std::string &path, Costs &costs) {
  llvm::LLVMContext context;
  const auto module = jlm::driver::ReadModule(path, context);
  std::optional<jlm::driver::Program> program;
  std::optional<jlm::llvm::Interpreter> interpreter;
  costs.Measure([&] {
    const jlm::llvm::Module &graph = program.emplace(*module).graph();
    interpreter.emplace(graph);
    return [&, function = graph.functions().at(0)](State *state, int64_t value) {
      interpreter->Call(*function, {state, value});
    };
  });
  size_t numNodes = 0;
  ForEachNode(program->graph().functions()[0]->definition->body(),
              [&](const jlm::rvsdg::Node &) { ++numNodes; });
  return numNodes;
}

/// The JIT itself is made beforehand, as a program would do once.
void MeasureJit(const std::string &path, Costs &costs) {
  auto *context = new llvm::LLVMContext;
  LLVMOrcThreadSafeContextRef owner =
      LLVMOrcCreateNewThreadSafeContextFromLLVMContext(wrap(context));
  LLVMOrcThreadSafeModuleRef module = LLVMOrcCreateNewThreadSafeModule(
      wrap(jlm::driver::ReadModule(path, *context).release()), owner);
  LLVMOrcLLJITRef jit = nullptr;
  Check(LLVMOrcCreateLLJIT(&jit, nullptr));
  costs.Measure([&] {
    LLVMOrcExecutorAddress address = 0;
    Check(LLVMOrcLLJITAddLLVMIRModule(jit, LLVMOrcLLJITGetMainJITDylib(jit), module));
    Check(LLVMOrcLLJITLookup(jit, &address, "reduce"));
    return std::bit_cast<Reduce>(address);
  });
  Check(LLVMOrcDisposeLLJIT(jit));
  LLVMOrcDisposeThreadSafeContext(owner);
}

} // namespace

int main(int argc, char **argv) try {
  if (argc != 2)
    throw std::runtime_error("usage: jlm-break-even FILE");
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();

  Costs interpreted;
  Costs compiled;
  size_t numNodes = 0;
  for (int round = 0; round < NumRounds; ++round) {
    numNodes = MeasureInterpreter(argv[1], interpreted);
    MeasureJit(argv[1], compiled);
    if (interpreted.state != compiled.state)
      throw std::runtime_error("the interpreter and the JIT give different results");
  }
  fmt::print("{} nodes; microseconds to the first result, and for each further call:\n", numNodes);
  fmt::print("interpreter {:10.1f} {:10.4f}\n", interpreted.start, interpreted.call);
  fmt::print("JIT         {:10.1f} {:10.4f}\n", compiled.start, compiled.call);
  fmt::print("interpreting is quicker below {:.0f} calls\n",
             1 + ((compiled.start - interpreted.start) / (interpreted.call - compiled.call)));
} catch (const std::exception &error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
