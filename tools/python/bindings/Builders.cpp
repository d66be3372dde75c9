// Builders that make nodes at once: of a whole function, or before a node.

#include "tools/python/bindings/Construction.hpp"
#include "tools/python/bindings/Instructions.hpp"
#include "tools/python/bindings/Parts.hpp"

namespace jlm::python {
namespace {

using namespace jlm::llvm;

struct Destination {
  /// If this is null, the code goes before the node.
  std::shared_ptr<Construction> construction;
  Stable<Node> position = {};
};

using BuilderObject = Instance<"Builder", Destination>;
using FunctionBuilderObject = Instance<"FunctionBuilder", Destination>;
using Fill = Hinted<"Callable[[], object]">;
using Test = Hinted<"Callable[[], Union[jlm.Output, jlm.Variable]]">;

class NodeSite {
public:
  using Object = BuilderObject;
  using Operand = std::variant<OutputObject, VariableObject, Number>;

  explicit NodeSite(const Destination &destination)
      : construction_(destination.construction.get()) {
    if (construction_) {
      session_ = construction_->draft.session();
      function_ = &construction_->draft.function();
      return;
    }
    position_ = &destination.position.GetToChange();
    session_ = destination.position.session();
    function_ = &destination.position.function();
    insertion_.emplace(*position_);
    inserter_.emplace(position_->region());
  }

  driver::Session &session() const { return *session_; }
  CodeBuilder &code() { return construction_ ? *construction_->code : *inserter_; }

  TypePtr TypeOf(const Operand &operand) { return Take(operand).type().shared(); }
  Wire Take(const Operand &operand) {
    if (const auto *variable = std::get_if<VariableObject>(&operand))
      return LocalOf(*variable);
    const auto &value = std::get<OutputObject>(operand);
    Output &output = value.GetInDraft();
    if (value.session() != session_ || &value.function() != function_)
      throw Error("the value belongs to another function");
    ValueType(output.type().shared());
    if (position_)
      driver::CheckIsUsableBy(output, *position_);
    return output;
  }
  OutputObject Give(Wire value) const { return Stable<Output>(session_, *function_, value); }
  std::optional<OutputObject> GiveIfAny(std::optional<Wire> value) const {
    return value ? std::optional(Give(*value)) : std::nullopt;
  }

  Local LocalOf(const Variable &variable) const {
    if (!construction_)
      throw Error("the variable belongs to another builder");
    return std::get<Local>(variable.In(*construction_).storage);
  }

private:
  Construction *construction_;
  std::shared_ptr<driver::Session> session_;
  Symbol *function_ = nullptr;
  Node *position_ = nullptr;
  std::optional<rvsdg::InsertBefore> insertion_;
  std::optional<CodeBuilder> inserter_;
};

using Operand = NodeSite::Operand;

/// The function may do anything, so the draft is checked again after it.
py::object CallBack(const Destination &self, const py::object &function) {
  py::object result = function();
  self.construction->draft.function();
  return result;
}

rvsdg::Builder::Fill FillOf(const Destination &self, const std::optional<Fill> &fill) {
  return [&self, fill] {
    if (fill)
      CallBack(self, fill->object);
  };
}

rvsdg::Builder::Test TestOf(const Destination &self, const Test &test) {
  return [&self, test] {
    const py::object result = CallBack(self, test.object);
    py::detail::make_caster<Operand> condition;
    if (!condition.load(result, /*convert=*/false))
      throw py::type_error("expected the function to return the loop's condition");
    NodeSite site(self);
    return Take(site, static_cast<Operand &>(condition), BoolType().shared());
  };
}

void Switch(const FunctionBuilderObject &self, const Operand &value,
            const Hinted<"Mapping[int, Callable[[], object]]"> &cases,
            const std::optional<Fill> &otherwise) {
  std::vector<Number> numbers;
  std::vector<std::optional<Fill>> arms;
  for (const auto &[number, fill] : py::dict(cases.object)) {
    if (!Load(number, numbers.emplace_back()))
      throw py::type_error("expected an integer for each case");
    arms.emplace_back(Fill{py::reinterpret_borrow<py::object>(fill)});
  }
  arms.push_back(otherwise);

  NodeSite site(self);
  const Wire predicate = Take(site, value);
  std::vector<rvsdg::Selector::Case> table;
  table.reserve(numbers.size());
  for (const Number &number : numbers)
    table.emplace_back(number.Bits(64), table.size());
  self.construction->draft.Nest([&] {
    site.code().Switch(predicate, {arms.size(), table, numbers.size()},
                       [&](size_t arm) { FillOf(self, arms[arm])(); });
  });
}

FunctionObject Return(const FunctionBuilderObject &self, const std::optional<Operand> &value) {
  NodeSite site(self);
  const FunctionObject function = self.construction->function();
  site.code().Return(value ? Wires{Take(site, *value, self.construction->ResultType())} : Wires());
  self.construction->draft.Finish();
  return function;
}

void BindControlFlow() {
  using Self = FunctionBuilderObject;
  Class<Self>()
      .Method(
          "if_",
          [](const Self &self, const Operand &condition, const Fill &ifTrue,
             const std::optional<Fill> &ifFalse) {
            NodeSite site(self);
            const Wire predicate = Take(site, condition, BoolType().shared());
            self.construction->draft.Nest(
                [&] { site.code().If(predicate, FillOf(self, ifTrue), FillOf(self, ifFalse)); });
          },
          "condition"_a, "if_true"_a, "if_false"_a = py::none(),
          "A gamma. Each function is called once, and fills its arm.")
      .Method("switch", Switch, "value"_a, "cases"_a, "otherwise"_a = py::none(),
              "A gamma with an arm for each case, and one for the rest.")
      .Method(
          "while_",
          [](const Self &self, const Test &condition, const Fill &body) {
            self.construction->draft.Nest([&] {
              self.construction->code->While(TestOf(self, condition), FillOf(self, body));
            });
          },
          "condition"_a, "body"_a, "A theta that tests before each run of its body.")
      .Method(
          "do_while",
          [](const Self &self, const Test &body) {
            self.construction->draft.Nest(
                [&] { self.construction->code->DoWhile(TestOf(self, body)); });
          },
          "body"_a, "A theta that runs its body again while the value that this returns is true.")
      .Method("ret", Return, "value"_a = py::none(),
              "Finishes the function, and gives it. There is no early return.");
}

void BindFunctionBuilder(py::module_ &module) {
  using Self = FunctionBuilderObject;
  Class<Self>(
      module,
      "Builds a function from structured code, and makes the ports and the states' edges.\n\n"
      "No graph of the program can be looked at until it is finished or discarded.",
      BuilderObject::pythonClass)
      .Constructor(
          [](const ProgramObject &program, const Text &name,
             const FunctionTypeObject &type) -> Self {
            const auto construction = std::make_shared<Construction>(program, name, type);
            construction->code.emplace(program->module(), construction->draft.function());
            return Destination{construction};
          },
          "program"_a, "name"_a, "type"_a)
      .Property(
          "parameters",
          [](const Self &self) {
            const NodeSite site(self);
            const FunctionBuilder &code = *self.construction->code;
            std::vector<OutputObject> parameters(EntryIOState(*code.symbol().lambda()).index());
            for (const auto &[index, parameter] : ::llvm::enumerate(parameters))
              parameter = site.Give(code.parameter(index));
            return parameters;
          },
          "Those of the function.")
      .Method(
          "variable",
          [](const Self &self, const TypeObject &type, const std::optional<Operand> &initial,
             const Text &name) -> VariableObject {
            NodeSite site(self);
            const Local local = site.code().Declare(ValueType(type), name);
            if (initial)
              site.code().Assign(local, Take(site, *initial, type));
            return Variable{self.construction, type, local};
          },
          "type"_a, "initial"_a = py::none(), "name"_a = "",
          "A variable, which carries a value out of an arm or a loop. Using it reads it.")
      .Method(
          "assign",
          [](const Self &self, const VariableObject &variable, const Operand &value) {
            NodeSite site(self);
            const Local local = site.LocalOf(variable);
            site.code().Assign(local, Take(site, value, variable.type));
          },
          "variable"_a, "value"_a, "Gives a variable a new value.")
      .Method(
          "alloca",
          [](const Self &self, const TypeObject &type, const Text &name) {
            const NodeSite site(self);
            return site.Give(self.construction->code->Alloca(ValueType(type), name));
          },
          "type"_a, "name"_a = "", "The address of an object that lives as long as the call.");
  BindEffects<NodeSite, Self>();
  BindControlFlow();
  BindLifetime<Self>([](const Self &self) -> Construction & { return *self.construction; });
}

} // namespace

void BindBuilders(py::module_ &module) {
  Class<VariableObject>(module, "A builder's variable, which may be assigned any number of times.")
      .Property(
          "type", [](const VariableObject &self) { return ObjectFor(*self.type); },
          "What it holds.");
  Class<BuilderObject>(module, "Adds arithmetic before a node, and routes the operands there.")
      .Constructor(
          [](const NodeObject &before) -> BuilderObject {
            before.Get();
            return Destination{nullptr, before};
          },
          "before"_a);
  BindPureInstructions<NodeSite>();
  BindFunctionBuilder(module);
}

} // namespace jlm::python
