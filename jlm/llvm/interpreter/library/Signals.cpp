#include "jlm/llvm/interpreter/library/Signals.hpp"

#include <dlfcn.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/SaveAndRestore.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

namespace jlm::llvm::interpreter {
namespace {

using ::llvm::is_contained;
using Disposition = struct sigaction;

/// A signal on its way to the program's handler.
struct Arrival {
  const siginfo_t &information;
  bool mayInterruptAllocator;
};

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
/// What the program has asked for, by signal. Like the handlers themselves, it is the process's.
std::array<Disposition, NSIG> requested;
std::atomic<const Arrival *> arriving = nullptr;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

/// Blocks signals while it lives.
auto Blocking(const sigset_t &signals) {
  sigset_t previous;
  pthread_sigmask(SIG_BLOCK, &signals, &previous);
  return ::llvm::scope_exit([=] { pthread_sigmask(SIG_SETMASK, &previous, nullptr); });
}

bool IsOwnDoing(const siginfo_t &signal) {
  const bool isSent = signal.si_code == SI_USER || signal.si_code == SI_TKILL;
  return isSent ? signal.si_pid == getpid()
                : is_contained({SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP}, signal.si_signo);
}

/// Whether the allocator's library was running. If it waits in the kernel, it is not allocating,
/// and may well wait until the handler has run.
bool WasInCLibrary([[maybe_unused]] const ucontext_t &context) {
#ifdef __x86_64__
  char *next = std::bit_cast<char *>(context.uc_mcontext.gregs[REG_RIP]);
  dl_find_object allocator{};
  _dl_find_object(reinterpret_cast<void *>(&malloc), &allocator);
  if (next < allocator.dlfo_map_start || next >= allocator.dlfo_map_end)
    return false;
  // The kernel either sets the call up again, or has ended it with an error.
  constexpr std::string_view SystemCall = "\x0F\x05";
  const greg_t callOrResult = context.uc_mcontext.gregs[REG_RAX];
  if (std::string_view(next, SystemCall.size()) == SystemCall)
    return is_contained({SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise},
                        callOrResult);
  return callOrResult != -EINTR ||
         std::string_view(next - SystemCall.size(), SystemCall.size()) != SystemCall;
#else
  return true;
#endif
}

void OnSignal(int number, siginfo_t *information, void *context) {
  const Arrival arrival{*information, !IsOwnDoing(*information) &&
                                          WasInCLibrary(*static_cast<ucontext_t *>(context))};
  const Arrival *outer = arriving.exchange(&arrival);
  // A handler of one parameter ignores the others.
  requested[number].sa_sigaction(number, information, context);
  arriving = outer;
}

/// Nothing if the signal has no handler.
std::optional<Disposition> DispositionOf(int number) {
  Disposition action{};
  if (sigaction(number, nullptr, &action) < 0 ||
      is_contained({SIG_DFL, SIG_IGN}, action.sa_handler))
    return std::nullopt;
  return action;
}

bool IsWatched(int number) {
  const std::optional<Disposition> action = DispositionOf(number);
  return action && action->sa_sigaction == OnSignal;
}

} // namespace

Intercept Signals::Watching(std::string_view name, Intercept function) {
  if (!is_contained({"signal", "sigaction", "bsd_signal", "sysv_signal", "__sysv_signal"}, name))
    return function;
  return [function = std::move(function)](Invocation &call) {
    const auto number = static_cast<int>(call.Number(0));
    sigset_t all;
    sigfillset(&all);
    const auto blocked = Blocking(all);
    // The program is told of its own handler as the earlier one.
    if (IsWatched(number))
      sigaction(number, &requested[number], nullptr);
    function(call);
    if (std::optional<Disposition> action = DispositionOf(number)) {
      requested[number] = *action;
      action->sa_sigaction = OnSignal;
      action->sa_flags |= SA_SIGINFO;
      sigaction(number, &*action, nullptr);
    }
  };
}

bool Signals::Defer(Function &function, const void *firstArgument, bool isInNativeCode) {
  const Arrival *arrival = arriving ? arriving.exchange(nullptr) : nullptr;
  if (isInNativeCode && !(arrival && arrival->mayInterruptAllocator))
    return false;
  // Native code may have set the handler, unwatched.
  siginfo_t information = arrival ? arrival->information : siginfo_t();
  if (!arrival && firstArgument)
    information.si_signo = std::clamp(*static_cast<const int *>(firstArgument), 0, NSIG - 1);
  // After a fault the same access would fault again, so the process ends as if it had no handler.
  if (information.si_signo == SIGSEGV || information.si_signo == SIGBUS)
    std::signal(information.si_signo, SIG_DFL);
  deferred_[information.si_signo].information = information;
  deferred_[information.si_signo].handler = &function;
  machine_.Interrupt();
  return true;
}

void Signals::RunDeferred() {
  const ::llvm::SaveAndRestore keep(errno);
  for (int number = 0; number < NSIG; ++number) {
    if (!deferred_[number].handler)
      continue;
    sigset_t signals = requested[number].sa_mask;
    sigaddset(&signals, number);
    const auto blocked = Blocking(signals);
    Function &handler = *deferred_[number].handler.exchange(nullptr);
    siginfo_t information = deferred_[number].information;
    // The processor's state would be the interpreter's, and say nothing of the program.
    ucontext_t context{};
    const Memory &memory = machine_.memory();
    Cells arguments{{static_cast<uint64_t>(number)},
                    memory.WithObject({std::bit_cast<uint64_t>(&information)}),
                    memory.WithObject({std::bit_cast<uint64_t>(&context)})};
    arguments.resize(As<FunctionType>(*handler.symbol.valueType)->parameters().size());
    machine_.Call(handler, arguments);
  }
}

void Signals::Abort(std::string why) {
  if (IsWatched(SIGABRT)) {
    raise(SIGABRT);
    machine_.TakeSignals();
  }
  interpreter::Abort(std::move(why));
}

} // namespace jlm::llvm::interpreter
