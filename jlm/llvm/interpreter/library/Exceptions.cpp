#include "jlm/llvm/interpreter/library/Exceptions.hpp"

#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/TextDump.hpp"

#include <typeinfo>

namespace jlm::llvm::interpreter {
namespace {

/// The thrown object, or for a pointer its value. The GNU library's `exception_ptr` is its address.
void *ThrownBy(const std::exception_ptr &exception) {
  static_assert(sizeof exception == sizeof(void *));
  void *object = *reinterpret_cast<void *const *>(&exception);
  return exception.__cxa_exception_type()->__is_pointer_p() ? *static_cast<void **>(object)
                                                            : object;
}

/// It stands for the default one.
Cell HostsTerminateHandler(const Machine &machine) {
  return machine.memory().WithObject({std::bit_cast<uint64_t>(std::get_terminate())});
}

} // namespace

Intercept Exceptions::FindFunction(std::string_view name) {
  if (name == "__cxa_begin_catch")
    return [this](Invocation &call) { BeginCatch(call); };
  if (name == "__cxa_end_catch")
    return [this](Invocation &) { EndCatch(); };
  if (name == "__cxa_get_exception_ptr")
    return [this](Invocation &call) {
      call.results = {
          machine_.memory().WithObject({std::bit_cast<uint64_t>(FlightOf(call[0]).caughtPart)})};
    };
  if (name == "__cxa_rethrow")
    return [this](Invocation &call) {
      if (caught_.empty())
        Terminate("the program has rethrown, with no exception to throw");
      Throw(call, caught_.back());
    };
  if (name == "_ZSt17current_exceptionv")
    return [this](Invocation &call) {
      machine_.memory().Store(call[0], sizeof(std::exception_ptr), {});
      new (HostAddress(call[0].bits))
          std::exception_ptr(caught_.empty() ? nullptr : caught_.back());
      call.results = {call[0]};
    };
  if (name == "__cxa_current_exception_type")
    return [this](Invocation &call) {
      const std::type_info *type =
          caught_.empty() ? nullptr : caught_.back().__cxa_exception_type();
      call.results = {machine_.memory().WithObject({std::bit_cast<uint64_t>(type)})};
    };
  if (name == "_ZSt19uncaught_exceptionsv")
    return [this](Invocation &call) { call.results = {{flights_.size()}}; };
  if (name == "_ZSt18uncaught_exceptionv")
    return [this](Invocation &call) { call.results = {{!flights_.empty()}}; };
  if (name == "_ZSt9terminatev" || name == "__cxa_pure_virtual")
    return [this](Invocation &) { Terminate("the program has aborted"); };
  if (name == "_ZSt13get_terminatev")
    return [this](Invocation &call) { call.results = {TerminateHandler()}; };
  if (name == "_ZSt13set_terminatePFvvE")
    return [this](Invocation &call) {
      call.results = {TerminateHandler()};
      terminateHandler_ = call[0] == HostsTerminateHandler(machine_) ? Cell() : call[0];
    };
  if (IntrinsicStem(name) == "eh.typeid.for")
    return [this](Invocation &call) { call.results = {{SelectorOf(call[0].bits)}}; };
  return nullptr;
}

void Exceptions::Throw(Invocation &call, std::exception_ptr exception) {
  Flight &flight = flights_[++numThrown_] = {std::move(exception)};
  // As natively, no cleanup runs unless there is a handler.
  const auto handles = [&](const Frame &frame) {
    const LandingPad *pad = frame.pending_call().pad;
    return pad && Match(*pad, flight);
  };
  if (std::ranges::none_of(machine_.frames().subspan(machine_.floor()) | std::views::reverse,
                           handles)) {
    const std::string type = rvsdg::QuoteName(flight.exception.__cxa_exception_type()->name());
    if (machine_.floor() > 0)
      Refuse("unwinding through native frames, with an exception of the type " + type);
    // The handler for that may ask what was thrown.
    caught_.push_back(std::move(flight.exception));
    flights_.erase(numThrown_);
    Terminate("nothing catches an exception of the type " + type);
  }
  call.hasLeft = true;
  Land(numThrown_, machine_.frames().size());
}

void Exceptions::Resume(const Cell &exception) {
  FlightOf(exception);
  Land(exception.bits, machine_.frames().size() - 1);
}

Exceptions::Flight &Exceptions::FlightOf(const Cell &exception) {
  const auto found = flights_.find(Need(exception, "an exception that is"));
  if (found == flights_.end())
    Undefined("a use of an exception that is not being thrown");
  return found->second;
}

void Exceptions::Land(uint64_t number, size_t numFrames) {
  for (; numFrames > machine_.floor(); --numFrames) {
    const Frame frame = machine_.frames()[numFrames - 1];
    const CallPlan &call = frame.pending_call();
    const auto selector = call.pad ? Match(*call.pad, flights_.at(number)) : std::nullopt;
    if (selector || (call.pad && call.pad->isCleanup)) {
      machine_.PopFramesTo(numFrames);
      Scatter(frame.cells, call.unwinding,
              {{CallOperation::Unwound}, {number}, {selector.value_or(0)}});
      return;
    }
    if (!call.site.effects.mayUnwind)
      Undefined("an exception leaves a call that promises not to unwind");
  }
  Terminate("a landing pad has passed on an exception that nothing else catches");
}

std::optional<uint64_t> Exceptions::Match(const LandingPad &pad, Flight &flight) {
  for (const Handle clause : pad.clauses) {
    if (!machine_.module().source().SumOf(clause))
      Refuse("a dynamic exception specification");
    const uint64_t address = machine_.globals().ValueOf(clause, pad.symbols).bits;
    const auto *wanted = std::bit_cast<const std::type_info *>(address);
    void *part = ThrownBy(flight.exception);
    if (!wanted || wanted->__do_catch(flight.exception.__cxa_exception_type(), &part, 1)) {
      flight.caughtPart = part;
      return SelectorOf(address);
    }
  }
  return std::nullopt;
}

uint64_t Exceptions::SelectorOf(uint64_t typeInfo) {
  return selectors_.try_emplace(typeInfo, selectors_.size() + 1).first->second;
}

void Exceptions::BeginCatch(Invocation &call) {
  Flight &flight = FlightOf(call[0]);
  call.results = {machine_.memory().WithObject({std::bit_cast<uint64_t>(flight.caughtPart)})};
  caught_.push_back(std::move(flight.exception));
  flights_.erase(call[0].bits);
}

void Exceptions::EndCatch() {
  if (caught_.empty())
    Undefined("the end of a handler that has not begun");
  std::exception_ptr exception = std::move(caught_.back());
  caught_.pop_back();
  // This may run the program's destructor.
  native_.Enter([&] { exception = nullptr; });
}

Cell Exceptions::TerminateHandler() const {
  return terminateHandler_.bits != 0 ? terminateHandler_ : HostsTerminateHandler(machine_);
}

void Exceptions::Terminate(std::string why) {
  if (terminateHandler_.bits != 0)
    machine_.CallAt(terminateHandler_, *FunctionType::Create(nullptr, Types()), {});
  signals_.Abort(std::move(why));
}

} // namespace jlm::llvm::interpreter
