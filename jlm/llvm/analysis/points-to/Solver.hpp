#pragma once

// Andersen's inclusion constraints, with fields.
//
// A variable holds the objects that it may point into, each with its offsets. Memory that code
// outside the module can reach is implicit: a variable that may point to any of it is *unknown*,
// and an object that is part of it has *escaped*.
//
// A variable that gets too many targets makes them one object, as Steensgaard's analysis always
// does. That bounds the work for each constraint.

#include "jlm/llvm/ir/ByteRange.hpp"
#include "jlm/llvm/ir/Module.hpp"

#include <llvm/ADT/SmallVector.h>

#include <deque>

namespace jlm::llvm::points_to {

using Variable = uint32_t;
using Object = uint32_t;

/// Points to nothing, as null does.
constexpr Variable Nothing = 0;
/// It is unknown, and whatever is copied to it escapes. Numbers are this, as they may hide
/// pointers.
constexpr Variable Outside = 1;

/// What a variable points to, moved by some bytes.
struct Pointer {
  Variable variable = Nothing;
  Offsets shift = {};
};

struct Target {
  Object object;
  Offsets offsets;
  /// It has not been passed on yet.
  bool isNew = true;
};

enum class Storage : uint8_t { Writable, Constant, Function };

struct Signature {
  std::vector<Variable> parameters;
  Variable result = Nothing;
  bool isVariadic = false;
};

/// A call through a pointer.
struct Call {
  Variable callee;
  std::vector<Pointer> arguments;
  Variable result;
  /// It may run code that the analysis does not see.
  bool leavesModule = false;
};

class Solver {
public:
  explicit Solver(PointsToMethod method);

  Variable AddVariable();
  /// Without a signature, a call to it leaves the module once it has escaped.
  Object AddObject(Storage storage, std::optional<Signature> signature = std::nullopt);
  /// Some of the objects that `origin` stands for are `heir` from some moment on, contents and all.
  void AddHeir(Object origin, Object heir);

  void AddAddress(Variable pointer, Object object, Offsets offsets = {});
  /// `to = from`
  void AddCopy(Variable to, Pointer from);
  /// `to = *address`
  void AddLoad(Variable to, Pointer address, uint64_t size);
  /// `*address = value`
  void AddStore(Pointer address, uint64_t size, Pointer value);
  /// The same for an initializer, which a constant has too.
  void AddContents(Object object, ByteRange bytes, Pointer value);
  /// As `memcpy` does.
  void AddBlockCopy(Pointer to, Pointer from, uint64_t size);
  /// Programs add the distance between two blocks to pointers into one, as after `realloc`. So the
  /// objects become one.
  void AddDifference(Variable one, Variable other);
  const Call &AddCall(Call call);
  void Escape(Object object);

  void Solve();

  size_t NumObjects() const { return objects_.size(); }
  bool IsUnknown(Variable pointer) const { return variables_[pointer].isUnknown; }
  /// An unknown pointer need not list those that have escaped. Ask `Find` for each object.
  std::span<const Target> TargetsOf(Variable pointer) const { return variables_[pointer].targets; }
  /// The object that stands for all that have been made one with this.
  Object Find(Object object) const;
  bool IsAlone(Object object) const { return At(object).numMembers == 1; }
  bool HasEscaped(Object object) const { return At(object).hasEscaped; }
  Storage StorageOf(Object object) const { return At(object).storage; }
  std::span<const Object> HeirsOf(Object object) const { return At(object).heirs; }
  /// The objects to which it may hold a pointer, some of them more than once.
  std::vector<Object> ContentsOf(Object object) const;

private:
  /// What is done with each target of a variable.
  struct Use {
    enum class Kind : uint8_t { Load, Store, CopyFrom, CopyTo, Call };

    Kind kind;
    /// From the target's offsets on.
    ByteRange bytes = {};
    /// What is loaded to or stored.
    Pointer value = {};
    /// The buffer of a block copy, or the call.
    uint32_t index = 0;
  };

  struct VariableState {
    ::llvm::SmallVector<Target, 1> targets;
    ::llvm::SmallVector<Pointer, 0> copiesTo;
    ::llvm::SmallVector<Use, 0> uses;
    bool isUnknown = false;
    bool hasSaidUnknown = false;
    bool leaks = false;
    /// Its targets of one kind become one object. Functions never do.
    bool unifies = false;
    /// Likewise, and whether they have escaped or not.
    bool isDifference = false;
    bool isQueued = false;
  };

  /// What is stored to some bytes of an object, or loaded from them.
  struct Cell {
    ByteRange bytes;
    Variable variable;
  };

  /// What is stored in an object is also in another one, if it comes to lie in the window there.
  struct Link {
    Object to;
    Offsets shift;
    ByteRange window;
  };

  struct ObjectState {
    Storage storage;
    std::optional<Signature> signature;
    ::llvm::SmallVector<Cell, 0> stores = {};
    ::llvm::SmallVector<Cell, 0> loads = {};
    ::llvm::SmallVector<Link, 0> links = {};
    ::llvm::SmallVector<Object, 0> heirs = {};
    /// Those that leave the module if it escapes.
    ::llvm::SmallVector<Call *, 0> calls = {};
    uint32_t numMembers = 1;
    bool hasEscaped = false;
  };

  const ObjectState &At(Object object) const { return objects_[Find(object)]; }
  ObjectState &At(Object object) { return objects_[Find(object)]; }

  // Variables, in `Solver.cpp`.
  void Enqueue(Variable variable);
  void MarkUnknown(Variable pointer);
  void MarkLeaks(Variable pointer);
  void AddEdge(Variable to, Pointer from);
  void AddUse(Variable pointer, const Use &use);
  bool Unifies(const VariableState &state, Object one, Object other) const;
  void Propagate(Variable variable);
  void Apply(const Use &use, Object object, Offsets offsets);
  void ApplyToUnknown(const Use &use);

  // Objects, in `SolverObjects.cpp`.
  bool IsWrittenOutside(Object object) const;
  Variable CellOf(Object object, ByteRange bytes, bool isStore);
  void AddLink(Object from, const Link &link);
  void CopyAlong(const Link &link, const Cell &cell);
  void Bind(Call &call, Object callee);
  void LeaveModule(Call &call);
  void Unify(Object one, Object other);
  /// Does what was put off so that no step calls itself, and says whether there was any.
  bool CatchUp();
  void Absorb(Object old);
  void Expose(Object object);

  PointsToMethod method_;
  /// These grow while references into them are in use.
  std::deque<VariableState> variables_;
  std::deque<ObjectState> objects_;
  std::deque<Call> calls_;
  mutable std::vector<Object> parents_;
  std::vector<std::pair<Variable, Variable>> differences_;

  std::deque<Variable> queue_;
  std::vector<Object> toAbsorb_;
  std::vector<Object> toExpose_;
  std::vector<std::pair<Link, Cell>> toCopy_;
};

} // namespace jlm::llvm::points_to
