// Reading, compiling and writing programs.

#include "tools/driver/Files.hpp"
#include "tools/driver/Selection.hpp"
#include "tools/driver/processes/Clang.hpp"
#include "tools/driver/session/Draft.hpp"
#include "tools/python/bindings/Definitions.hpp"
#include "tools/python/bindings/Dumps.hpp"
#include "tools/python/bindings/Gil.hpp"
#include "tools/python/bindings/Parts.hpp"

#include <fmt/core.h>

namespace jlm::python {
namespace {

using driver::Program;
using driver::ProgramOptions;
using llvm::Symbol;

void Warn(const std::string &message) {
  py::module_::import("warnings").attr("warn")(Text(message));
}

/// `read` runs without the lock.
ProgramObject Open(bool promotesLocals,
                   ::llvm::function_ref<Program(const ProgramOptions &)> read) {
  const auto registry = Definitions().registry();
  std::optional<Program> program;
  WithoutGil([&](const auto &) {
    program = read({.run = {.registry = registry.get()}, .promotesLocals = promotesLocals});
  });
  const auto skipped = program->SkippedFunctions();
  ProgramObject opened(std::make_shared<Workspace>(std::move(*program), registry));
  for (const auto &[name, reason] : skipped)
    Warn(fmt::format("function {} stays outside the graph: {}", name, reason));
  return opened;
}

ProgramObject Parse(const std::string &contents, bool promotesLocals) {
  return Open(promotesLocals,
              [&](const auto &options) { return Program::Parse(contents, options); });
}

ProgramObject Compile(const driver::SourceCode &source, const std::vector<Text> &flags,
                      bool promotesLocals) {
  driver::Compilation compiled;
  WithoutGil(
      [&](const auto &check) { compiled = CompileWithClang(source, Strings(flags), check); });
  if (!compiled.warnings.empty())
    Warn(compiled.warnings);
  return Parse(compiled.bitcode, promotesLocals);
}

/// The text loses nothing.
std::string TextOf(const ProgramObject &program) {
  program->WholeModule();
  return Dump(*program, nullptr, "rvsdg");
}

/// A lowering uses up its graph, so it gets a copy. `use` runs without the lock.
void WithCopyOf(const ProgramObject &program, ::llvm::function_ref<void(Program &)> use) {
  const std::string text = TextOf(program);
  const auto registry = Definitions().registry();
  WithoutGil([&](const auto &) {
    Program copy = Program::Parse(text, {.run = {.registry = registry.get()}});
    use(copy);
  });
}

std::string Lowered(const ProgramObject &program, bool asBitcode) {
  std::string result;
  WithCopyOf(program, [&](Program &copy) { result = driver::Serialized(copy.Lower(), asBitcode); });
  return result;
}

template <class Object>
std::vector<Object> SymbolsOf(const ProgramObject &program, bool (*isWanted)(const Symbol &)) {
  std::vector<Object> symbols;
  for (Symbol &symbol : program->module().symbols()) {
    if (!symbol.isRemoved && isWanted(symbol)) {
      const SymbolObject object = ObjectFor(program, symbol);
      symbols.emplace_back(object.held(), object.exactClass);
    }
  }
  return symbols;
}

std::vector<FunctionObject> FunctionsOf(const ProgramObject &program) {
  return SymbolsOf<FunctionObject>(program,
                                   [](const Symbol &symbol) { return symbol.lambda() != nullptr; });
}

/// Gives the function, or else says why there is none.
std::variant<Symbol *, std::string> FindFunction(llvm::Module &module, const std::string &name) {
  if (Symbol *exact = module.FindSymbol(name); exact && exact->kind == Symbol::Kind::Function)
    return exact;
  try {
    const driver::Selection selection(module, std::array{name});
    if (selection.chosen().size() == 1)
      return &module.symbols()[selection.chosen()[0]->index];
    std::string message = fmt::format("'{}' matches several functions:", name);
    for (const Symbol *function : selection.chosen())
      message += " " + function->name;
    return message;
  } catch (const driver::UserError &error) {
    return error.what();
  }
}

FunctionObject FunctionNamed(const ProgramObject &program, const Text &name) {
  const auto found = FindFunction(program->module(), name);
  if (Symbol *const *function = std::get_if<Symbol *>(&found))
    return StableSymbol(program, **function);
  PyErr_SetObject(PyExc_KeyError, ToPython(std::get<std::string>(found)).ptr());
  throw py::error_already_set();
}

void BindReaders(py::module_ &module) {
  module.def(
      "read",
      [](const Path &path, bool promotesLocals) {
        return Open(promotesLocals,
                    [&](const auto &options) { return Program::Read(path, options); });
      },
      "path"_a, py::kw_only(), "promote_locals"_a = true,
      "Reads a file of LLVM IR, as text or bitcode, or of the graph's text.");
  module.def(
      "parse",
      [](const std::variant<Text, py::bytes> &contents, bool promotesLocals) {
        return Parse(std::visit([](const auto &each) { return std::string(each); }, contents),
                     promotesLocals);
      },
      "contents"_a, py::kw_only(), "promote_locals"_a = true,
      "Like `read`, for the contents of such a file.");
  module.def(
      "compile",
      [](const Path &path, const std::vector<Text> &flags, bool promotesLocals) {
        if (path.empty() || path.find('\n') != std::string::npos)
          throw driver::UserError("expected the path of a file; for code, call compile_source");
        return Compile({.path = path}, flags, promotesLocals);
      },
      "path"_a, "flags"_a = py::tuple(), py::kw_only(), "promote_locals"_a = true,
      "Compiles a file of C or C++ with clang, which runs no pass. The flags are clang's.");
  module.def(
      "compile_source",
      [](const Text &source, const std::vector<Text> &flags, const Text &language,
         bool promotesLocals) {
        return Compile({.text = source, .language = language}, flags, promotesLocals);
      },
      "source"_a, "flags"_a = py::tuple(), py::kw_only(), "language"_a = "c",
      "promote_locals"_a = true,
      "Like `compile`, for code in a string. The language is 'c' or 'c++'.");
}

} // namespace

void BindPrograms(py::module_ &module) {
  Class<ProgramObject>(module, "A module as a graph. `Program()` is an empty one for this machine.")
      .Constructor([] { return Open(true, [](const auto &options) { return Program(options); }); })
      .Hashable([](const ProgramObject &self) { return std::hash<const void *>()(self.get()); })
      .Method("__repr__",
              [](const ProgramObject &self) {
                return DescribeOrSayWhyNot([&] {
                  return fmt::format("<program of {} functions>", FunctionsOf(self).size());
                });
              })
      .Method("__str__", [](const ProgramObject &self) { return Dump(*self, nullptr, "rvsdg"); })
      .Method(
          "__iter__", [](const ProgramObject &self)->Hinted<"Iterator[jlm.Function]"> {
            return {py::iter(py::cast(FunctionsOf(self)))};
          })
      .Method(
          "__getitem__", FunctionNamed, "name"_a,
          "The function with that name, which may be demangled, with or without its parameters.")
      .Method(
          "__contains__",
          [](const ProgramObject &self, const Text &name) {
            return std::holds_alternative<Symbol *>(FindFunction(self->module(), name));
          },
          "name"_a)
      .Property("functions", FunctionsOf, "Those that have bodies, in the module's order.")
      .Property(
          "symbols",
          [](const ProgramObject &self) {
            return SymbolsOf<SymbolObject>(self, [](const Symbol &) { return true; });
          },
          "All functions, variables and aliases, defined or not.")
      .Method(
          "declare",
          [](const ProgramObject &self, const Text &name, const FunctionTypeObject &type)
              -> FunctionObject { return StableSymbol(self, driver::Declare(*self, name, type)); },
          "name"_a, "type"_a,
          "The function of that name, which is declared if the program lacks it.")
      .Method(
          "dump",
          [](const ProgramObject &self, const std::string &format,
             const std::vector<std::string> &facts) { return Dump(*self, nullptr, format, facts); },
          "format"_a = "rvsdg", "annotate"_a = py::tuple(),
          "The graph as 'rvsdg', 'tree', 'dot', 'json' or 'html'. `annotate` adds the facts of\n"
          "'values', 'loops', 'memory' or 'frequencies'.")
      .Method(
          "copy", [](const ProgramObject &self) { return Parse(TextOf(self), true); },
          "A program that shares nothing with this one.")
      .Method(
          "lower",
          [](const ProgramObject &self) -> Text { return Lowered(self, /*asBitcode=*/false); },
          "The program as the text of LLVM IR. The graph stays as it is.")
      .Method(
          "bitcode",
          [](const ProgramObject &self) { return py::bytes(Lowered(self, /*asBitcode=*/true)); },
          "Like `lower`, as bitcode.")
      .Method(
          "write",
          [](const ProgramObject &self, const Path &path) {
            WithCopyOf(self, [&](Program &copy) { copy.Write(path); });
          },
          "path"_a,
          "Writes bitcode; or text, if the name ends in '.ll' or '.rvsdg'.\n"
          "If that fails, the file is left as it was.")
      .Method(
          "close", [](const ProgramObject &self) { self->Close(); },
          "Frees the graph now. All that came from it is then stale.")
      .Property(
          "is_closed", [](const ProgramObject &self) { return self->IsClosed(); },
          "Whether it was closed.")
      .Method("__enter__", [](const ProgramObject &self) { return self; })
      .Method("__exit__", [](const ProgramObject &self, const py::args &) { self->Close(); });
  BindReaders(module);
}

} // namespace jlm::python
