#include "rvsdg/TextDump.hpp"
#include "tools/driver/session/Edits.hpp"
#include "tools/python/bindings/Objects.hpp"
#include "tools/python/bindings/Parts.hpp"

#include <fmt/core.h>

namespace jlm::python {
namespace {

using rvsdg::Input;
using rvsdg::Output;

template <class Port>
Class<Port> PortClass(py::module_ &module, const char *doc) {
  return Class<Port>(module, doc)
      .Hashable([](const Port &self) { return self.hash(); })
      .Property(
          "node", [](const Port &self) { return BesideOrNone(self, self.Get().node()); },
          "The node that it belongs to. None on the border of a region.")
      .Property(
          "region", [](const Port &self) { return Beside(self, self.Get().region()); },
          "The region that its edges are in.")
      .Property(
          "index", [](const Port &self) { return self.Get().index(); },
          "Its position among its kind, on its node or border.");
}

std::string Describe(const Input &input) {
  return input.node() ? fmt::format("input {} of {}", input.index(), ToLine(*input.node()))
                      : fmt::format("result {} = {}", input.index(), Reference(input.origin()));
}

std::optional<std::variant<::llvm::APSInt, double>> ConstantOf(Output &value) {
  if (const ::llvm::APInt *integer = llvm::IntegerValueOf(value))
    return AsPythonNumber(*integer);
  if (const auto number = llvm::FloatValueOf(value))
    return AsPythonNumber(*number);
  return std::nullopt;
}

/// With another address, the old accesses and calls may touch other memory than was found of them.
void DoubtEffects(const OutputObject &value) {
  if (Is<llvm::PointerType>(value.Get().type()))
    value.function().numCoveredNodes = 0;
}

} // namespace

void BindPorts(py::module_ &module) {
  PortClass<InputObject>(module, "The end of an edge: a node's operand, or a region's result.")
      .Method("__repr__",
              [](const InputObject &self) {
                return DescribeOrSayWhyNot([&] { return Describe(self.Get()); });
              })
      .Property(
          "type", [](const InputObject &self) { return ObjectFor(self.Get().type()); },
          "What its edge carries.")
      .Property(
          "origin", [](const InputObject &self) { return Beside(self, self.Get().origin()); },
          [](const InputObject &self, const OutputObject &value) {
            driver::Redirect(self.GetToChange(), value.GetBeside(self));
            DoubtEffects(value);
          },
          "Where its edge starts. It may be set to a value of its region, or of one around that.")
      .Property(
          "argument",
          [](const InputObject &self) {
            Input &input = self.Get();
            const bool isEntry = Is<rvsdg::StructuralNode>(input.node());
            return BesideOrNone(self,
                                isEntry ? static_cast<rvsdg::Entry &>(input).argument() : nullptr);
          },
          "For an input of a gamma or a theta, the argument that it feeds. Otherwise None.");

  PortClass<OutputObject>(module, "A value or a state: a node's result, or a region's argument.")
      .Method("__repr__",
              [](const OutputObject &self) {
                return DescribeOrSayWhyNot([&] {
                  const Output &value = self.GetInDraft();
                  return Reference(value) + ": " + value.type().debug_string();
                });
              })
      .Property(
          "type", [](const OutputObject &self) { return ObjectFor(self.GetInDraft().type()); },
          "What its edges carry.")
      .Property(
          "name", [](const OutputObject &self) -> Text { return self.Get().name(); },
          "Its name in the source, or ''.")
      .Property(
          "users", [](const OutputObject &self) { return AllBeside(self, self.Get().users()); },
          "The inputs of its region that take it.")
      .Property(
          "entry",
          [](const OutputObject &self) {
            const rvsdg::Argument *argument = AsArgument(self.Get());
            return BesideOrNone(self, argument ? argument->entry() : nullptr);
          },
          "For an argument of an arm or a loop, the input that feeds it. Otherwise None.")
      .Property(
          "source", [](const OutputObject &self) { return Beside(self, TraceOrigin(self.Get())); },
          "Where it comes from, through all ports that only route it.")
      .Property(
          "constant", [](const OutputObject &self) { return ConstantOf(self.Get()); },
          "The number that it is, through all routing, or None. An integer is read with a sign.")
      .Method(
          "replace_with",
          [](const OutputObject &self, const OutputObject &value) {
            driver::ReplaceValue(self.GetToChange(), value.GetBeside(self));
            DoubtEffects(value);
          },
          "value"_a, "Hands all its users to a value of its region, or of one around that.");
}

} // namespace jlm::python
