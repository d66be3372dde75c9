#include "jlm/llvm/interpreter/Interpreter.hpp"

#include "jlm/llvm/interpreter/library/Process.hpp"
#include "rvsdg/TextDump.hpp"

#include <fmt/core.h>

namespace jlm::llvm {

using namespace interpreter;

namespace {

const Symbol &FunctionNamed(const Module &module, std::string_view name) {
  const Symbol *symbol = module.FindSymbol(name);
  if (symbol && symbol->aliasee)
    symbol = symbol->aliasee;
  if (!symbol || symbol->kind != Symbol::Kind::Function)
    throw rvsdg::Error("the module has no function @" + rvsdg::QuoteName(name));
  return *symbol;
}

/// Gives the pointers that the host has passed their objects.
void AppendFromHost(Cells &cells, const Value &value, const Type &type, Machine &machine) {
  const size_t first = cells.size();
  AppendValue(cells, value, type);
  const Shape shape = ShapeOf(type, machine.module().layout());
  for (size_t i = 0; i < shape.size(); ++i) {
    if (shape[i].isPointer)
      cells[first + i] = machine.memory().WithObject(cells[first + i]);
  }
}

} // namespace

struct Interpreter::Parts {
  Process process;
  Machine &machine = process.machine();

  /// A call from within a host function goes on the account of the outer one.
  void BeginRun() {
    if (machine.frames().empty())
      machine.RenewBudget();
  }
};

Interpreter::Interpreter(const Module &module, const InterpreterOptions &options)
    : parts_(new Parts{{module, options}}) {
  if (!Machine::CanRun(module))
    throw Stop(Stop::Reason::Refused,
               "cannot run code for a target that is not little-endian with 64-bit pointers");
}

Interpreter::~Interpreter() = default;

void Interpreter::Bind(std::string_view name, HostFunction function) {
  Machine &machine = parts_->machine;
  machine.FunctionOf(FunctionNamed(machine.module(), name)).intercept =
      [function = std::move(function)](Invocation &call) {
        ArrayRef<Cell> cells = call.arguments;
        Values arguments;
        for (const TypePtr &type : call.plan.argumentTypes)
          arguments.push_back(TakeValue(cells, *type));
        const Value result = function(arguments);
        if (const TypePtr &type = call.plan.site.type->result())
          AppendFromHost(call.results, result, *type, call.machine);
      };
}

Value Interpreter::Call(const Symbol &function, const Values &arguments) {
  const auto *type = As<FunctionType>(*function.valueType);
  if (function.kind != Symbol::Kind::Function || function.isRemoved)
    throw rvsdg::Error(NameOf(function) + " is not a function of the module");
  if (arguments.size() != type->parameters().size())
    throw rvsdg::Error(fmt::format("{} takes {} arguments, but got {}", NameOf(function),
                                   type->parameters().size(), arguments.size()));

  Machine &machine = parts_->machine;
  parts_->BeginRun();
  Cells cells;
  machine.Attempt([&] {
    for (size_t i = 0; i < arguments.size(); ++i)
      AppendFromHost(cells, arguments[i], *type->parameters()[i], machine);
  });
  const Cells results = machine.Call(machine.FunctionOf(function), cells);
  ArrayRef<Cell> rest = results;
  return type->result() ? TakeValue(rest, *type->result()) : Value();
}

Value Interpreter::Call(std::string_view name, const Values &arguments) {
  return Call(FunctionNamed(parts_->machine.module(), name), arguments);
}

int Interpreter::RunMain(const std::vector<std::string> &arguments) {
  parts_->BeginRun();
  return parts_->process.RunMain(FunctionNamed(parts_->machine.module(), "main"), arguments);
}

void *Interpreter::AddressOf(const Symbol &variable) {
  Cell address;
  parts_->machine.Attempt([&] { address = parts_->machine.globals().AddressOf(variable); });
  return HostAddress(address.bits);
}

void *Interpreter::NewBlock(std::string_view bytes, size_t alignment) {
  Cell block;
  parts_->machine.Attempt(
      [&] { block = parts_->machine.memory().Allocate(bytes.size(), alignment, nullptr); });
  if (block.bits == 0)
    throw std::bad_alloc();
  std::ranges::copy(bytes, HostAddress(block.bits));
  return HostAddress(block.bits);
}

std::string Interpreter::TakeBlock(void *block) {
  Memory &memory = parts_->machine.memory();
  const Cell pointer = memory.WithObject({std::bit_cast<uint64_t>(block)});
  const Object *object = memory.ObjectOf(pointer);
  if (!object || object->kind != Object::Kind::Heap || object->origin)
    throw Stop(Stop::Reason::UndefinedBehaviour, "undefined behaviour: a free of the host's array");
  std::string bytes(HostAddress(object->base), object->size);
  memory.Free(pointer);
  return bytes;
}

uint64_t Interpreter::NumSteps() const {
  return parts_->machine.NumSteps();
}

bool Interpreter::HasRun(const Symbol &function) const {
  return parts_->machine.HasRun(function);
}

} // namespace jlm::llvm
