// The builder that takes basic blocks.

#include "tools/python/bindings/Construction.hpp"
#include "tools/python/bindings/Instructions.hpp"
#include "tools/python/bindings/Parts.hpp"

namespace jlm::python {
namespace {

using llvm::BasicBlock;
using llvm::ControlFlowGraph;

struct Block {
  std::shared_ptr<Construction> owner;
  BasicBlock *block = nullptr;
};

using BlockObject = Instance<"Block", Block>;
using FlowObject = Instance<"ControlFlowGraph", std::shared_ptr<Construction>>;

VariableObject ObjectFor(const std::shared_ptr<Construction> &owner,
                         const llvm::Variable *variable) {
  return Variable{owner, variable->type().shared(), variable};
}

ControlFlowGraph &FlowOf(const FlowObject &self) {
  self->draft.function();
  return *self->flow;
}

class BlockSite {
public:
  using Object = BlockObject;
  using Operand = std::variant<VariableObject, Number>;

  explicit BlockSite(const Block &block) : block_(block) { block.owner->draft.function(); }

  driver::Session &session() const { return *block_.owner->draft.session(); }
  BasicBlock &code() const { return *block_.block; }

  static rvsdg::TypePtr TypeOf(const Operand &operand) {
    return std::get<VariableObject>(operand).type;
  }
  const llvm::Variable *Take(const Operand &operand) const {
    return std::get<const llvm::Variable *>(
        std::get<VariableObject>(operand).In(*block_.owner).storage);
  }
  VariableObject Give(const llvm::Variable *variable) const {
    return ObjectFor(block_.owner, variable);
  }
  std::optional<VariableObject> GiveIfAny(const llvm::Variable *variable) const {
    return variable ? std::optional(Give(variable)) : std::nullopt;
  }

  const BasicBlock &Target(const Block &other) const {
    if (other.owner != block_.owner)
      throw Error("the block belongs to another function");
    return *other.block;
  }

private:
  const Block &block_;
};

using Operand = BlockSite::Operand;

void BindBlock(py::module_ &module) {
  using Self = BlockObject;
  Class<Self>(module, "A basic block: instructions, and then one ending.")
      .Method(
          "assign",
          [](const Self &self, const VariableObject &variable, const Operand &value) {
            BlockSite site(self);
            site.code().Assign(site.Take(variable), Take(site, value, variable.type));
          },
          "variable"_a, "value"_a, "Gives a variable a new value.")
      .Method(
          "jump",
          [](const Self &self, const Self &target) {
            const BlockSite site(self);
            site.code().Jump(site.Target(target));
          },
          "target"_a, "Ends it with a jump to any block, even into a loop.")
      .Method(
          "branch",
          [](const Self &self, const VariableObject &condition, const Self &ifTrue,
             const Self &ifFalse) {
            const BlockSite site(self);
            site.code().Branch(site.Take(condition), site.Target(ifTrue), site.Target(ifFalse));
          },
          "condition"_a, "if_true"_a, "if_false"_a, "Ends it with a choice between two blocks.")
      .Method(
          "switch",
          [](const Self &self, const VariableObject &value, const std::map<int64_t, Self> &cases,
             const Self &otherwise) {
            const BlockSite site(self);
            std::vector<BasicBlock::Case> table;
            table.reserve(cases.size());
            for (const auto &[number, target] : cases)
              table.emplace_back(number, &site.Target(target));
            site.code().Switch(site.Take(value), table, site.Target(otherwise));
          },
          "value"_a, "cases"_a, "otherwise"_a, "Ends it with a choice by an integer.")
      .Method(
          "ret",
          [](const Self &self, const std::optional<Operand> &value) {
            BlockSite site(self);
            site.code().Return(value ? Take(site, *value, self.owner->ResultType()) : nullptr);
          },
          "value"_a = py::none(), "Ends it with a return from the function.")
      .Method(
          "unreachable", [](const Self &self) { BlockSite(self).code().Unreachable(); },
          "Ends it with the promise that control does not get here.");
  BindPureInstructions<BlockSite>();
  BindEffects<BlockSite, Self>();
}

} // namespace

void BindBlocks(py::module_ &module) {
  using Self = FlowObject;
  BindBlock(module);
  Class<Self>(module,
              "Builds a function from basic blocks, with variables that are assigned freely.\n\n"
              "No graph of the program can be looked at until it is finished or discarded.")
      .Constructor(
          [](const ProgramObject &program, const Text &name,
             const FunctionTypeObject &type) -> Self {
            auto construction = std::make_shared<Construction>(program, name, type);
            construction->flow.emplace(program->module(), construction->draft.function());
            return construction;
          },
          "program"_a, "name"_a, "type"_a)
      .Property(
          "entry",
          [](const Self &self) -> BlockObject { return Block{self, &FlowOf(self).entry()}; },
          "Where the function starts.")
      .Property(
          "parameters",
          [](const Self &self) {
            const ControlFlowGraph &flow = FlowOf(self);
            std::vector<VariableObject> parameters(
                As<llvm::FunctionType>(*flow.function().valueType)->parameters().size());
            for (const auto &[index, parameter] : ::llvm::enumerate(parameters))
              parameter = ObjectFor(self, flow.parameter(index));
            return parameters;
          },
          "Those of the function.")
      .Method(
          "block",
          [](const Self &self, const Text &name) -> BlockObject {
            return Block{self, &FlowOf(self).AddBlock(name)};
          },
          "name"_a = "", "A new block. The name is for messages.")
      .Method(
          "variable",
          [](const Self &self, const TypeObject &type, const Text &name) {
            return ObjectFor(self, FlowOf(self).AddVariable(ValueType(type), name));
          },
          "type"_a, "name"_a = "", "A variable that holds poison until it is assigned.")
      .Method(
          "alloca",
          [](const Self &self, const TypeObject &type, const Text &name) {
            return ObjectFor(self, FlowOf(self).Alloca(ValueType(type), name));
          },
          "type"_a, "name"_a = "",
          "A variable with the address of an object that lives as long as the call.")
      .Method(
          "finish",
          [](const Self &self) {
            const FunctionObject function = self->function();
            self->flow->Convert();
            self->draft.Finish();
            return function;
          },
          "Restructures the blocks into gammas and thetas, and gives the function.");
  BindLifetime<Self>([](const Self &self) -> Construction & { return *self; });
}

} // namespace jlm::python
