// The accesses of `Memory` that are long or unusual, and the messages for those that are invalid.

#include "jlm/llvm/interpreter/Memory.hpp"
#include "rvsdg/TextDump.hpp"

#include <fmt/format.h>

namespace jlm::llvm::interpreter {
namespace {

using Kind = Object::Kind;

/// Among the marks of a byte: it must be written before it is read.
constexpr uint8_t Unwritten = 0x80;

/// The entries of a table from `first` up to `last`, as far as it has them.
template <class Table>
auto Slice(Table &table, uint64_t first, uint64_t last) {
  last = std::min<uint64_t>(last, table.size());
  first = std::min(first, last);
  return std::span(table).subspan(first, last - first);
}

template <class Entry>
void WriteEntries(std::vector<Entry> &table, uint64_t first, std::span<const Entry> entries) {
  if (entries.empty())
    return;
  table.resize(std::max<uint64_t>(table.size(), first + entries.size()));
  std::ranges::copy(entries, table.begin() + first);
}

} // namespace

Object &Memory::Admit(const Cell &address, uint64_t size, bool isWrite) {
  const Cell pointer = WithObject(address);
  const Object *closed = ObjectOf(pointer);
  if (closed && closed->kind == Kind::Global && closed->readable < closed->size)
    onFirstAccess(*closed->symbol);
  Object &object = objects_[pointer.tag >> IndexShift];
  if (!Fits(object, pointer, size, isWrite ? object.writable : object.readable))
    Reject(pointer, size, isWrite);
  return object;
}

void Memory::Reject(const Cell &address, uint64_t size, bool isWrite) const {
  Need(address, isWrite ? "a write through" : "a read through");
  const std::string access =
      fmt::format("a {} of {} byte{}", isWrite ? "write" : "read", size, size == 1 ? "" : "s");
  if (Dangles(address))
    Undefined(address.tag & OnStack
                  ? "use after return: " + access + " in a local variable that has ended"
                  : "use after free: " + access + " in a block that was freed");

  const Object *object = ObjectOf(address);
  if (!object && isSealed_ && address.bits != 0)
    Refuse("an access to a fixed address");
  if (!object || object->kind == Kind::Foreign)
    Undefined(access + " through a null or wild pointer");
  if (!Fits(*object, address, size, object->size))
    Undefined(fmt::format("out of bounds: {} at offset {} of {}", access,
                          static_cast<int64_t>(address.bits - object->base), Describe(*object)));
  Undefined(fmt::format("{} in {}, which is {}", access, Describe(*object),
                        object->kind == Kind::Stack ? "out of scope" : "constant"));
}

std::string Memory::Describe(const Object &object) const {
  if (object.kind == Kind::Function)
    return "the function @" + rvsdg::QuoteName(object.symbol->name);
  if (object.symbol)
    return fmt::format("@{} ({} bytes)", rvsdg::QuoteName(object.symbol->name), object.size);
  if (object.kind == Kind::Stack)
    return fmt::format("the local variable {}({} bytes)",
                       object.origin ? Reference(object.origin->output(0)) + " " : "", object.size);
  const std::string place =
      object.origin ? module_.source().PlaceOf(object.origin->annotations) : "";
  return fmt::format("a heap block ({} bytes{}{})", object.size,
                     place.empty() ? "" : ", allocated at ", place);
}

bool Memory::IsOutsideLifetime(const Cell &address, uint64_t size) const {
  const Object *object = ObjectOf(address);
  // At compile time that is a fault, so that a mistake is not folded away.
  return !isSealed_ && object && object->kind == Kind::Stack &&
         Fits(*object, address, size, object->size);
}

Tag Memory::MarksIn(const Object &object, uint64_t offset, uint64_t size) {
  Tag marks = 0;
  for (const uint8_t byte : Slice(object.marks, offset, offset + size))
    marks |= byte;
  if (marks & Unwritten)
    Refuse("a read of the initial value of @" + rvsdg::QuoteName(object.symbol->name) +
           ", which the constructor of another module may have changed");
  return marks;
}

void Memory::RecordTag(Object &object, uint64_t offset, uint64_t size, const Cell &value) {
  if (object.kind == Kind::Foreign)
    return;
  std::ranges::fill(Slice(object.pointers, offset / 8, (offset + size + 7) / 8), Cell());
  if (value.HasObject() && size == 8 && offset % 8 == 0) {
    object.pointers.resize(std::max<uint64_t>(object.pointers.size(), (offset / 8) + 1));
    object.pointers[offset / 8] = {value.bits, value.tag & ~mark::Any};
  }
  if (value.marks() && object.marks.size() < offset + size)
    object.marks.resize(offset + size);
  std::ranges::fill(Slice(object.marks, offset, offset + size), value.marks());
}

void Memory::StoreAll(const Cell &address, const Shape &shape, ArrayRef<Cell> cells) {
  for (size_t i = 0; i < shape.size(); ++i)
    Store(address.Plus(shape[i].offset()), shape[i].size(),
          shape[i].isPointer ? AsInteger(cells[i]) : cells[i]);
}

void Memory::CopyApart(const Cell &target, const Cell &source, uint64_t size) {
  Copy(target, source, size);
  if (target.bits != source.bits &&
      std::min(target.bits - source.bits, source.bits - target.bits) < size)
    Undefined("a memcpy between ranges that overlap");
}

void Memory::Copy(const Cell &target, const Cell &source, uint64_t size) {
  if (size == 0)
    return;
  if (IsOutsideLifetime(source, size) && ObjectOf(source)->readable == 0) {
    Fill(target, {0, mark::Poison}, size);
    return;
  }
  // The first access to a global may add objects, and so move them all.
  Admit(target, size, /*isWrite=*/true);
  const Object &from = Admit(source, size, /*isWrite=*/false);
  Object &to = Admit(target, size, /*isWrite=*/true);
  const uint64_t read = source.bits - from.base;
  const uint64_t written = target.bits - to.base;
  std::memmove(HostAddress(target.bits), HostAddress(source.bits), size);
  if (to.kind == Kind::Foreign)
    return;

  MarksIn(from, read, size);
  // The two ranges may overlap.
  const auto readMarks = Slice(from.marks, read, read + size);
  const auto readPointers =
      Slice(from.pointers, (read + 7) / 8, read % 8 == written % 8 ? (read + size) / 8 : 0);
  const ::llvm::SmallVector<uint8_t, 64> marks(readMarks.begin(), readMarks.end());
  const ::llvm::SmallVector<Cell, 16> pointers(readPointers.begin(), readPointers.end());
  RecordTag(to, written, size, {});
  WriteEntries<uint8_t>(to.marks, written, marks);
  WriteEntries<Cell>(to.pointers, (written + 7) / 8, pointers);
}

void Memory::Fill(const Cell &target, const Cell &byte, uint64_t size) {
  if (size == 0)
    return;
  Object &object = Admit(target, size, /*isWrite=*/true);
  std::memset(HostAddress(target.bits), static_cast<uint8_t>(byte.bits), size);
  RecordTag(object, target.bits - object.base, size, {0, byte.marks()});
}

void Memory::Write(const Cell &target, std::string_view bytes) {
  Fill(target, {}, bytes.size());
  std::ranges::copy(bytes, HostAddress(target.bits));
}

std::string_view Memory::Read(const Cell &source, uint64_t size) {
  if (size == 0)
    return {};
  const Object &object = Admit(source, size, /*isWrite=*/false);
  Need({0, MarksIn(object, source.bits - object.base, size)}, "a use of bytes that hold");
  return {HostAddress(source.bits), size};
}

std::string_view Memory::ReadString(const Cell &source) {
  const Object &object = Admit(source, 1, /*isWrite=*/false);
  const uint64_t length =
      strnlen(HostAddress(source.bits), object.base + object.size - source.bits);
  return Read(source, length + 1).substr(0, length);
}

void Memory::SetWriteOnly(const Cell &pointer, bool isWriteOnly) {
  Object &object = objects_[pointer.tag >> IndexShift];
  object.marks.resize(object.size);
  for (uint8_t &byte : object.marks)
    byte = isWriteOnly ? byte | Unwritten : byte & ~Unwritten;
}

void Memory::Expose(const Cell &pointer) {
  // Results are written at the address, or in a struct there.
  constexpr uint64_t NumPointers = 16;
  if (!ObjectOf(pointer))
    return;
  Object &object = objects_[pointer.tag >> IndexShift];
  object.marks.clear();
  const uint64_t first = (pointer.bits - object.base) / 8;
  for (Cell &entry : Slice(object.pointers, first, first + NumPointers)) {
    if (Dangles(entry))
      entry = {};
  }
}

} // namespace jlm::llvm::interpreter
