#include "jlm/llvm/interpreter/library/Process.hpp"

#include "jlm/llvm/interpreter/library/Heap.hpp"
#include "jlm/llvm/ir/Constructors.hpp"
#include "rvsdg/TextDump.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <cstdio>
#include <iostream>
#include <unistd.h>

namespace jlm::llvm::interpreter {
namespace {

using ::llvm::is_contained;

/// The kind of thing that a function of that name does, if no interpreted program may.
const char *WhyForbidden(std::string_view name) {
  if (is_contained({"pthread_create", "thrd_create", "clone", "__kmpc_fork_call", "GOMP_parallel"},
                   name) ||
      name.starts_with("_ZNSt6thread15_M_start_thread"))
    return "threads";
  if (is_contained({"pthread_exit", "thrd_exit", "_Unwind_RaiseException", "_Unwind_ForcedUnwind"},
                   name))
    return "unwinding through native frames";
  if (is_contained({"vfork", "getcontext", "setcontext", "makecontext", "swapcontext"}, name))
    return "a switch of stacks";
  return nullptr;
}

/// C++ classes such as `std::string` have some members in the library and some inline.
bool MayFreeBlocks(std::string_view name) {
  return name.starts_with("_Z") || is_contained({"getline", "getdelim", "__getdelim"}, name);
}

bool ReplacesNew(const Module &module) {
  const Symbol *allocator = module.FindSymbol("_Znwm");
  return allocator && allocator->definition;
}

[[noreturn]] void Exit(uint64_t status) {
  const auto number = static_cast<int>(status);
  throw Stop(Stop::Reason::Exited, "the program has exited with status " + std::to_string(number),
             nullptr, number);
}

} // namespace

int Process::RunMain(const Symbol &main, const std::vector<std::string> &arguments) {
  // Native code, such as `errx`, may call the host's `exit`.
  static thread_local Process *running = nullptr;
  [[maybe_unused]] static const int hook = std::atexit([] {
    try {
      if (running)
        running->RunExitHandlers();
    } catch (const Stop &stop) {
      std::cerr << stop.what() << '\n';
    }
  });
  const ::llvm::SaveAndRestore current(running, this);

  try {
    Cells start;
    machine_.Attempt([&] {
      start = {{arguments.size()},
               MakeArgumentVector(arguments),
               machine_.memory().WithObject({std::bit_cast<uint64_t>(environ)})};
      // They run last, and from the last to the first.
      for (const Constructor &destructor : DestructorsOf(machine_.module()))
        exitHandlers_.push_back({machine_.globals().AddressOf(*destructor.function), {}});
    });
    for (const Constructor &constructor : ConstructorsOf(machine_.module()))
      Start(*constructor.function, start);
    const Cells status = Start(main, start);
    machine_.Attempt([&] { Need(status.empty() ? Cell() : status[0], "an exit status that is"); });
    RunExitHandlers();
    Exit(status.empty() ? 0 : status[0].bits);
  } catch (const Stop &stop) {
    if (stop.reason() != Stop::Reason::Exited)
      throw;
    return stop.status();
  }
}

Cells Process::Start(const Symbol &function, ArrayRef<Cell> arguments) {
  const auto *type = As<FunctionType>(*function.valueType);
  Cell address;
  machine_.Attempt([&] {
    if (!type ||
        !std::ranges::all_of(type->parameters(),
                             [](const TypePtr &parameter) {
                               return WidthOf(*parameter) == 32 || WidthOf(*parameter) == 64;
                             }) ||
        type->parameters().size() > arguments.size())
      Refuse(NameOf(function) + " with the type " + function.valueType->debug_string());
    address = machine_.globals().AddressOf(function);
  });
  return machine_.CallAt(address, *type, Cells(arguments.take_front(type->parameters().size())));
}

Cell Process::MakeArgumentVector(const std::vector<std::string> &arguments) {
  Memory &memory = machine_.memory();
  const Cell vector = memory.Allocate((arguments.size() + 1) * 8, 8, nullptr, /*isZeroed=*/true);
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Cell text = memory.Allocate(arguments[i].size() + 1, 1, nullptr, /*isZeroed=*/true);
    memory.Write(text, arguments[i]);
    memory.StorePointer(vector.Plus(i * 8), text);
  }
  return vector;
}

void Process::RunExitHandlers() {
  while (!exitHandlers_.empty()) {
    const ExitHandler handler = exitHandlers_.back();
    exitHandlers_.pop_back();
    const Types parameters(handler.arguments.size(), PointerTypeIn(0));
    machine_.CallAt(handler.function, *FunctionType::Create(nullptr, parameters),
                    handler.arguments);
  }
  std::cout.flush();
  std::fflush(nullptr);
}

std::optional<uint64_t> Process::FindImport(const Symbol &symbol) {
  return machine_.options().callsNativeCode ? Native::Find(symbol.name) : std::nullopt;
}

Builtin Process::FindFunction(const Symbol &symbol) {
  if (const char *reason = WhyForbidden(symbol.name))
    Refuse(reason + (": a call to " + NameOf(symbol)));
  if (symbol.isExact)
    Refuse("a call to " + NameOf(symbol) + ", which is not in the graph");
  if (Builtin own = FindOwnFunction(symbol.name))
    return own;
  if (symbol.name.starts_with("llvm."))
    Refuse("the intrinsic " + NameOf(symbol));
  // The library's members would free with the host's operator what the inline ones allocate.
  if (symbol.name.find("basic_string") != std::string::npos && ReplacesNew(machine_.module()))
    Refuse("the library's std::string beside a replaced operator new: a call to " + NameOf(symbol));
  const auto address = FindImport(symbol);
  if (!address)
    Refuse("a call to " + NameOf(symbol) + ", which nothing defines");
  return NativeFunction(*address, MayFreeBlocks(symbol.name));
}

Builtin Process::FindOwnFunction(std::string_view name) {
  for (Builtin found : {FindHeapFunction(name), FindExitFunction(name),
                        exceptions_.FindFunction(name), jumps_.FindFunction(name)}) {
    if (found)
      return found;
  }
  return nullptr;
}

Builtin Process::FindExitFunction(std::string_view name) {
  if (is_contained({"atexit", "__cxa_atexit", "__cxa_thread_atexit"}, name))
    return [this, hasArgument = name != "atexit"](Invocation &call) {
      exitHandlers_.push_back({call[0], hasArgument ? Cells{call[1]} : Cells()});
      call.results = {Cell()};
    };
  if (name == "exit")
    return [this](Invocation &call) {
      const uint64_t status = call.Number(0);
      RunExitHandlers();
      Exit(status);
    };
  if (is_contained({"_exit", "_Exit", "quick_exit"}, name))
    return [](Invocation &call) { Exit(call.Number(0)); };
  if (is_contained({"abort", "_ZSt9terminatev", "__cxa_pure_virtual"}, name))
    return [](Invocation &) { Abort("the program has aborted"); };
  if (name == "__assert_fail")
    return [](Invocation &call) {
      Abort("an assertion has failed: " +
            rvsdg::QuoteBytes(call.machine.memory().ReadString(call[0])));
    };
  return nullptr;
}

Builtin Process::NativeFunction(uint64_t address, bool mayFreeBlocks) {
  return [=, this](Invocation &call) {
    Memory &memory = machine_.memory();
    const size_t numFixed = call.plan.site.type->parameters().size();
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      const Cell &argument = call.arguments[i];
      if (call.plan.site.forbidsPoison)
        Need(argument, "an argument that is");
      // `printf` may well print an address whose object has ended.
      if (i < std::min(numFixed, call.plan.argumentTypes.size()) &&
          Is<PointerType>(*call.plan.argumentTypes[i]) && memory.Dangles(argument))
        Undefined("use after free: native code is given an object that has ended");
      memory.Expose(argument);
      if (mayFreeBlocks)
        memory.SurrenderBlocksAt(argument);
    }
    if (std::exception_ptr thrown = native_.Call(address, call))
      exceptions_.Throw(call, std::move(thrown));
  };
}

std::optional<uint64_t> Process::EntryOf(Function &function) {
  const std::string &name = function.symbol.name;
  if (!machine_.options().callsNativeCode)
    return std::nullopt;
  const bool isOurs =
      function.symbol.definition || function.builtin || WhyForbidden(name) || FindOwnFunction(name);
  const auto address = isOurs ? std::nullopt : Native::Find(name);
  return address ? *address : native_.MakeCallback(function);
}

} // namespace jlm::llvm::interpreter
