#pragma once

#include "jlm/llvm/analysis/points-to/Solver.hpp"
#include "jlm/llvm/analysis/points-to/Wrappers.hpp"
#include "rvsdg/SideTable.hpp"

namespace jlm::llvm::points_to {

/// How much is done to some memory.
enum class Impact : uint8_t {
  None,
  Reads,
  /// It is written only on a way that leaves the function neither by a return nor by unwinding.
  WritesAndStops,
  Writes,
};

/// What a node does to memory.
struct NodeEffects {
  struct Access {
    Pointer address;
    uint64_t size;
    bool writes;
    /// It lets the program see what is there. To free or to overwrite does not.
    bool reads = !writes;
  };

  /// Null for what a function does on entry.
  Node *node;
  ::llvm::SmallVector<Access, 1> accesses = {};
  /// It also does whatever this function does, or those that this call may run.
  const Symbol *callee = nullptr;
  const Call *indirectCall = nullptr;
  /// It does that to all that has escaped, and may call any function that has.
  Impact outside = Impact::None;
  /// Its function never gets past it, by a return or by unwinding.
  bool isDoomed = false;
  /// What it does cannot be said in terms of objects, and is nothing to its function's callers.
  bool isUnmarked = false;
};

/// What makes an object.
struct Origin {
  /// The global itself, or the function that makes it. Null for the solver's own objects.
  const Symbol *symbol = nullptr;
  /// The result of an alloca or a call, or a parameter that is passed by value.
  const Output *address = nullptr;
  bool isOnStack = false;
};

/// Whether the functions that are not `IsFollowed` are analyzed too. Little can be said of them.
enum class Bodies : uint8_t { All, OnlyFollowed };

/// A module as constraints.
///
/// A pointer that becomes a number escapes, and one that comes from a number is unknown. That goes
/// for memory too: to load a number leaks the pointers in those bytes, and to store one makes them
/// unknown. An aggregate or a vector is one variable for all its pointers.
class Constraints {
public:
  Constraints(Module &module, Solver &solver, Bodies bodies);

  /// By the index of the function's symbol.
  const std::vector<std::vector<NodeEffects>> &effects() const { return effects_; }
  /// The object of a symbol is its index.
  Origin OriginOf(Object object) const {
    return object < origins_.size() ? origins_[object] : Origin();
  }
  /// For a call that `Wrappers::Allocates`.
  Object ObjectMadeBy(const Node &call) const { return objectsOfCalls_.at(&call); }
  const Wrappers &wrappers() const { return wrappers_; }

private:
  static bool HoldsPointer(const Type &type);

  // Symbols, in `SymbolConstraints.cpp`.
  void Declare(const Symbol &symbol);
  void AddLinkage(const Symbol &symbol);
  void Define(const Symbol &symbol);
  void AddFunction(const Symbol &function);
  void AddInitializer(Object variable, Output &value, Offsets offsets);
  Object AddObject(Origin origin);

  // Values and accesses, in `Constraints.cpp`.
  void AddRegion(const Region &region, bool isDoomed);
  void AddSimple(Node &node);
  void AddPure(Node &node);
  void AddAccess(Node &node);
  /// A few bytes may change a pointer into one to any other place.
  void AddPartialWrite(Pointer address, uint64_t size);
  void AddConversion(Node &node);
  void AddOpaque(const Node &node);
  void LeakOperands(const Node &node);
  Pointer PointerOf(Output &value);
  Pointer PointerOfOrigin(Output &origin);
  Variable VariableOf(Output &value) { return PointerOf(value).variable; }
  void Connect(Output &to, Output &from);
  NodeEffects &AddEffects(Node *node);

  // Calls, in `CallConstraints.cpp`.
  void AddCall(Node &node);
  void AddDirectCall(Node &node, const Symbol &callee);
  void AddIndirectCall(Node &node);
  void AddOutsideCall(Node &node);
  /// For a call that does what its footprint says, and no more.
  void AddFootprint(Node &node);
  Object AddAllocation(const Node &call);
  /// Makes a new object what one call of a wrapper gives.
  void Inherit(const Symbol &wrapper, Object heir);

  Module &module_;
  Solver &solver_;
  Wrappers wrappers_;
  std::vector<Origin> origins_;
  ::llvm::DenseMap<const Node *, Object> objectsOfCalls_;
  /// By the index of the symbol.
  std::vector<Variable> addresses_;
  std::vector<Signature> signatures_;
  std::vector<std::vector<NodeEffects>> effects_;

  /// For the definition at hand.
  const Symbol *symbol_ = nullptr;
  rvsdg::SideTable<Output, std::optional<Pointer>> pointers_;
  bool isDoomed_ = false;
};

} // namespace jlm::llvm::points_to
