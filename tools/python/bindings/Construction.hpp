#pragma once

// What the two builders of whole functions share.

#include "jlm/llvm/builder/ControlFlowGraph.hpp"
#include "jlm/llvm/builder/FunctionBuilder.hpp"
#include "tools/driver/session/Draft.hpp"
#include "tools/python/bindings/Objects.hpp"

namespace jlm::python {

/// A draft with one of the library's builders.
struct Construction {
  Construction(const ProgramObject &program, const std::string &name, const rvsdg::TypePtr &type)
      : draft(program, driver::Declare(*program, name, type)) {}

  FunctionObject function() const { return StableSymbol(draft.session(), draft.function()); }
  /// Null for `void`.
  const rvsdg::TypePtr &ResultType() const {
    return As<llvm::FunctionType>(*draft.function().valueType)->result();
  }

  driver::Draft draft;
  std::optional<llvm::FunctionBuilder> code;
  std::optional<llvm::ControlFlowGraph> flow;
};

struct Variable {
  /// Throws unless it is one of that construction.
  const Variable &In(const Construction &construction) const {
    if (owner.get() != &construction)
      throw Error("the variable belongs to another builder");
    return *this;
  }

  std::shared_ptr<Construction> owner;
  rvsdg::TypePtr type;
  std::variant<const llvm::Variable *, rvsdg::Local> storage;
};

using VariableObject = Instance<"Variable", Variable>;

/// For a class whose instances lead to a construction, through `constructionOf`.
template <class Self, class Find>
void BindLifetime(Find constructionOf) {
  Class<Self>()
      .Property(
          "function", [=](const Self &self) { return constructionOf(self).function(); },
          "The function that it builds, for a recursive call.")
      .Method(
          "discard", [=](const Self &self) { constructionOf(self).draft.Discard(); },
          "Leaves the function as a declaration, unless it is finished.")
      .Method("__enter__", [](const Self &self) { return self; })
      .Method("__exit__", [=](const Self &self, const py::args &exception) {
        driver::Draft &draft = constructionOf(self).draft;
        const bool isForgotten = draft.IsOpen() && !exception.empty() && exception[0].is_none();
        draft.Discard();
        if (isForgotten)
          throw Error("the function was not finished within its `with`, and is discarded");
      });
}

} // namespace jlm::python
