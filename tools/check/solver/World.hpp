#pragma once

// Symbolic values, and what the two sides of a proof share: their inputs and the objects in memory.

#include "jlm/llvm/ir/Module.hpp"
#include "tools/check/solver/Formula.hpp"

#include <deque>
#include <map>

namespace jlm::solver {

using namespace jlm::llvm;

/// A number or a pointer.
struct Scalar {
  Number AsNumber() const { return number ? *number : Number(*As<FloatType>(*type), bits); }

  const Type *type;
  Bits bits;
  Truth isPoison;
  /// For a pointer, the number of the object that it may access; 0 for none.
  Bits object;
  /// A float that has been computed. With this, the solver need not go through its bits.
  std::optional<Number> number = std::nullopt;
};

Scalar Pick(const Truth &isFirst, const Scalar &first, const Scalar &second);

/// A value with more would take the solver too long anyway.
constexpr size_t MaxScalars = 256;

/// The scalars of a value, in the order of their indices. A state has none.
using Scalars = std::vector<Scalar>;

/// The types of those.
std::vector<const Type *> ScalarTypesOf(const Type &type);

/// Whether the second is allowed where the first was.
Truth Refines(const Scalar &source, const Scalar &target);
Truth Refines(z3::context &context, const Scalars &source, const Scalars &target);

class World {
public:
  /// The objects from this number on are allocas.
  static constexpr uint64_t FirstLocal = 128;

  struct Input {
    std::string name;
    Scalars value;
  };

  World(z3::context &context, const DataLayout &layout) : context_(context), layout_(layout) {}

  z3::context &context() const { return context_; }
  const DataLayout &layout() const { return layout_; }
  const std::deque<Input> &inputs() const { return inputs_; }
  uint32_t WidthOf(const Type &scalar) const;

  /// An unknown, which is the same wherever that name is asked for.
  Bits Variable(const std::string &name, uint32_t width) const;
  /// What an unknown function of that name gives.
  Bits Apply(const std::string &name, std::span<const Bits> arguments, uint32_t width) const;
  /// A scalar that is not poison, and points to nothing.
  Scalar Plain(const Type &type, const Bits &bits) const;
  /// Any value of the type, which a counterexample shows under that name.
  const Scalars &AddInput(const std::string &name, const Type &type, bool mayBePoison = true);

  /// The address of a function or a global.
  Scalar AddressOf(const Symbol &symbol);
  /// The address of the alloca that has this name on both sides.
  Scalar AddressOfLocal(const std::string &name, const Type &pointer, uint64_t size,
                        uint64_t alignment);
  /// For the number of an object that is none of those.
  void AddObject(const Bits &object) { objects_.push_back({object, false}); }
  Truth IsLocal(const Bits &object) const;
  Truth IsConstant(const Bits &object) const;
  /// Whether so many bytes from the address on lie in the object. With 0, the end does too.
  Truth IsWithin(const Bits &object, const Bits &address, uint64_t size);
  /// The byte at an address before anything is stored, for an object that is not local.
  Scalar InitialByte(const Bits &object, const Bits &address);
  /// Whether a constant global has bytes of which nothing is assumed.
  bool HasUnknownConstants() const { return hasUnknownConstants_; }
  /// From now on it matters that objects do not overlap. That takes time, so it is not the default.
  void ExposeAddresses() { exposesAddresses_ = true; }

  void Assume(const Truth &fact) { assumed_ = assumed_ && fact; }
  /// All that was assumed, and what holds of all objects.
  Truth Assumptions() const;

private:
  struct Object {
    Bits number;
    /// It may be merged with another constant.
    bool isConstant;
  };

  void AssumeContents(const Symbol &constant, const Scalar &address);
  Bits BaseOf(const Bits &object) const;
  Bits SizeOf(const Bits &object) const;
  Scalar NewObject(const std::string &name, const Type &pointer, uint64_t number,
                   uint64_t alignment);

  z3::context &context_;
  const DataLayout &layout_;
  Truth assumed_{context_, true};
  std::deque<Input> inputs_;
  std::map<std::string, Scalar> addresses_;
  std::vector<Object> objects_;
  uint64_t numGlobals_ = 0;
  uint64_t numLocals_ = 0;
  bool exposesAddresses_ = false;
  bool usesBounds_ = false;
  bool hasUnknownConstants_ = false;
};

} // namespace jlm::solver
