#pragma once

#include "jlm/llvm/interpreter/Shape.hpp"

#include <cstring>
#include <map>

namespace jlm::llvm::interpreter {

inline char *HostAddress(uint64_t address) {
  return std::bit_cast<char *>(address);
}

/// A variable, a heap block or a function. Its bytes lie at a real address, in native layout.
struct Object {
  enum class Kind : uint8_t { Global, Stack, Heap, Function, Foreign };

  /// The tag of the pointers to it. It changes when the object ends, and the entry is used again.
  Tag tag = 0;
  uint64_t base = 0;
  /// The bytes that may be accessed without further ado: `size`, or none.
  uint64_t readable = 0;
  uint64_t writable = 0;
  /// For each eight bytes, the pointer that was stored there. Native code may have overwritten it,
  /// so it counts only while its bits are in memory. Both tables end after their last entry.
  std::vector<Cell> pointers;
  /// For each byte, its marks.
  std::vector<uint8_t> marks;

  uint64_t size = 0;
  Kind kind = Kind::Foreign;
  const Symbol *symbol = nullptr;
  /// The alloca or the call that made it.
  const Node *origin = nullptr;
};

/// All objects of a run, and checked accesses to them. What native code has made is one object,
/// `Foreign`, that covers the whole address space.
class Memory {
public:
  /// A run at compile time `isSealed`: it has no foreign memory, and cannot know addresses.
  Memory(const Module &module, const InterpreterOptions &options, bool isSealed);
  Memory(const Memory &) = delete;
  Memory &operator=(const Memory &) = delete;
  ~Memory();

  /// The mark for the bits of an address.
  Tag address_mark() const { return isSealed_ ? mark::Unknown : 0; }

  // Objects. Each is aligned to at least 16 bytes.

  /// All zero, and closed until `Open`. An access to a closed global first calls `onFirstAccess`.
  Cell AddGlobal(const Symbol &symbol, uint64_t size, uint64_t alignment);
  std::function<void(const Symbol &)> onFirstAccess;
  /// An object of no bytes, at an address that the caller chooses.
  Cell AddFunction(const Symbol &symbol, uint64_t address);
  void Open(const Cell &pointer, bool isWritable);

  /// Null if the host has no room.
  Cell Allocate(uint64_t size, uint64_t alignment, const Node *origin, bool isZeroed = false);
  /// The size of the heap block that starts there.
  uint64_t SizeOfBlock(const Cell &pointer);
  void Free(const Cell &pointer);
  /// Native code may now free or replace the heap blocks that the bytes at `pointer` point to. They
  /// become foreign.
  void SurrenderBlocksAt(const Cell &pointer);

  Cell Push(uint64_t size, uint64_t alignment, const Node *origin);
  size_t stack_height() const { return stack_.size(); }
  void PopTo(size_t height) {
    while (stack_.size() > height)
      Pop();
  }
  /// Gives the number of bytes that it has made fresh.
  uint64_t SetAlive(const Cell &pointer, bool isAlive);

  /// Counts bytes against the budget.
  void Reserve(uint64_t bytes);
  void Release(uint64_t bytes) { numBytes_ -= bytes; }

  // Pointers.

  /// Null if the pointer has no object, or that has ended.
  const Object *ObjectOf(const Cell &pointer) const {
    const Object &object = objects_[pointer.tag >> IndexShift];
    return object.tag == pointer.tag ? &object : nullptr;
  }
  /// Gives a pointer without an object the one at its address.
  Cell WithObject(Cell pointer) const;
  bool Dangles(const Cell &pointer) const {
    return pointer.HasObject() && !pointer.marks() && !ObjectOf(pointer);
  }

  // Accesses of up to eight bytes.

  [[gnu::always_inline]] Cell Load(const Cell &address, uint32_t size) {
    Object *object = &objects_[address.tag >> IndexShift];
    if (!Fits(*object, address, size, object->readable)) [[unlikely]] {
      if (IsOutsideLifetime(address, size))
        return {0, mark::Poison};
      object = &Admit(address, size, /*isWrite=*/false);
    }
    Cell value;
    std::memcpy(&value.bits, HostAddress(address.bits), size);
    const uint64_t offset = address.bits - object->base;
    if (size == 8 && offset % 8 == 0 && offset / 8 < object->pointers.size() &&
        object->pointers[offset / 8].bits == value.bits)
      value.tag = object->pointers[offset / 8].tag;
    if (offset < object->marks.size()) [[unlikely]]
      value.tag |= MarksIn(*object, offset, size);
    return value;
  }

  [[gnu::always_inline]] Cell LoadPointer(const Cell &address) {
    return AsPointer(Load(address, 8));
  }

  [[gnu::always_inline]] void Store(const Cell &address, uint32_t size, const Cell &value) {
    Object *object = &objects_[address.tag >> IndexShift];
    if (!Fits(*object, address, size, object->writable)) [[unlikely]]
      object = &Admit(address, size, /*isWrite=*/true);
    std::memcpy(HostAddress(address.bits), &value.bits, size);
    const uint64_t offset = address.bits - object->base;
    if (size == 8 && offset % 8 == 0 && offset / 8 < object->pointers.size() && !value.marks() &&
        object->marks.empty())
      object->pointers[offset / 8] = value;
    else if (value.tag != 0 || offset / 8 < object->pointers.size() || !object->marks.empty())
      RecordTag(*object, offset, size, value);
  }

  [[gnu::always_inline]] void StorePointer(const Cell &address, const Cell &pointer) {
    Store(address, 8, AsInteger(pointer));
  }

  /// `ptrtoint` and `inttoptr`. An integer keeps its object until something is computed from it.
  Cell AsInteger(const Cell &pointer) const {
    if (pointer.marks() || !pointer.HasObject())
      return {pointer.bits, pointer.marks()};
    return {pointer.bits, pointer.tag | address_mark()};
  }
  Cell AsPointer(const Cell &integer) const {
    if (integer.HasObject())
      return {integer.bits, integer.tag & ~mark::Unknown};
    return integer.bits == 0 ? integer : WithObject(integer);
  }

  // Accesses of any length.

  void StoreAll(const Cell &address, const Shape &shape, ArrayRef<Cell> cells);
  void Copy(const Cell &target, const Cell &source, uint64_t size);
  /// As `memcpy`, for ranges that are the same or have no byte in common.
  void CopyApart(const Cell &target, const Cell &source, uint64_t size);
  void Fill(const Cell &target, const Cell &byte, uint64_t size);
  void Write(const Cell &target, std::string_view bytes);
  /// Whether the bytes, which lie in the pointer's object, have no marks.
  bool IsPlain(const Cell &source, uint64_t size) const {
    return MarksIn(*ObjectOf(source), source.bits - ObjectOf(source)->base, size) == 0;
  }
  /// Bytes without marks.
  std::string_view Read(const Cell &source, uint64_t size);
  /// Without its terminator.
  std::string_view ReadString(const Cell &source);
  /// Native code may write to the pointer's object. It knows no poison, and may store the address
  /// of a new block where that of a freed one was.
  void Expose(const Cell &pointer);
  /// While it is so, a global's bytes cannot be read until they are written.
  void SetWriteOnly(const Cell &pointer, bool isWriteOnly);

private:
  /// From the top, a tag has the object's index, a count of that entry's uses, whether the object
  /// is on the stack, and the marks.
  static constexpr uint32_t IndexShift = 32;
  static constexpr Tag NextUse = 8;
  static constexpr Tag OnStack = 4;

  static bool Fits(const Object &object, const Cell &address, uint64_t size, uint64_t limit) {
    const uint64_t offset = address.bits - object.base;
    return object.tag == address.tag && offset <= limit && size <= limit - offset;
  }

  Cell Add(Object::Kind kind, uint64_t base, uint64_t size, const Node *origin);
  void Retire(Object &object);
  void Pop();

  /// The object of an access, which is valid after all; or else a fault that says why not.
  Object &Admit(const Cell &address, uint64_t size, bool isWrite);
  [[noreturn]] void Reject(const Cell &address, uint64_t size, bool isWrite) const;
  std::string Describe(const Object &object) const;
  bool IsOutsideLifetime(const Cell &address, uint64_t size) const;

  static Tag MarksIn(const Object &object, uint64_t offset, uint64_t size);
  static void RecordTag(Object &object, uint64_t offset, uint64_t size, const Cell &value);

  const Module &module_;
  const InterpreterOptions &options_;
  bool isSealed_;
  uint64_t numBytes_ = 0;

  std::vector<Object> objects_;
  std::vector<uint32_t> freeEntries_;
  /// The objects that are not on the stack, by address.
  std::map<uint64_t, uint32_t> byAddress_;

  /// The objects on the stack, which grows upwards.
  std::vector<uint32_t> stack_;
  std::unique_ptr<char[]> stackBytes_;
};

} // namespace jlm::llvm::interpreter
