#include "tools/driver/Program.hpp"

#include "jlm/llvm/builder/Checks.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/Verifier.hpp"
#include "tools/driver/DumpOf.hpp"
#include "tools/driver/Files.hpp"
#include "tools/driver/Input.hpp"
#include "tools/driver/NarrowIntegers.hpp"
#include "tools/driver/Nesting.hpp"
#include "tools/driver/Optimizer.hpp"
#include "transforms/manager/Counterparts.hpp"
#include "transforms/manager/PipelineText.hpp"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

namespace jlm::driver {
namespace {

namespace ir = ::llvm;
using rvsdg::Error;

/// A module with what it lives in.
struct OwnedModule {
  std::unique_ptr<ir::LLVMContext> context = std::make_unique<ir::LLVMContext>();
  Input input = {};
};

OwnedModule EmptyModule() {
  OwnedModule owned;
  owned.input.module = ModuleForHost(*owned.context);
  return owned;
}

ir::Module &Verified(ir::Module &module) {
  CheckNesting(module, module.getModuleIdentifier());
  std::string report;
  ir::raw_string_ostream stream(report);
  if (ir::verifyModule(module, &stream))
    throw Error("expected a valid module, but LLVM's verifier says: " + report);
  return module;
}

transforms::Pipeline ImportPasses(const ProgramOptions &options) {
  if (!options.run.registry)
    throw Error("expected a registry, but got a null pointer; leave it out for the built-in one");
  if (!options.promotesLocals)
    return {};
  return {&options.run.registry->PassNamed("promote-locals")};
}

size_t NumDefinitionsIn(const llvm::Module &graph) {
  return ir::count_if(graph.symbols(),
                      [](const llvm::Symbol &symbol) { return symbol.definition != nullptr; });
}

void CheckIsFinished(const llvm::Symbol &symbol) {
  const rvsdg::Region &body = symbol.definition->body();
  if (body.nresults() == 0)
    throw Error(symbol.name + " is not finished; call its builder's Return, or SetResults");
  if (!symbol.lambda())
    return;
  llvm::Types results;
  for (const rvsdg::Input &result : body.results())
    results.push_back(result.type().shared());
  const llvm::Types states = llvm::States::All().After({});
  if (results.size() < states.size() ||
      !std::equal(states.rbegin(), states.rend(), results.rbegin()))
    throw Error(symbol.name + " must give the I/O state and the memory state as its last results");
  results.resize(results.size() - states.size());
  CheckResults(symbol, results);
}

} // namespace

struct Program::State {
  State(ir::Module &source, OwnedModule owner, const ProgramOptions &options)
      : owned(std::move(owner)), module(source),
        optimizer(source, ImportPasses(options), options.run) {
    if (owned.input.graph)
      optimizer.SetGraph(std::move(*owned.input.graph));
    skipped = optimizer.Import();
  }

  static std::unique_ptr<State> Owning(OwnedModule owner, const ProgramOptions &options) {
    ir::Module &source = *owner.input.module;
    return std::make_unique<State>(source, std::move(owner), options);
  }

  OwnedModule owned;
  ir::Module &module;
  Optimizer optimizer;
  std::vector<frontend::SkippedFunction> skipped;
  transforms::PassStorage passesWithOptions;
  /// The user has had the graph, and so may have changed it at any time since.
  bool isShared = false;
  enum class Lowering : uint8_t { NotBegun, Failed, Done } lowering = Lowering::NotBegun;
  size_t numLoweredDefinitions = 0;
};

Program::Program(const ProgramOptions &options) : Program(State::Owning(EmptyModule(), options)) {}

Program::Program(ir::Module &module, const ProgramOptions &options)
    : Program(std::make_unique<State>(Verified(module), OwnedModule{nullptr}, options)) {}

Program Program::Read(const std::string &path, const ProgramOptions &options) {
  OwnedModule owned;
  owned.input = ReadInput(path, *owned.context, {.registry = options.run.registry});
  return Program(State::Owning(std::move(owned), options));
}

Program Program::Parse(const std::string &text, const ProgramOptions &options) {
  OwnedModule owned;
  owned.input = ParseInput({text, "<text>"}, *owned.context, {.registry = options.run.registry});
  return Program(State::Owning(std::move(owned), options));
}

Program::Program(std::unique_ptr<State> state) : state_(std::move(state)) {}
Program::Program(Program &&other) noexcept = default;
Program &Program::operator=(Program &&other) noexcept = default;
Program::~Program() = default;

llvm::Module &Program::graph() {
  state().isShared = true;
  return UnloweredGraph();
}

std::vector<std::pair<std::string, std::string>> Program::SkippedFunctions() const {
  std::vector<std::pair<std::string, std::string>> functions;
  functions.reserve(state().skipped.size());
  for (const auto &[name, reason] : state().skipped)
    functions.emplace_back(name, reason);
  return functions;
}

void Program::Run(transforms::Level level) {
  transforms::PassManager &passes = state().optimizer.passes();
  passes.Run(CheckedGraph(), passes.registry().PipelineFor(level));
}

void Program::Run(std::string_view passes) {
  const transforms::Pipeline pipeline =
      ParsePipeline(passes, state().optimizer.registry(), state().passesWithOptions);
  state().optimizer.passes().Run(CheckedGraph(), pipeline);
}

void Program::Disable(std::string_view name) {
  for (const std::string_view meant : SwitchesMeantBy(state().optimizer.registry(), name))
    log()[meant].Disable();
}

size_t Program::NumChangesBy(std::string_view name) const {
  Optimizer &optimizer = state().optimizer;
  optimizer.registry().CheckPassOrRuleName(name);
  const transforms::Pipeline &passes = optimizer.registry().passes();
  const auto pass = std::ranges::find(passes, name, &transforms::Pass::name);
  return pass == passes.end() ? optimizer.log()[name].count() : optimizer.NumChangesBy(**pass);
}

rvsdg::ChangeLog &Program::log() {
  return state().optimizer.log();
}

void Program::AddListener(transforms::PassListener &listener) {
  state().optimizer.AddListener(listener);
}

std::string Program::Dump(rvsdg::DumpFormat format) {
  llvm::Module &graph = CheckedGraph();
  graph.Link();
  return DumpOf(graph, format);
}

ir::Module &Program::Lower() {
  if (state().lowering == State::Lowering::Done) {
    if (NumDefinitionsIn(state().optimizer.graph()) != state().numLoweredDefinitions)
      throw Error("something was built in the graph after its lowering, and would be lost; build "
                  "it before Lower or Write");
    return state().module;
  }
  // Not the registry's own level: a pass that the user has put into it has had its turn.
  state().optimizer.passes().Run(
      CheckedGraph(), transforms::Registry::BuiltIn().PipelineFor(transforms::Level::O0));
  state().lowering = State::Lowering::Failed;
  state().optimizer.Export();
  ExtendNarrowIntegers(state().optimizer.graph(), state().module);
  state().lowering = State::Lowering::Done;
  state().numLoweredDefinitions = NumDefinitionsIn(state().optimizer.graph());
  return state().module;
}

void Program::Write(const std::string &path) {
  if (path.ends_with(".rvsdg"))
    return WriteFile(path, Dump());
  WriteFile(path, Serialized(Lower(), path != "-" && !path.ends_with(".ll")));
}

Program::State &Program::state() const {
  if (!state_)
    throw Error("this Program has been moved from; use the one that it was moved to");
  return *state_;
}

llvm::Module &Program::UnloweredGraph() const {
  if (state().lowering != State::Lowering::NotBegun)
    throw Error("the graph is gone once its lowering has begun; do this before Lower or Write, or "
                "make a new Program");
  return state().optimizer.graph();
}

llvm::Module &Program::CheckedGraph() {
  llvm::Module &graph = UnloweredGraph();
  if (!state().isShared)
    return graph;
  for (const llvm::Symbol &symbol : graph.symbols()) {
    if (symbol.definition)
      CheckIsFinished(symbol);
  }
  graph.Link();
  Verify(graph.root());
  for (const llvm::Symbol *function : graph.functions())
    llvm::CheckSelectors(function->definition->body());
  return graph;
}

} // namespace jlm::driver
