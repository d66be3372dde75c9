#pragma once

// The classes that several parts of the module take and give.

#include "tools/driver/session/Stable.hpp"
#include "tools/python/bindings/Class.hpp"

#include <llvm/ADT/DenseMap.h>

namespace jlm::python {

using driver::Stable;
using driver::StableSymbol;
using rvsdg::As;
using rvsdg::Error;
using rvsdg::Is;

/// Every session of the module is one of these.
struct Workspace : driver::Session {
  using Session::Session;

  /// A graph interns its operations, so each needs only one Python object.
  ::llvm::DenseMap<const rvsdg::Operation *, py::object> operations;
};

using ProgramObject = Instance<"Program", std::shared_ptr<driver::Session>>;
using SymbolObject = Instance<"Symbol", StableSymbol>;
using FunctionObject = Instance<"Function", StableSymbol>;
using RegionObject = Instance<"Region", Stable<rvsdg::Region>>;
using InputObject = Instance<"Input", Stable<rvsdg::Input>>;
using OutputObject = Instance<"Output", Stable<rvsdg::Output>>;
using NodeObject = Instance<"Node", Stable<rvsdg::Node>>;
using GammaObject = Instance<"Gamma", Stable<rvsdg::Node>>;
using ThetaObject = Instance<"Theta", Stable<rvsdg::Node>>;
using CallObject = Instance<"Call", Stable<rvsdg::Node>>;
using LoadObject = Instance<"Load", Stable<rvsdg::Node>>;
using StoreObject = Instance<"Store", Stable<rvsdg::Node>>;
using TypeObject = Instance<"Type", rvsdg::TypePtr>;
using FunctionTypeObject = Instance<"FunctionType", rvsdg::TypePtr>;

/// Each gives an instance of the subclass that fits.
PyTypeObject *ClassOf(const rvsdg::Node &node);
TypeObject ObjectFor(const rvsdg::Type &type);
SymbolObject ObjectFor(const std::shared_ptr<driver::Session> &session, llvm::Symbol &symbol);

/// Throws unless it is the type of a value that a builder can make.
const rvsdg::TypePtr &ValueType(const rvsdg::TypePtr &type);

/// Another part of the function that `known` is in.
template <class Known, class Part>
auto Beside(const Stable<Known> &known, Part &part) {
  if constexpr (std::derived_from<Part, rvsdg::Node>)
    return NodeObject(known.template To<rvsdg::Node>(part), ClassOf(part));
  else if constexpr (std::derived_from<Part, rvsdg::Output>)
    return OutputObject(known.template To<rvsdg::Output>(part));
  else if constexpr (std::derived_from<Part, rvsdg::Input>)
    return InputObject(known.template To<rvsdg::Input>(part));
  else
    return RegionObject(known.To(part));
}

/// The same, or `None`.
template <class Known, class Part>
auto BesideOrNone(const Stable<Known> &known, Part *part) {
  return part ? std::optional(Beside(known, *part)) : std::nullopt;
}

/// The same for a range of parts, or of pointers to them.
template <class Known, class Range>
auto AllBeside(const Stable<Known> &known, Range &&parts) {
  const auto convert = [&](auto &part) {
    if constexpr (std::is_pointer_v<std::remove_cvref_t<decltype(part)>>)
      return Beside(known, *part);
    else
      return Beside(known, part);
  };
  std::vector<decltype(convert(*parts.begin()))> objects;
  if constexpr (requires { parts.size(); })
    objects.reserve(parts.size());
  for (auto &part : parts)
    objects.push_back(convert(part));
  return objects;
}

/// The node of an instance whose class says that it is a `T`.
template <class T>
T &NodeAs(const Stable<rvsdg::Node> &node) {
  return static_cast<T &>(node.Get());
}

/// For `__repr__`, which is also called on what is gone, as by a debugger.
Text DescribeOrSayWhyNot(const std::function<std::string()> &describe);

/// What the node does, as one of the classes in `jlm.ops`.
Hinted<"jlm.ops.Operation"> OperationOf(const NodeObject &node);
/// The `name` of that.
std::string NameOfOperation(const rvsdg::Node &node);

} // namespace jlm::python
