#include "jlm/llvm/interpreter/library/Jumps.hpp"

#include <llvm/ADT/STLExtras.h>

namespace jlm::llvm::interpreter {
namespace {

// What a buffer holds. `__builtin_setjmp` has five words, of which it fills the first and third.
constexpr uint64_t DepthField = 8;
constexpr uint64_t NumberField = 24;
constexpr uint64_t SerialField = 32;

} // namespace

Intercept Jumps::FindFunction(std::string_view name) {
  using ::llvm::is_contained;
  // In the GNU library, C's `setjmp` is a macro for `_setjmp`. The function saves the mask.
  if (is_contained({"setjmp", "_setjmp", "llvm.eh.sjlj.setjmp"}, name))
    return [this, savesMask = name == "setjmp"](Invocation &call) { Set(call, savesMask); };
  if (is_contained({"sigsetjmp", "__sigsetjmp"}, name))
    return [this](Invocation &call) { Set(call, call.Number(1) != 0); };
  if (is_contained({"longjmp", "_longjmp", "siglongjmp", "__longjmp_chk"}, name))
    return [this](Invocation &call) { Jump(call, std::max<uint64_t>(call.Number(1), 1)); };
  if (name == "llvm.eh.sjlj.longjmp")
    return [this](Invocation &call) { Jump(call, 1); };
  // Programs store it for the sake of a jump, or to see how deep the stack is.
  if (name.starts_with("llvm.frameaddress"))
    return [this](Invocation &call) {
      constexpr uint64_t Top = uint64_t{1} << 46U;
      constexpr uint64_t FrameSize = 64;
      call.results = {{Top - (machine_.frames().size() * FrameSize)}};
    };
  return nullptr;
}

void Jumps::Set(Invocation &call, bool savesSignalMask) {
  Memory &memory = machine_.memory();
  const Frame &frame = machine_.frames().back();
  const uint64_t depth = machine_.frames().size();
  const uint64_t number =
      numbers_.try_emplace({call[0].bits, call.plan.node}, numbers_.size()).first->second;
  memory.Store(call[0].Plus(DepthField), 8, {depth});
  memory.Store(call[0].Plus(NumberField), 8, {number});
  memory.Store(call[0].Plus(SerialField), 8, {frame.serial});

  // Those of deeper frames, and of earlier ones at this depth, have ended.
  auto ended = targets_.lower_bound({depth, 0});
  if (ended != targets_.end() && ended->second.frame.serial == frame.serial)
    ended = targets_.lower_bound({depth + 1, 0});
  targets_.erase(ended, targets_.end());
  Target &target = targets_[{depth, number}] = {
      frame, memory.stack_height(), {frame.cells, frame.cells + frame.routine->numSlots}};
  if (savesSignalMask)
    pthread_sigmask(SIG_SETMASK, nullptr, &target.signalMask.emplace());
  call.results = {Cell()};
}

void Jumps::Jump(Invocation &call, uint64_t value) {
  const auto field = [&](uint64_t offset) {
    return machine_.memory().Load(call[0].Plus(offset), 8).bits;
  };
  const uint64_t depth = field(DepthField);
  const auto found = targets_.find({depth, field(NumberField)});
  if (found == targets_.end() || depth > machine_.frames().size() ||
      found->second.frame.serial != field(SerialField) ||
      machine_.frames()[depth - 1].serial != field(SerialField))
    Undefined("a longjmp to a function that has returned, or through a buffer that was not set");
  if (depth <= machine_.floor())
    Refuse("unwinding through native frames, with longjmp");

  const Target &target = found->second;
  machine_.PopFramesTo(depth);
  machine_.memory().PopTo(target.stackHeight);
  machine_.frames().back() = target.frame;
  std::ranges::copy(target.cells, target.frame.cells);
  Scatter(target.frame.cells, target.frame.pending_call().results, Cell{value});
  call.hasLeft = true;
  if (target.signalMask)
    pthread_sigmask(SIG_SETMASK, &*target.signalMask, nullptr);
}

} // namespace jlm::llvm::interpreter
