#pragma once

// What the points-to analysis leaves on the graph: each access and call is marked with the memory
// that it may touch. The marks are metadata, so they follow a node through inlining and every other
// copy. A node without one may touch anything.
//
// An object has the same name in all functions, since their marks meet by inlining.
//
// They stay true as long as no pass lets one object do the work of two. A pass that does, or that
// gives an access more bytes, drops the marks of those nodes.

#include "jlm/llvm/ir/ByteRange.hpp"
#include "jlm/llvm/ir/Metadata.hpp"

namespace jlm::llvm {

/// What code outside the module can do to an object.
enum class Exposure : uint8_t {
  Private,
  /// It can call a function of the module that reads the object.
  ReadOutside,
  /// Or one that writes it.
  WrittenOutside,
  /// It may have the address.
  Escaped,
  /// No object has this.
  None,
};

/// A global, or all objects that one alloca or one call makes. Several may have been made one.
struct MemoryObject {
  /// For a global, or with an address for what that function makes there.
  static std::string NameOf(const Symbol &symbol, const Output *address = nullptr);

  uint32_t number;
  /// As a dump spells it, such as `@table` or `@f:%node.7`.
  std::string name;
  Exposure exposure;

  auto Key() const { return std::tie(number, name, exposure); }
};

struct MemorySet {
  struct Part {
    const MemoryObject *object;
    ByteRange bytes;

    bool operator==(const Part &) const = default;
    friend size_t hash_value(const Part &part) {
      return rvsdg::HashOf(std::tie(part.object, part.bytes));
    }
  };

  /// Sorts the parts, and drops those that say nothing new. It holds all objects too that have at
  /// least the exposure `others`.
  MemorySet(std::vector<Part> parts, Exposure others);

  const std::vector<Part> &parts() const { return parts_; }
  Exposure others() const { return others_; }
  bool IsEmpty() const { return parts_.empty() && others_ == Exposure::None; }
  bool Overlaps(const MemorySet &other) const;

  auto Key() const { return std::tie(parts_, others_); }

private:
  std::vector<Part> parts_;
  Exposure others_;
  /// The highest among its objects.
  Exposure highest_ = Exposure::Private;
};

struct MemoryMarks {
  const MemorySet *touched;
  /// To free an object counts as writing it.
  const MemorySet *written;

  static constexpr auto Kind = MetadataKind::Marks;
  auto Key() const { return std::tie(touched, written); }
};

/// For an access that is to take more bytes of the same objects.
void WidenMarksToObjects(rvsdg::Annotations &annotations, Module &module);

/// False only if their marks say that the two touch no byte in common.
inline bool MayTouchAlike(const Node &one, const Node &other) {
  const auto *ours = MetadataOf<MemoryMarks>(one.annotations);
  const auto *theirs = ours ? MetadataOf<MemoryMarks>(other.annotations) : nullptr;
  return !theirs || ours->touched->Overlaps(*theirs->touched);
}

/// The same for the bytes that the first one writes.
inline bool MayWriteWhatIsTouched(const Node &writer, const Node &other) {
  const auto *ours = MetadataOf<MemoryMarks>(writer.annotations);
  const auto *theirs = ours ? MetadataOf<MemoryMarks>(other.annotations) : nullptr;
  return !theirs || ours->written->Overlaps(*theirs->touched);
}

} // namespace jlm::llvm
