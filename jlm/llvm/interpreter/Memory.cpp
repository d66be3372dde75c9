// The life of objects. Accesses.cpp has the rest of `Memory`.

#include "jlm/llvm/interpreter/Memory.hpp"

#include <llvm/Support/MathExtras.h>

#include <cstdlib>
#include <malloc.h>

namespace jlm::llvm::interpreter {
namespace {

using Kind = Object::Kind;

/// `Object::pointers` relies on eight, and `malloc` promises this.
constexpr uint64_t MinAlignment = 16;

/// Room for allocas. The host commits only the pages that are used.
constexpr uint64_t MaxStackBytes = 256U << 20U;

/// No host maps the first page, so an address in it is null with an offset.
constexpr uint64_t FirstPage = 4096;

constexpr uint32_t ForeignIndex = 1;

uint64_t AllocateOnHost(uint64_t size, uint64_t alignment, bool isZeroed) {
  size = std::max<uint64_t>(size, 1);
  if (alignment <= MinAlignment)
    return std::bit_cast<uint64_t>(isZeroed ? std::calloc(size, 1) : std::malloc(size));
  void *block = std::aligned_alloc(alignment, ::llvm::alignTo(size, alignment));
  return std::bit_cast<uint64_t>(block && isZeroed ? std::memset(block, 0, size) : block);
}

} // namespace

Memory::Memory(const Module &module, const InterpreterOptions &options, bool isSealed)
    : module_(module), options_(options), isSealed_(isSealed), objects_(1) {
  // No pointer has this tag, so an access without an object always goes through `Admit`.
  objects_[0].tag = UINT64_MAX;
  Open(Add(Kind::Foreign, FirstPage, INT64_MAX, nullptr), /*isWritable=*/true);
}

Memory::~Memory() {
  for (const auto &[address, index] : byAddress_) {
    // The C library may still hold a block, as it does one given to `setvbuf`, or have freed it.
    const Kind kind = objects_[index].kind;
    if (kind == Kind::Global || (kind == Kind::Heap && !options_.callsNativeCode))
      std::free(HostAddress(address));
  }
}

Cell Memory::Add(Kind kind, uint64_t base, uint64_t size, const Node *origin) {
  if (freeEntries_.empty()) {
    freeEntries_.push_back(objects_.size());
    objects_.emplace_back().tag = Tag{freeEntries_.back()} << IndexShift;
  }
  const uint32_t index = freeEntries_.back();
  freeEntries_.pop_back();

  Object &object = objects_[index];
  object.tag = (object.tag & ~OnStack) | (kind == Kind::Stack ? OnStack : 0);
  object.kind = kind;
  object.base = base;
  object.size = size;
  object.origin = origin;
  object.symbol = nullptr;
  object.readable = object.writable = kind == Kind::Stack || kind == Kind::Heap ? size : 0;
  if (kind == Kind::Stack) {
    stack_.push_back(index);
  } else if (kind != Kind::Foreign) {
    // Native code has freed a block of ours if its address comes up again.
    if (const auto stale = byAddress_.find(base); stale != byAddress_.end())
      Retire(objects_[stale->second]);
    byAddress_[base] = index;
  }
  return {base, object.tag};
}

void Memory::Retire(Object &object) {
  const Tag index = object.tag >> IndexShift;
  object.tag = (index << IndexShift) | static_cast<uint32_t>(object.tag + NextUse);
  if (object.kind != Kind::Foreign)
    numBytes_ -= object.size;
  if (object.kind == Kind::Stack) {
    // The next call is likely to need the same room.
    object.pointers.clear();
    object.marks.clear();
  } else {
    object.pointers = std::vector<Cell>();
    object.marks = std::vector<uint8_t>();
  }
  freeEntries_.push_back(index);
}

void Memory::Reserve(uint64_t bytes) {
  if (bytes > options_.maxBytes - numBytes_)
    Overspend(options_.maxBytes, "bytes");
  numBytes_ += bytes;
}

Cell Memory::AddGlobal(const Symbol &symbol, uint64_t size, uint64_t alignment) {
  Reserve(size);
  const uint64_t base = AllocateOnHost(size, alignment, /*isZeroed=*/true);
  if (base == 0)
    Refuse("a program with a variable of " + std::to_string(size) + " bytes: there is no room");
  const Cell pointer = Add(Kind::Global, base, size, nullptr);
  objects_[pointer.tag >> IndexShift].symbol = &symbol;
  return pointer;
}

Cell Memory::AddFunction(const Symbol &symbol, uint64_t address) {
  // Two names of the C library may be one function.
  if (const auto known = byAddress_.find(address); known != byAddress_.end())
    return {address, objects_[known->second].tag};
  const Cell pointer = Add(Kind::Function, address, 0, nullptr);
  objects_[pointer.tag >> IndexShift].symbol = &symbol;
  return pointer;
}

void Memory::Open(const Cell &pointer, bool isWritable) {
  Object &object = objects_[pointer.tag >> IndexShift];
  object.readable = object.size;
  object.writable = isWritable ? object.size : 0;
}

Cell Memory::Allocate(uint64_t size, uint64_t alignment, const Node *origin, bool isZeroed) {
  // No address space is this large, so the program must expect a failure.
  constexpr uint64_t Impossible = uint64_t{1} << 47U;
  if (size >= Impossible)
    return {};
  Reserve(size);
  const uint8_t byte = isZeroed ? 0 : options_.arbitraryByte;
  const uint64_t base = AllocateOnHost(size, alignment, byte == 0);
  if (base == 0) {
    numBytes_ -= size;
    return {};
  }
  if (byte != 0)
    std::memset(HostAddress(base), byte, size);
  return Add(Kind::Heap, base, size, origin);
}

uint64_t Memory::SizeOfBlock(const Cell &pointer) {
  Need(pointer, "a free of");
  if (Dangles(pointer))
    Undefined("a free of an object that has already ended");
  const Object *object = ObjectOf(WithObject(pointer));
  if (!object || pointer.bits < FirstPage)
    Undefined("a free of an address that belongs to no object");
  if (object->kind == Kind::Foreign)
    return malloc_usable_size(HostAddress(pointer.bits));
  if (object->kind != Kind::Heap || object->base != pointer.bits)
    Undefined("a free of an address that no allocation gave, in " + Describe(*object));
  return object->size;
}

void Memory::Free(const Cell &pointer) {
  if (pointer.bits == 0 && !pointer.marks())
    return;
  const Tag index = WithObject(pointer).tag >> IndexShift;
  SizeOfBlock(pointer);
  byAddress_.erase(pointer.bits);
  if (index != ForeignIndex)
    Retire(objects_[index]);
  std::free(HostAddress(pointer.bits));
}

void Memory::SurrenderBlocksAt(const Cell &pointer) {
  // Enough for the string within a string stream.
  constexpr uint64_t NumPointers = 64;
  const Object *holder = ObjectOf(pointer);
  const uint64_t first = holder ? (pointer.bits - holder->base) / 8 : 0;
  for (uint64_t i = first; holder && i < std::min(first + NumPointers, holder->pointers.size());
       ++i) {
    const Cell held = holder->pointers[i];
    Object &block = objects_[held.tag >> IndexShift];
    if (block.tag != held.tag || block.kind != Kind::Heap || block.base != held.bits)
      continue;
    byAddress_.erase(block.base);
    numBytes_ -= block.size;
    const Tag tag = block.tag;
    block = objects_[ForeignIndex];
    block.tag = tag;
  }
}

Cell Memory::Push(uint64_t size, uint64_t alignment, const Node *origin) {
  const uint64_t capacity = std::min(options_.maxBytes, MaxStackBytes);
  if (!stackBytes_)
    stackBytes_ = std::make_unique_for_overwrite<char[]>(capacity);
  const auto bottom = std::bit_cast<uint64_t>(stackBytes_.get());
  // With a gap, the end of one object is not the start of the next.
  const uint64_t top =
      stack_.empty() ? bottom : objects_[stack_.back()].base + objects_[stack_.back()].size + 1;
  const uint64_t base = ::llvm::alignToPowerOf2(top, std::max(alignment, MinAlignment));
  if (size > capacity || base + size > bottom + capacity)
    Overspend(capacity, "bytes for the stack");
  Reserve(size);
  std::memset(HostAddress(base), options_.arbitraryByte, size);
  return Add(Kind::Stack, base, size, origin);
}

void Memory::Pop() {
  Retire(objects_[stack_.back()]);
  stack_.pop_back();
}

uint64_t Memory::SetAlive(const Cell &pointer, bool isAlive) {
  Object &object = objects_[pointer.tag >> IndexShift];
  if (object.tag != pointer.tag || object.kind != Kind::Stack)
    return 0;
  object.readable = object.writable = isAlive ? object.size : 0;
  object.pointers.clear();
  object.marks.clear();
  std::memset(HostAddress(object.base), options_.arbitraryByte, object.readable);
  return object.readable;
}

Cell Memory::WithObject(Cell pointer) const {
  if (pointer.tag != 0 || pointer.bits < FirstPage || isSealed_)
    return pointer;
  const auto holds = [&](uint32_t index) {
    return pointer.bits - objects_[index].base <= objects_[index].size;
  };
  const auto onStack = std::ranges::upper_bound(stack_, pointer.bits, {},
                                                [&](uint32_t i) { return objects_[i].base; });
  if (onStack != stack_.begin() && holds(onStack[-1]))
    return {pointer.bits, objects_[onStack[-1]].tag};
  const auto next = byAddress_.upper_bound(pointer.bits);
  const bool isOurs = next != byAddress_.begin() && holds(std::prev(next)->second);
  // A run that checks a rule has no foreign memory, and a wrong rule may make any pointer.
  if (!isOurs && options_.isPedantic && !options_.callsNativeCode)
    return pointer;
  return {pointer.bits, objects_[isOurs ? std::prev(next)->second : ForeignIndex].tag};
}

} // namespace jlm::llvm::interpreter
