#pragma once

#include "transforms/Registry.hpp"

namespace jlm::driver {

/// What scripts have added to the built-in passes and rules. Unlike in a `Registry`, a name may be
/// defined again, as happens whenever a notebook's cell is run again.
class Extensions {
public:
  using Extend = std::function<void(transforms::Registry &)>;
  /// Later definitions have higher ones.
  using Number = uint64_t;

  /// Takes the place of an earlier definition of the name. If `extend` throws, nothing is changed.
  Number Define(const std::string &name, Extend extend);
  /// Does nothing if the definition is gone already.
  void Remove(Number definition);

  /// It never changes, so a run can go on with it while definitions come and go.
  const std::shared_ptr<const transforms::Registry> &registry() const { return registry_; }

  Number latest() const { return latest_; }
  /// The definitions after that one, for another registry.
  std::vector<Extend> After(Number definition) const;

private:
  struct Definition {
    std::string name;
    Number number;
    Extend extend;
  };

  /// Takes these definitions, of which the first `numKnown` are already in `base`.
  void Adopt(std::vector<Definition> definitions, const transforms::Registry &base,
             size_t numKnown);

  std::vector<Definition> definitions_;
  Number latest_ = 0;
  std::shared_ptr<const transforms::Registry> registry_ = std::make_shared<transforms::Registry>();
};

} // namespace jlm::driver
