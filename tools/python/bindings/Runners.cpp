// Calling a program's functions.

#include "rvsdg/TextDump.hpp"
#include "tools/driver/processes/Runner.hpp"
#include "tools/python/bindings/Gil.hpp"
#include "tools/python/bindings/Objects.hpp"
#include "tools/python/bindings/Parts.hpp"

#include <fmt/core.h>
#include <llvm/ADT/ScopeExit.h>

#include <filesystem>

namespace jlm::python {
namespace {

using namespace jlm::llvm;
using driver::Runner;

struct RunnerState {
  RunnerState(const Module &module, Runner::Options options)
      : runner(std::in_place, module, std::move(options)) {}

  Runner &Get() {
    if (isBusy)
      throw Error("the runner is busy with another call; wait until that has ended");
    if (!runner)
      throw driver::StaleError("the runner is closed");
    return *runner;
  }

  std::optional<Runner> runner;
  Runner::Result latest;
  bool isBusy = false;
};

using RunnerObject = Instance<"Runner", std::shared_ptr<RunnerState>>;
using Result = Hinted<"Any">;

/// Keeps the memory of arrays in its place.
class Buffers {
public:
  Buffers() = default;
  Buffers(const Buffers &) = delete;
  Buffers &operator=(const Buffers &) = delete;
  ~Buffers() {
    for (Py_buffer &view : views_)
      PyBuffer_Release(&view);
  }

  Runner::Array Borrow(py::handle array) {
    Py_buffer &view = views_.emplace_back();
    if (PyObject_GetBuffer(array.ptr(), &view, PyBUF_ANY_CONTIGUOUS | PyBUF_FORMAT) != 0)
      throw py::error_already_set();
    // In a format, the names of fields stand between colons.
    bool isInName = false;
    for (const char code : std::string_view(view.format ? view.format : "")) {
      isInName ^= code == ':';
      if (code == 'O' && !isInName)
        throw py::type_error("an array of Python objects cannot be passed");
    }
    return {{static_cast<char *>(view.buf), static_cast<size_t>(view.len)}, view.readonly == 0};
  }

private:
  std::deque<Py_buffer> views_;
};

bool IsSingle(const Type &type) {
  return As<FloatType>(type)->format() == FloatFormat::Float;
}

/// Nothing if the object is not of a kind that the type takes.
std::optional<Runner::Argument> ArgumentOf(py::handle object, const Type &type, Buffers &buffers) {
  const bool isPointer = Is<PointerType>(type);
  if (isPointer && !PyLong_Check(object.ptr())) {
    if (object.is_none())
      return uint64_t{0};
    return PyObject_CheckBuffer(object.ptr()) ? std::optional(buffers.Borrow(object))
                                              : std::nullopt;
  }
  Number number;
  if (!Load(object, number) || (!number.integer && !Is<FloatType>(type)))
    return std::nullopt;
  if (!Is<FloatType>(type))
    return number.Bits(isPointer ? 64 : BitsOfNumber(type));
  return IsSingle(type) ? std::bit_cast<uint32_t>(static_cast<float>(number.real))
                        : std::bit_cast<uint64_t>(number.real);
}

py::object ResultOf(uint64_t bits, const Type *type) {
  if (!type || (Is<PointerType>(*type) && bits == 0))
    return py::none();
  if (Is<PointerType>(*type))
    return py::int_(bits);
  if (Is<FloatType>(*type))
    return py::float_(IsSingle(*type) ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                                      : std::bit_cast<double>(bits));
  if (type == &BoolType())
    return py::bool_(bits != 0);
  return py::int_(::llvm::SignExtend64(bits, BitsOfNumber(*type)));
}

Result CallFunction(const RunnerObject &self, const std::variant<Text, FunctionObject> &function,
                    const py::args &objects) {
  const auto *given = std::get_if<FunctionObject>(&function);
  const Text name = given ? Text(given->Get().name) : std::get<Text>(function);
  const FunctionType &type = self->Get().SignatureOf(name);
  if (objects.size() != type.parameters().size())
    throw py::type_error(fmt::format("@{} takes {} arguments, but got {}", rvsdg::QuoteName(name),
                                     type.parameters().size(), objects.size()));
  Buffers buffers;
  std::vector<Runner::Argument> arguments;
  for (const auto &[position, parameter] : ::llvm::enumerate(type.parameters())) {
    const auto argument = ArgumentOf(objects[position], *parameter, buffers);
    if (!argument)
      throw py::type_error(fmt::format("argument {} of @{} has the type {}, but got a {}", position,
                                       rvsdg::QuoteName(name), parameter->debug_string(),
                                       Py_TYPE(objects[position].ptr())->tp_name));
    arguments.push_back(*argument);
  }

  Runner &runner = self->Get();
  self->isBusy = true;
  const ::llvm::scope_exit done([&] { self->isBusy = false; });
  Runner::Result result;
  WithoutGil(
      [&](const driver::CancelCheck &check) { result = runner.Call(name, arguments, check); });
  self->latest = result;
  return {ResultOf(result.bits, type.result().get())};
}

RunnerObject NewRunner(const ProgramObject &program, Runner::Engine engine, uint64_t maxSteps) {
  const std::filesystem::path package(
      py::module_::import("jlm").attr("__file__").cast<Path>().c_str());
  return std::make_shared<RunnerState>(
      program->WholeModule(),
      Runner::Options{package.parent_path() / "jlm-runner", engine, maxSteps});
}

void Close(const RunnerObject &self) {
  if (self->runner)
    self->Get();
  self->runner.reset();
}

} // namespace

void BindRunners(py::module_ &module) {
  Class<RunnerObject>(module,
                      "Calls the functions of a program, as that was when the runner was made.\n\n"
                      "They run in another process. Globals and the heap last from call to call.")
      .Method("call", CallFunction, "function"_a,
              "Calls a function. For a pointer, pass a contiguous array, None, or an address that "
              "a call\n"
              "has returned. Raises `ExecutionError` if the function does not return.")
      .Property(
          "steps", [](const RunnerObject &self) { return self->latest.numSteps; },
          "The interpreter's steps in the latest call. A step is about one node.")
      .Property(
          "seconds", [](const RunnerObject &self) { return self->latest.seconds; },
          "The time of the latest call, without that for copying its arrays or for the JIT.")
      .Method("close", Close, "Ends its process now.")
      .Method("__enter__", [](const RunnerObject &self) { return self; })
      .Method("__exit__", [](const RunnerObject &self, const py::args &) { Close(self); });
  Class<ProgramObject>()
      .Method(
          "interpreter",
          [](const ProgramObject &self, std::optional<uint64_t> maxSteps) {
            return NewRunner(self, Runner::Engine::Interpreter, maxSteps.value_or(UINT64_MAX));
          },
          "max_steps"_a = py::none(),
          "A runner that interprets the graph, and stops at undefined behaviour.")
      .Method(
          "jit",
          [](const ProgramObject &self) {
            return NewRunner(self, Runner::Engine::Jit, UINT64_MAX);
          },
          "A runner that compiles the graph for this machine, and optimizes no further.");
}

} // namespace jlm::python
