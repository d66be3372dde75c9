#include "jlm/llvm/interpreter/library/Process.hpp"

#include "jlm/llvm/interpreter/library/Heap.hpp"
#include "jlm/llvm/ir/Constructors.hpp"
#include "rvsdg/TextDump.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>
#include <unistd.h>

#include <cstdio>
#include <iostream>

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
  [[maybe_unused]] static const int hook = on_exit(
      [](int status, void *) {
        try {
          if (running)
            running->RunExitHandlers(static_cast<uint32_t>(status));
        } catch (const Stop &stop) {
          std::cerr << stop.what() << '\n';
        }
      },
      nullptr);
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
    const uint64_t number = status.empty() ? 0 : status[0].bits;
    RunExitHandlers(number);
    Exit(number);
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

void Process::RunHandlers(std::vector<ExitHandler> &handlers, uint64_t status) {
  while (!handlers.empty()) {
    ExitHandler handler = handlers.back();
    handlers.pop_back();
    Types parameters(handler.arguments.size(), PointerTypeIn(0));
    if (handler.takesStatus) {
      parameters.insert(parameters.begin(), IntegerType::Create(32));
      handler.arguments.insert(handler.arguments.begin(), {status});
    }
    machine_.CallAt(handler.function, *FunctionType::Create(nullptr, parameters),
                    handler.arguments);
  }
}

void Process::RunExitHandlers(uint64_t status) {
  RunHandlers(threadExitHandlers_, status);
  RunHandlers(exitHandlers_, status);
  std::cout.flush();
  std::fflush(nullptr);
}

std::optional<uint64_t> Process::FindImport(const Symbol &symbol) {
  return machine_.options().callsNativeCode ? Native::Find(symbol.name) : std::nullopt;
}

Intercept Process::FindFunction(const Symbol &symbol) {
  if (const char *reason = WhyForbidden(symbol.name))
    Refuse(reason + (": a call to " + NameOf(symbol)));
  if (!symbol.IsOnlyDeclared())
    Refuse("a call to " + NameOf(symbol) + ", which is not in the graph");
  if (Intercept own = FindOwnFunction(symbol.name))
    return own;
  if (symbol.name.starts_with("llvm."))
    Refuse("the intrinsic " + NameOf(symbol));
  // The library's members would free with the host's operator what the inline ones allocate.
  if (symbol.name.find("basic_string") != std::string::npos && ReplacesNew(machine_.module()))
    Refuse("the library's std::string beside a replaced operator new: a call to " + NameOf(symbol));
  const auto address = FindImport(symbol);
  if (!address)
    Refuse("a call to " + NameOf(symbol) + ", which nothing defines");
  return Signals::Watching(symbol.name, NativeFunction(*address, MayFreeBlocks(symbol.name)));
}

Intercept Process::FindOwnFunction(std::string_view name) {
  for (Intercept found : {FindHeapFunction(name), FindExitFunction(name),
                          exceptions_.FindFunction(name), jumps_.FindFunction(name)}) {
    if (found)
      return found;
  }
  return nullptr;
}

Intercept Process::FindExitFunction(std::string_view name) {
  const auto addingTo = [&](std::vector<ExitHandler> &handlers, bool hasArgument) {
    return [&handlers, hasArgument, takesStatus = name == "on_exit"](Invocation &call) {
      handlers.push_back({call[0], hasArgument ? Cells{call[1]} : Cells(), takesStatus});
      call.results = {Cell()};
    };
  };
  if (is_contained({"atexit", "__cxa_atexit", "on_exit"}, name))
    return addingTo(exitHandlers_, name != "atexit");
  if (name == "__cxa_thread_atexit")
    return addingTo(threadExitHandlers_, true);
  if (name == "at_quick_exit")
    return addingTo(quickExitHandlers_, false);
  if (name == "exit")
    return [this](Invocation &call) {
      const uint64_t status = call.Number(0);
      RunExitHandlers(status);
      Exit(status);
    };
  if (name == "quick_exit")
    return [this](Invocation &call) {
      const uint64_t status = call.Number(0);
      RunHandlers(quickExitHandlers_, status);
      Exit(status);
    };
  if (is_contained({"_exit", "_Exit"}, name))
    return [](Invocation &call) { Exit(call.Number(0)); };
  if (name == "abort")
    return [this](Invocation &) { signals_.Abort("the program has aborted"); };
  if (name == "__assert_fail")
    return [this](Invocation &call) {
      signals_.Abort("an assertion has failed: " +
                     rvsdg::QuoteBytes(call.machine.memory().ReadString(call[0])));
    };
  return nullptr;
}

Intercept Process::NativeFunction(uint64_t address, bool mayFreeBlocks) {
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
    std::exception_ptr thrown = native_.Call(address, call);
    // The program may look at once for what a handler has done.
    machine_.TakeSignals();
    if (thrown)
      exceptions_.Throw(call, std::move(thrown));
  };
}

std::optional<uint64_t> Process::EntryOf(Function &function) {
  const std::string &name = function.symbol.name;
  if (!machine_.options().callsNativeCode)
    return std::nullopt;
  const bool isOurs = function.symbol.definition || function.intercept || WhyForbidden(name) ||
                      FindOwnFunction(name);
  const auto address = isOurs ? std::nullopt : Native::Find(name);
  return address ? *address : native_.MakeCallback(function);
}

} // namespace jlm::llvm::interpreter
