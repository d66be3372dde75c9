#include "rvsdg/TextDump.hpp"
#include "tools/python/bindings/Dumps.hpp"
#include "tools/python/bindings/Parts.hpp"
#include "tools/python/bindings/Walk.hpp"

#include <fmt/core.h>
#include <llvm/Demangle/Demangle.h>

namespace jlm::python {
namespace {

using namespace jlm::llvm;

std::string Describe(const Symbol &symbol) {
  constexpr std::array Kinds{"function", "variable", "alias"};
  return fmt::format("<{} @{}: {}>", Kinds.at(static_cast<size_t>(symbol.kind)),
                     rvsdg::QuoteName(symbol.name), symbol.valueType->debug_string());
}

Record<"Row"> RowOf(const Symbol &function, const Node &node) {
  size_t numLoops = 0;
  for (const Node *owner = node.region().owner(); owner; owner = owner->region().owner())
    numLoops += Is<rvsdg::ThetaNode>(owner) ? 1 : 0;
  size_t numUsers = 0;
  for (const Output &output : node.outputs())
    numUsers += std::distance(output.users().begin(), output.users().end());
  const Node &owner = *node.region().owner();
  return Record<"Row">::Of(Text(function.name), node.id(), Text(NameOfOperation(node)),
                           Text(node.noutputs() > 0 ? node.output(0).type().debug_string() : ""),
                           Is<rvsdg::LambdaNode>(&owner) ? std::nullopt : std::optional(owner.id()),
                           NestingDepth(node.region()), numLoops, node.ninputs(), numUsers,
                           PlaceOf(node), Text(ToLine(node)));
}

Text DumpOf(const FunctionObject &function, const std::string &format,
            const std::vector<std::string> &facts) {
  return Dump(*function.session(), &function.Body().function(), format, facts);
}

} // namespace

SymbolObject ObjectFor(const std::shared_ptr<driver::Session> &session, Symbol &symbol) {
  return {{session, symbol},
          symbol.kind == Symbol::Kind::Function ? FunctionObject::pythonClass
                                                : SymbolObject::pythonClass};
}

void BindSymbols(py::module_ &module) {
  Class<SymbolObject>(module, "A function, a global variable or an alias.")
      .Hashable([](const SymbolObject &self) { return self.hash(); })
      .Method("__repr__",
              [](const SymbolObject &self) {
                return DescribeOrSayWhyNot([&] { return Describe(self.Get()); });
              })
      .Property(
          "name", [](const SymbolObject &self) -> Text { return self.Get().name; },
          "As the linker sees it.")
      .Property(
          "demangled",
          [](const SymbolObject &self) -> Text { return ::llvm::demangle(self.Get().name); },
          "Its name as C++ writes it.")
      .Property(
          "type", [](const SymbolObject &self) { return ObjectFor(*self.Get().valueType); },
          "A function's signature, or what a variable holds.")
      .Property(
          "is_defined", [](const SymbolObject &self) { return self.Get().definition != nullptr; },
          "Whether the graph has its body or its initial value.")
      .Property(
          "is_local", [](const SymbolObject &self) { return self.Get().isLocal; },
          "Whether no other module can name it.")
      .Property(
          "is_constant", [](const SymbolObject &self) { return self.Get().isConstant; },
          "Whether it is a variable that is never written.")
      .Property(
          "program", [](const SymbolObject &self) -> ProgramObject { return self.session(); },
          "The program that it is in.");

  Class<FunctionObject>(
      module, "A function. It prints as its graph's text, and a notebook shows it in the viewer.",
      SymbolObject::pythonClass)
      .Property(
          "type",
          [](const FunctionObject &self) -> FunctionTypeObject { return self.Get().valueType; },
          "Its signature.")
      .Property(
          "body", [](const FunctionObject &self) -> RegionObject { return self.Body(); },
          "Its region. A declaration has none.")
      .Property(
          "parameters",
          [](const FunctionObject &self) {
            const Stable<Region> body = self.Body();
            auto arguments = AllBeside(body, body.Get().arguments());
            arguments.resize(EntryIOState(*self.Get().lambda()).index());
            return arguments;
          },
          "The arguments of its body, without the states.")
      .Method(
          "walk",
          [](const FunctionObject &self) {
            const Stable<Region> body = self.Body();
            return AllBeside(body, NodesInAndBelow(body.Get()));
          },
          "All its nodes, in the order of the text.")
      .Method(
          "rows",
          [](const FunctionObject &self) {
            const Stable<Region> body = self.Body();
            std::vector<Record<"Row">> rows;
            for (const Node *node : NodesInAndBelow(body.Get()))
              rows.push_back(RowOf(body.function(), *node));
            return rows;
          },
          "A row for each node, as `pandas.DataFrame` takes them.")
      .Method("dump", DumpOf, "format"_a = "rvsdg", "annotate"_a = py::tuple(),
              "Like `Program.dump`, for this function alone.")
      .Method("__str__",
              [](const FunctionObject &self) {
                return self.Get().lambda() ? Text(ToText(*self.Body().function().lambda()))
                                           : Text(Describe(self.Get()));
              })
      .Method(
          "_repr_html_",
          [](const FunctionObject &self) {
            return self.Get().lambda() ? std::optional(AsFrame(DumpOf(self, "html", {})))
                                       : std::nullopt;
          },
          "What a notebook shows.");
}

} // namespace jlm::python
