#include "tools/check/ProgramCheck.hpp"

#include "jlm/llvm/interpreter/library/Process.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/Traversal.hpp"
#include "tools/check/Cases.hpp"
#include "tools/check/Refinement.hpp"

#include <fmt/format.h>

#include <cmath>

namespace jlm::transforms::check {
namespace {

using namespace interpreter;

constexpr size_t NumInputs = 4;
constexpr size_t NumSchedules = 3;
constexpr uint64_t ObjectSize = RandomProgram::ObjectSize;

struct Inputs {
  uint32_t x;
  uint32_t y;
  /// How many bytes the second pointer lies after the first, in one block.
  uint64_t distance;
};

/// All that a run shows: what it passes to calls, its result, and at its end all that is not local.
/// Nothing if its behaviour is undefined.
using Trace = std::optional<std::vector<Cell>>;

bool Refines(const Trace &before, const Trace &after) {
  const auto refines = [](const Cell &a, const Cell &b) {
    return a.marks() || (a.bits == b.bits && !b.marks());
  };
  return !before || (after && std::ranges::equal(*before, *after, refines));
}

void BindCallees(Machine &machine, const RandomProgram &program, std::vector<Cell> &trace) {
  machine.FunctionOf(*program.observe).intercept = [&](Invocation &call) {
    trace.push_back(call[0]);
    if (call.Number(0) % 8 == 0)
      throw Stop(Stop::Reason::Exited, "");
  };
  machine.FunctionOf(*program.touch).intercept = [&](Invocation &call) {
    trace.push_back(machine.memory().Load(call[0], 4));
    machine.memory().Store(call[0], 4, {trace.size()});
  };
  machine.FunctionOf(*program.blasErrorHandler).intercept = [&](Invocation &call) {
    trace.push_back(machine.memory().Load(call[1], 4));
    machine.memory().Store(machine.globals().AddressOf(*program.variables[0]), 4, {trace.size()});
  };
  machine.FunctionOf(*program.peek).intercept = [&](Invocation &call) {
    call.results = {machine.memory().Load(call[0], 4)};
  };
  machine.FunctionOf(*program.squareRoot).intercept = [&](Invocation &call) {
    const auto number = std::bit_cast<double>(call.Number(0));
    // In place of `errno`.
    if (number < 0)
      trace.emplace_back();
    call.results = {{std::bit_cast<uint64_t>(std::sqrt(number))}};
  };
}

class Subject {
public:
  explicit Subject(uint64_t seed) : program_(module_, seed) {}

  Region &body() const { return program_.function->definition->body(); }

  Trace Run(const Inputs &inputs, uint8_t arbitraryByte) const {
    Process process(module_, OptionsForChecks(arbitraryByte));
    Machine &machine = process.machine();
    Memory &memory = machine.memory();
    std::vector<Cell> trace;
    BindCallees(machine, program_, trace);
    const Cell block = memory.Allocate(2 * ObjectSize, 1, nullptr);
    for (uint64_t i = 0; i < 2 * ObjectSize; ++i)
      memory.Store(block.Plus(i), 1, {i * 37 % 256});

    try {
      trace.push_back(
          machine.Call(machine.FunctionOf(*program_.function),
                       {{inputs.x}, {inputs.y}, block, block.Plus(inputs.distance)})[0]);
    } catch (const Stop &stop) {
      if (stop.reason() != Stop::Reason::Exited)
        return std::nullopt;
    }
    for (const Cell &object :
         {block, block.Plus(ObjectSize), machine.globals().AddressOf(*program_.variables[0]),
          machine.globals().AddressOf(*program_.variables[1])}) {
      for (uint64_t i = 0; i < ObjectSize; ++i)
        trace.push_back(memory.Load(object.Plus(i), 1));
    }
    return trace;
  }

  void Normalize(const rvsdg::RuleSet &rules, size_t limit) {
    log_.SetLimit(limit);
    program_.Normalize(rules, log_);
  }

  const rvsdg::ChangeLog &log() const { return log_; }

private:
  Module module_;
  RandomProgram program_;
  rvsdg::ChangeLog log_;
};

class Check {
public:
  Check(const rvsdg::RuleSet &rules, uint64_t seed) : rules_(rules), seed_(seed) {}

  std::vector<RuleReport> Run() {
    Subject subject(seed_);
    FindDefinedRuns(subject);
    if (runs_.empty())
      return {};
    if (!FaultAfter(subject, SIZE_MAX).empty())
      return {Blame(subject.log().NumChanges())};
    std::vector<RuleReport> reports;
    for (const auto &[name, counter] : subject.log().counters()) {
      if (counter.count() > 0)
        reports.push_back({name, RuleReport::Method::Programs, 1});
    }
    return reports;
  }

private:
  /// A run that shows fresh memory may show anything, so it is left out.
  void FindDefinedRuns(const Subject &subject) {
    Dice dice(seed_);
    for (size_t i = 0; i < NumInputs; ++i) {
      const auto number = [&] { return dice.Among({0U, 1U, 2U, 5U, 8U, 77U, ~0U, 1U << 31U}); };
      const Inputs inputs{number(), number(), dice.Among<uint64_t>({0, 8, ObjectSize})};
      Trace trace = subject.Run(inputs, 0);
      const auto agrees = [&](uint8_t byte) { return subject.Run(inputs, byte) == trace; };
      if (trace && std::ranges::all_of(std::array<uint8_t, 2>{0xff, 0x5a}, agrees))
        runs_.emplace_back(inputs, std::move(trace));
    }
  }

  /// What is wrong after at most that many changes; empty if nothing is.
  std::string FaultAfter(Subject &subject, size_t limit) const {
    try {
      subject.Normalize(rules_, limit);
    } catch (const rvsdg::Error &error) {
      return error.what();
    }
    std::mt19937_64 random(seed_);
    for (size_t schedule = 0; schedule < NumSchedules; ++schedule) {
      for (const auto &[inputs, before] : runs_) {
        if (const Trace after = subject.Run(inputs, 0); !Refines(before, after))
          return fmt::format("With the numbers {} and {}, and the pointers {} bytes apart, {}{}.",
                             inputs.x, inputs.y, inputs.distance,
                             after ? "it does something else" : "its behaviour is undefined",
                             schedule > 0 ? " in this schedule" : "");
      }
      ShuffleSchedule(subject.body(), random);
    }
    return {};
  }

  /// Finds a change before which all is well, and after which it is not.
  RuleReport Blame(size_t numChanges) const {
    const auto counts = std::views::iota(size_t{0}, numChanges);
    const size_t numFine = std::ranges::partition_point(counts,
                                                        [&](size_t count) {
                                                          Subject subject(seed_);
                                                          return FaultAfter(subject, count).empty();
                                                        }) -
                           counts.begin();
    Subject after(seed_);
    const std::string fault = FaultAfter(after, numFine < numChanges ? numFine : SIZE_MAX);
    if (numFine == 0)
      throw rvsdg::Error(fmt::format("a random program depends on its schedule:\n{}{}",
                                     ToText(*after.body().owner()), fault));
    Subject before(seed_);
    FaultAfter(before, numFine - 1);
    return {after.log().latest()->name(), RuleReport::Method::Programs, 1,
            fmt::format("{}becomes\n{}{}", ToText(*before.body().owner()),
                        ToText(*after.body().owner()), fault)};
  }

  const rvsdg::RuleSet &rules_;
  uint64_t seed_;
  std::vector<std::pair<Inputs, Trace>> runs_;
};

} // namespace

std::vector<RuleReport> CheckOnProgram(const rvsdg::RuleSet &rules, uint64_t seed) {
  return Check(rules, seed).Run();
}

} // namespace jlm::transforms::check
