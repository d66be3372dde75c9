// Running passes, and defining them.

#include "tools/driver/LoadPlugin.hpp"
#include "tools/driver/session/Report.hpp"
#include "tools/python/bindings/Definitions.hpp"
#include "tools/python/bindings/Gil.hpp"
#include "tools/python/bindings/Parts.hpp"

#include <dlfcn.h>
#include <llvm/Support/SaveAndRestore.h>
#include <llvm/Support/Threading.h>

namespace jlm::python {
namespace {

using driver::Session;
using transforms::OptionSetting;
using transforms::Pass;
using transforms::PassContext;

struct Context {
  PassContext &Get() const { return session->ContextOf(turn); }

  std::shared_ptr<Session> session;
  uint64_t turn = 0;
};

using ContextObject = Instance<"PassContext", Context>;
using Step = std::variant<Text, DefinitionObject>;
using Steps = std::variant<Text, DefinitionObject, std::vector<Step>>;
using OptionValue = std::variant<bool, uint32_t, double, Text>;

/// The program on which this thread runs passes. A pass of Python's runs on no other thread.
thread_local const std::shared_ptr<Session> *running = nullptr;

std::vector<std::string> NamesOf(const Steps &steps) {
  const auto nameOf = [](const auto &step) -> std::string {
    const auto *definition = std::get_if<DefinitionObject>(&step);
    return definition ? definition->name : std::get<Text>(step);
  };
  const auto *several = std::get_if<std::vector<Step>>(&steps);
  if (!several)
    return {nameOf(steps)};
  std::vector<std::string> names;
  std::ranges::transform(*several, std::back_inserter(names), nameOf);
  return names;
}

template <class Value>
Dictionary<std::string, Value> AsDictionary(std::vector<std::pair<std::string, Value>> entries) {
  return {std::move(entries)};
}

Record<"Report"> RecordOf(driver::RunReport report) {
  constexpr std::array Kinds{"passed", "missed", "analysis"};
  std::vector<Record<"Remark">> remarks;
  remarks.reserve(report.remarks.size());
  for (const auto &[pass, function, place, kind, text] : report.remarks)
    remarks.push_back(Record<"Remark">::Of(
        pass, Kinds.at(static_cast<size_t>(kind)), Text(function),
        place.empty() ? std::nullopt : std::optional<Text>(place), Text(text)));
  return Record<"Report">::Of(
      report.numChanges, report.seconds, AsDictionary(std::move(report.changes)),
      AsDictionary(std::move(report.times)), std::move(remarks), Text(std::move(report.dumps)),
      std::optional<std::pair<Text, Text>>(report.lastChange));
}

Record<"Report"> Run(const ProgramObject &program, driver::RunRequest request) {
  const auto registry = Definitions().registry();
  request.options.registry = registry.get();
  llvm::Module &module = program->WholeModule();
  driver::RunReport report;
  try {
    const Session::Exclusive exclusive(*program);
    const ::llvm::SaveAndRestore outer(running, &program.held());
    WithoutGil([&](const driver::CancelCheck &check) {
      request.options.checkCancelled = check;
      report = RunAndReport(module, request);
    });
  } catch (const std::exception &) {
    program->Recover();
    throw;
  }
  return RecordOf(std::move(report));
}

void RunPass(const py::object &function, PassContext &context) {
  const py::gil_scoped_acquire lock;
  const bool isOurs = running && (*running)->IsFor(context.module);
  const std::shared_ptr<Session> session =
      isOurs ? *running : std::make_shared<Workspace>(context.module);
  try {
    Session::Turn turn(*session, context);
    py::dict options;
    for (const OptionSetting &option : context.options)
      options[py::str(option.name)] = option.value;
    const py::object subject = context.function
                                   ? py::cast(FunctionObject({session, *context.function}))
                                   : py::cast(ProgramObject(session));
    function(subject, ContextObject({session, turn.number()}), options);
    turn.Finish();
  } catch (const py::error_already_set &error) {
    if (isOurs)
      throw Raised{std::current_exception()};
    throw driver::UserError("in the pass " + context.changes.name() + ": " +
                            DescribeFailure(error));
  } catch (const Error &error) {
    if (isOurs)
      throw;
    throw driver::UserError("in the pass " + context.changes.name() + ": " + error.what());
  }
}

OptionSetting SettingOf(const std::string &name, const OptionValue &value) {
  return std::visit(
      [&]<class T>(const T &initial) -> OptionSetting {
        using Type = std::conditional_t<std::is_same_v<T, Text>, std::string_view, T>;
        return transforms::Option<Type>{name, initial, ""};
      },
      value);
}

DefinitionObject DefinePass(const Text &name, const Text &summary, bool isOnModule,
                            const py::function &function,
                            const std::vector<std::pair<Text, OptionValue>> &options,
                            const std::optional<Text> &after, const std::optional<Text> &before) {
  Pass pass{
      .name = {},
      .summary = {},
      .scope = isOnModule ? Pass::Scope::Module : Pass::Scope::Function,
      .run = [shared = Shared(function)](PassContext &context) { RunPass(*shared, context); }};
  for (const auto &[option, value] : options)
    pass.options.push_back(SettingOf(option, value));
  const auto extend = [=](transforms::Registry &registry) {
    Pass named = pass;
    named.name = name;
    named.summary = summary;
    registry.AddPass(std::move(named));
    if (after)
      registry.RunAfter(*after, name);
    if (before)
      registry.RunBefore(*before, name);
  };
  return Definition{name, summary, Definitions().Define(name, extend)};
}

DefinitionObject LoadPlugin(const Path &path) {
  if (path.ends_with(".py"))
    throw driver::UserError(path + ": this is Python; import it, or run it with runpy");
  // A plugin takes jlm's code from this library, whose symbols Python has kept private.
  Dl_info library{};
  dladdr(reinterpret_cast<void *>(&driver::LoadPlugin), &library);
  dlopen(library.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
  return Definition{std::string(path), std::string("a plugin"),
                    Definitions().Define(path, std::bind_front(driver::LoadPlugin, path))};
}

void BindContext(py::module_ &module) {
  const auto remark = [](transforms::Remark::Kind kind) {
    return [kind](const ContextObject &self, const NodeObject &node, const Text &text) {
      const PassContext &context = self.Get();
      if (node.session() != self.session)
        throw Error("expected a node of the program that the pass runs on");
      if (const rvsdg::Node &subject = node.Get(); context.onRemark)
        context.Say(kind, subject, text);
    };
  };
  Class<ContextObject>(module,
                       "What a running pass works with. It is stale once the pass has returned.")
      .Method(
          "try_change", [](const ContextObject &self) { return self.Get().changes.TryChange(); },
          "Counts one change, or says that the pass may make no more. Ask before each one.")
      .Method("remark", remark(transforms::Remark::Kind::Passed), "node"_a, "text"_a,
              "Says what is done to a node.")
      .Method("remark_missed", remark(transforms::Remark::Kind::Missed), "node"_a, "text"_a,
              "Says why something is not done.");
}

void BindRun() {
  const auto run = [](const ProgramObject &self, const Steps &passes, const Steps &disable,
                      std::optional<size_t> bisectLimit, bool remarks, const Steps &printBefore,
                      const Steps &printAfter, bool printChanged, bool traceRules, bool verifyEach,
                      std::optional<uint64_t> shuffle, std::optional<unsigned> threads) {
    return Run(
        self,
        {NamesOf(passes),
         NamesOf(disable),
         bisectLimit,
         remarks,
         NamesOf(printBefore),
         NamesOf(printAfter),
         printChanged,
         traceRules,
         {.verifyEach = verifyEach,
          .shuffleSeed = shuffle,
          .numThreads = ::llvm::hardware_concurrency(threads.value_or(0)).compute_thread_count()}});
  };
  Class<ProgramObject>().Method(
      "run", run, "passes"_a, py::kw_only(), "disable"_a = py::tuple(),
      "bisect_limit"_a = py::none(), "remarks"_a = false, "print_before"_a = py::tuple(),
      "print_after"_a = py::tuple(), "print_changed"_a = false, "trace_rules"_a = false,
      "verify_each"_a = false, "shuffle"_a = py::none(), "threads"_a = py::none(),
      "Runs a level such as 'O2', passes such as 'inline<threshold=100>,simplify', or a list of\n"
      "those. The keywords are the flags of jlm-opt. It uses all cores unless `threads` says\n"
      "otherwise, and the result is the same for any number.");
}

} // namespace

driver::Extensions &Definitions() {
  // It holds Python objects, so it must not be destroyed after the interpreter.
  static auto *definitions = new driver::Extensions();
  return *definitions;
}

std::string DescribeFailure(const py::error_already_set &error) {
  return Instantiate("_plugin.describe",
                     py::make_tuple(error.value(), error.trace() ? error.trace() : py::none()))
      .cast<Text>();
}

void BindPasses(py::module_ &module) {
  Class<DefinitionObject>(
      module, "A pass, a rule or a plugin that was added to jlm. Every later run knows it.")
      .Method("__repr__",
              [](const DefinitionObject &self) -> Text {
                return "<" + self.name + ": " + self.summary + ">";
              })
      .Property(
          "name", [](const DefinitionObject &self) { return self.name; },
          "What pipelines and statistics call it.")
      .Property(
          "summary", [](const DefinitionObject &self) { return self.summary; },
          "One line about it.")
      .Method(
          "remove", [](const DefinitionObject &self) { Definitions().Remove(self.number); },
          "Takes it out of later runs.")
      .Method("__enter__", [](const DefinitionObject &self) { return self; })
      .Method("__exit__", [](const DefinitionObject &self, const py::args &) {
        Definitions().Remove(self.number);
      });
  BindContext(module);
  BindRun();
  module.def("_define_pass", DefinePass, "name"_a, "summary"_a, "is_on_module"_a, "function"_a,
             "options"_a, "after"_a, "before"_a, "What the decorators call.");
  module.def("load_plugin", LoadPlugin, "path"_a, "Adds the passes and rules of a plugin in C++.");
  module.def(
      "pipeline",
      [](const Steps &passes) {
        const std::vector<std::string> steps =
            driver::StepsOf(NamesOf(passes), *Definitions().registry());
        return std::vector<Text>(steps.begin(), steps.end());
      },
      "passes"_a, "The single passes that `Program.run` would run for this.");
  module.def(
      "list_passes",
      [] {
        Dictionary<Text, Text> passes;
        for (const Pass *pass : Definitions().registry()->passes())
          passes.emplace_back(pass->name, pass->summary);
        return passes;
      },
      "The name and the summary of each pass, yours included.");
  module.def(
      "list_rules",
      [] {
        Dictionary<Text, Text> rules;
        ::llvm::append_range(rules, Definitions().registry()->RuleSummaries());
        return rules;
      },
      "The name and the summary of each rule, yours included.");
}

} // namespace jlm::python
