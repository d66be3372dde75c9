#include "transforms/specialize/Binding.hpp"

#include "jlm/llvm/ir/Address.hpp"
#include "transforms/specialize/Clone.hpp"
#include "transforms/support/Redirect.hpp"

namespace jlm::transforms::specialize {
namespace {

using provenance::Visit;

/// Those that are not exact, and those that lead to one.
std::vector<bool> WhichNeedCopies(std::span<const Visit> visits) {
  std::vector<bool> needsCopy(visits.size());
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (size_t i = 0; i < visits.size(); ++i) {
      const auto leadsToCopy = [&](const auto &call) { return needsCopy[call.second]; };
      if (!needsCopy[i] &&
          (!visits[i].function->isExact || std::ranges::any_of(visits[i].calls, leadsToCopy)))
        needsCopy[i] = hasChanged = true;
    }
  }
  return needsCopy;
}

} // namespace

void Binder::BindCallsOnArguments(const Node &call, const Symbol &caller, const Facts &facts) {
  for (const Input &argument : CallOperation::Arguments(call)) {
    if (!Is<PointerType>(argument.type()))
      continue;
    Output &address = Address(argument.origin()).base();
    Knowledge knowledge(caller, facts);
    knowledge.tracer().AssumeBinding(&address);
    provenance::PrivateObject *object = knowledge.tracer().PrivateObjectOf(address);
    if (!object)
      continue;
    for (const Node *user : object->Calls()) {
      if (Symbol *copy = Copy(object->UsageInCall(*user).visits))
        Redirect(const_cast<Node &>(*user), *copy);
    }
  }
}

Symbol *Binder::Copy(const Visits &visits) {
  const auto known = std::ranges::find(copies_, visits, &std::pair<Visits, Symbol *>::first);
  if (known != copies_.end())
    return known->second;
  const std::vector<bool> needsCopy = WhichNeedCopies(visits);
  const auto isUnfit = [](const Visit &visit) {
    return WhyNotClonable(*visit.function) ||
           std::ranges::any_of(visit.calls, [](auto &call) { return call.first->noutputs() == 0; });
  };
  if (visits.empty() || !needsCopy[0] || std::ranges::any_of(visits, isUnfit))
    return nullptr;

  std::vector<Symbol *> copies(visits.size());
  std::vector<std::vector<const Node *>> calls(visits.size());
  for (size_t i = 0; i < visits.size(); ++i) {
    if (!needsCopy[i])
      continue;
    const Symbol &original = OriginalOf(*visits[i].function);
    ::llvm::append_range(calls[i], ::llvm::make_first_range(visits[i].calls));
    copies[i] = &CloneFunction(module_, *visits[i].function, original.name + ".local", calls[i]);
    originals_[copies[i]] = &original;
  }
  for (size_t i = 0; i < visits.size(); ++i) {
    for (size_t k = 0; k < calls[i].size(); ++k) {
      if (Symbol *callee = copies[visits[i].calls[k].second])
        Redirect(const_cast<Node &>(*calls[i][k]), *callee);
    }
  }
  return copies_.emplace_back(visits, copies[0]).second;
}

} // namespace jlm::transforms::specialize
