#pragma once

#include "transforms/vectorize/FlatRecords.hpp"
#include "transforms/vectorize/MemoryRecipes.hpp"
#include "transforms/vectorize/Subject.hpp"
#include "transforms/vectorize/Widener.hpp"

namespace jlm::transforms::vectors {

/// Chooses the recipes for the loads and stores of one vector loop. A load waits until its value is
/// asked for, or until the next store.
class AccessWidener {
public:
  AccessWidener(Widener &widener, const Subject &subject)
      : widener_(widener), draft_(widener.draft()), groups_(subject.groups), exits_(subject.exits),
        target_(subject.target) {}

  /// To be called in the order in which the accesses run.
  void Add(const NestAccess &access);
  /// Makes the loads that still wait.
  void Flush();
  /// Stores a scalar once, at a store's invariant address.
  void StoreOnce(const NestAccess &store, Recipe &value);
  /// Calls `use` with a widener for which field 0 of the records stands for all fields, in as many
  /// times the vectors.
  void Flatten(const FlatRecords &flat, const std::function<void(Widener &)> &use);

private:
  /// `stored` is null for a load.
  Recipe &Widen(const NestAccess &access, Recipe *stored);
  Recipe &WidenUniform(const NestAccess &access, Recipe *stored, Recipe *mask);
  Recipe &WidenGroup(const AccessGroup &group);
  /// False if the records must be taken apart.
  bool StoreFlat(const AccessGroup &group);
  /// An access to the records from `first` on, as to a plain array.
  Recipe &WidenFlat(const NestAccess &first, Recipes stored);
  Recipe *MaskFor(const NestAccess &access);
  bool IsUniform(const NestAccess &access) const;
  bool PrefersGather(const NestAccess &access, bool isMasked) const;
  Recipe &AddressesOf(const NestAccess &access, Form form);

  /// Makes the recipe, with the other operands brought into the given form.
  template <class T, class... Arguments>
  T &Make(const NestAccess &access, Form form, Access::Parts parts, const Arguments &...arguments);

  Widener &widener_;
  Draft &draft_;
  const AccessGroups &groups_;
  const EarlyExits &exits_;
  const Target &target_;
  Outputs waiting_;
  /// The latest store that has its recipe.
  const NestAccess *lastStore_ = nullptr;
  ::llvm::DenseMap<const AccessGroup *, Recipe *> loadedGroups_;
};

} // namespace jlm::transforms::vectors
