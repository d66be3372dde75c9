#include "tools/jlm-opt/Reproducer.hpp"

#include "tools/driver/DumpOf.hpp"
#include "tools/driver/Files.hpp"
#include "tools/jlm-opt/Inputs.hpp"
#include "tools/jlm-opt/Run.hpp"
#include "tools/jlm-opt/Subprocess.hpp"

#include <llvm/Support/FileSystem.h>

namespace jlm::tool {
namespace {

using transforms::Pass;

/// Takes the steps of the command line: each run of a pass, and then the lowering.
class Replay final : transforms::PassListener {
public:
  explicit Replay(const CommandLine &line)
      : run_(line), input_(ReadInputs(line, run_.registry(), context_)) {}

  void CheckInput() { Lowered(std::move(input_)); }

  /// The number of the step that fails, or nothing.
  std::string FindFailure() {
    try {
      TakeSteps();
    } catch (const std::exception &) {
      return numSteps_ > 0 ? std::to_string(numSteps_) : "";
    }
    return {};
  }

  /// The flag for that step on a line, and then the graph before it.
  std::string Describe(size_t step) {
    last_ = step;
    try {
      TakeSteps();
    } catch (const Reached &reached) {
      return reached.description;
    }
    return {};
  }

private:
  struct Reached {
    std::string description;
  };

  void TakeSteps() {
    if (input_.graph)
      run_.SetGraph(std::move(*input_.graph));
    run_.Optimize(*input_.module,
                  [&](driver::Optimizer &optimizer) { optimizer.AddListener(*this); });
    BeginStep("-O0");
    run_.Export();
  }

  void BeginStep(const std::string &flag) {
    if (++numSteps_ == last_)
      throw Reached{flag + "\n" + driver::DumpOf(run_.graph(), rvsdg::DumpFormat::Text)};
  }

  void BeforePass(const Pass &pass, const llvm::Symbol * /*function*/) override {
    BeginStep("--passes=" + ToText(transforms::Pipeline{&pass}));
  }
  void AfterPass(const Pass & /*pass*/, const llvm::Symbol * /*function*/) override {}

  ::llvm::LLVMContext context_;
  Run run_;
  driver::Input input_;
  size_t numSteps_ = 0;
  size_t last_ = 0;
};

/// It runs in a copy of the process, which ends without taking anything apart.
std::string Replayed(const CommandLine &line, const std::function<std::string(Replay &)> &work) {
  return InSubprocess([&] { return work(*new Replay(line)); }).report;
}

} // namespace

std::vector<std::string> WriteReproducer(const CommandLine &line) {
  Replayed(line, [](Replay &replay) {
    replay.CheckInput();
    return "";
  });
  const std::string step = Replayed(line, &Replay::FindFailure);
  const std::string description = step.empty() ? "" : Replayed(line, [&](Replay &replay) {
    return replay.Describe(std::stoul(step));
  });
  const auto [flag, text] = ::llvm::StringRef(description).split('\n');
  ::llvm::SmallString<0> path;
  if (text.empty() || ::llvm::sys::fs::createTemporaryFile("jlm-reproducer", "rvsdg", path))
    return {};
  driver::WriteFile(std::string(path), text);

  std::vector<std::string> arguments;
  arguments.reserve(line.plugins.size() + line.disabled.size());
  for (const std::string &plugin : line.plugins)
    arguments.push_back("--load-plugin=" + plugin);
  for (const std::string &name : line.disabled)
    arguments.push_back("--disable=" + name);
  if (line.shuffleSeed)
    arguments.push_back("--shuffle=" + std::to_string(*line.shuffleSeed));
  if (line.vectorWidth)
    arguments.push_back("--force-vector-width=" + std::to_string(*line.vectorWidth));
  if (line.verifyEach)
    arguments.emplace_back("--verify-each");
  arguments.insert(arguments.end(), {flag.str(), "--disable-output", std::string(path)});
  return arguments;
}

} // namespace jlm::tool
