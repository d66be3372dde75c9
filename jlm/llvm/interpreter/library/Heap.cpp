#include "jlm/llvm/interpreter/library/Heap.hpp"

#include <llvm/ADT/StringMap.h>

#include <cerrno>
#include <cstdlib>

namespace jlm::llvm::interpreter {
namespace {

Cell Allocate(Invocation &call, uint64_t size, uint64_t alignment = 1, bool isZeroed = false) {
  const bool isValid = std::has_single_bit(alignment);
  const Cell block =
      isValid ? call.machine.memory().Allocate(size, alignment, call.plan.node, isZeroed) : Cell();
  if (block.bits == 0)
    errno = isValid ? ENOMEM : EINVAL;
  call.results = {block};
  return block;
}

void Malloc(Invocation &call) {
  Allocate(call, call.Number(0));
}

void AlignedAlloc(Invocation &call) {
  Allocate(call, call.Number(1), call.Number(0));
}

void Calloc(Invocation &call) {
  Allocate(call, ::llvm::SaturatingMultiply(call.Number(0), call.Number(1)), 1, /*isZeroed=*/true);
}

void PosixMemalign(Invocation &call) {
  const Cell block = Allocate(call, call.Number(2), call.Number(1));
  call.results = {{block.bits == 0 ? static_cast<uint64_t>(errno) : 0}};
  if (block.bits != 0)
    call.machine.memory().StorePointer(call[0], block);
}

void Free(Invocation &call) {
  call.machine.memory().Free(call[0]);
}

void Reallocate(Invocation &call, uint64_t size) {
  Memory &memory = call.machine.memory();
  const Cell &old = call[0];
  if (Need(old, "a realloc of") == 0) {
    Allocate(call, size);
    return;
  }
  const uint64_t oldSize = memory.SizeOfBlock(old);
  call.results = {Cell()};
  if (size > 0 && Allocate(call, size).bits == 0)
    return;
  memory.Copy(call.results[0], old, std::min(size, oldSize));
  memory.Free(old);
}

void CopyString(Invocation &call) {
  Memory &memory = call.machine.memory();
  const uint64_t size = memory.ReadString(call[0]).size() + 1;
  memory.Copy(Allocate(call, size), call[0], size);
}

template <bool IsAligned>
void New(Invocation &call) {
  Machine &machine = call.machine;
  while (Allocate(call, call.Number(0), IsAligned ? call.Number(1) : 1).bits == 0) {
    // The host's own handler has nothing to do with the program.
    const Cell handler =
        machine.memory().WithObject({std::bit_cast<uint64_t>(std::get_new_handler())});
    const Object *object = machine.memory().ObjectOf(handler);
    if (!object || object->kind != Object::Kind::Function) {
      machine.outside().Throw(call, std::make_exception_ptr(std::bad_alloc()));
      return;
    }
    machine.CallAt(handler, *FunctionType::Create(nullptr, Types()), {});
  }
}

} // namespace

Intercept FindHeapFunction(std::string_view name) {
  static const ::llvm::StringMap<void (*)(Invocation &)> table{
      {"malloc", Malloc},
      {"calloc", Calloc},
      {"aligned_alloc", AlignedAlloc},
      {"memalign", AlignedAlloc},
      {"posix_memalign", PosixMemalign},
      {"realloc", [](Invocation &call) { Reallocate(call, call.Number(1)); }},
      {"reallocarray",
       [](Invocation &call) {
         Reallocate(call, ::llvm::SaturatingMultiply(call.Number(1), call.Number(2)));
       }},
      {"strdup", CopyString},
      {"free", Free},
      {"malloc_usable_size",
       [](Invocation &call) {
         call.results = {{call.Number(0) == 0 ? 0 : call.machine.memory().SizeOfBlock(call[0])}};
       }},
      {"_Znwm", New<false>},
      {"_Znam", New<false>},
      {"_ZnwmSt11align_val_t", New<true>},
      {"_ZnamSt11align_val_t", New<true>},
      {"_ZnwmRKSt9nothrow_t", Malloc},
      {"_ZnamRKSt9nothrow_t", Malloc},
  };
  if (name.starts_with("_ZdlPv") || name.starts_with("_ZdaPv"))
    return Free;
  return table.lookup(name);
}

} // namespace jlm::llvm::interpreter
