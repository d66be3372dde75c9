#include "tools/driver/inspect/ObjectFacts.hpp"

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/dump/Describe.hpp"
#include "tools/driver/inspect/Fact.hpp"
#include "tools/driver/text/MarkText.hpp"

#include <fmt/format.h>

namespace jlm::driver {
namespace {

using namespace jlm::llvm;
using rvsdg::Json;
using rvsdg::Reference;
using Names = std::set<std::string>;

/// A call may touch hundreds of objects, which nobody reads to the end.
constexpr size_t MaxNamesListed = 12;
constexpr std::string_view OuterMemory = "all memory outside the function's frame";

std::string Listed(const Names &names) {
  if (names.empty())
    return "nothing";
  const size_t count = std::min(names.size(), MaxNamesListed);
  return fmt::format("{}{}", fmt::join(names.begin(), std::next(names.begin(), count), ", "),
                     count < names.size() ? fmt::format(" and {} more", names.size() - count) : "");
}

Json FieldWith(const char *field, const Names &names) {
  Json list = Json::array();
  for (const std::string &name : names)
    list.push_back(rvsdg::Readable(name));
  return {{field, std::move(list)}};
}

Names NamesIn(const MemorySet &set, bool withBytes) {
  Names names;
  for (const auto &[object, bytes] : set.parts())
    names.insert(object->name + (withBytes ? text::Spelled(bytes) : ""));
  if (set.others() == Exposure::Private)
    return {"any object"};
  if (set.others() != Exposure::None)
    names.emplace(set.others() == Exposure::Escaped ? "what has escaped"
                                                    : "what calls from outside can reach");
  return names;
}

} // namespace

ObjectFacts::ObjectFacts(const Region &body) {
  for (const Output &argument : body.arguments()) {
    if (Is<MemoryStateType>(argument.type()))
      states_[&argument] = &*distinctNames_.insert({std::string(OuterMemory)}).first;
  }
  Visit(body);
}

void ObjectFacts::Visit(const Region &region) {
  for (const rvsdg::Argument &argument : region.arguments()) {
    if (argument.entry())
      NameState(argument, {&argument.entry()->origin()});
  }
  for (const Node *node : TopDown(region)) {
    std::ranges::for_each(RegionsOf(*node), [&](const Region &inner) { Visit(inner); });
    NameStatesOf(*node);
    if (const auto *marks = MetadataOf<MemoryMarks>(node->annotations);
        marks && IsPlainLoadOrStore(node))
      marks_.try_emplace(&LocationOf(*node).address.object(), marks->touched);
  }
}

void ObjectFacts::NameStatesOf(const Node &node) {
  const std::span<const std::string> parts = node.operation().StateNames();
  for (const Output &state : node.outputs()) {
    if (!Is<MemoryStateType>(state.type()))
      continue;
    Outputs sources;
    if (const auto *gamma = As<rvsdg::GammaNode>(&node)) {
      for (const Region &arm : gamma->arms())
        sources.push_back(&arm.result(state.index()).origin());
    } else if (const auto *theta = As<rvsdg::ThetaNode>(&node)) {
      sources = {&theta->loop_value(state.index()).post.origin()};
    } else if (Is<AllocaOperation>(&node) || !parts.empty()) {
      const std::string name = parts.empty() ? Reference(node.output(0)) : parts[state.index()];
      states_[&state] = &*distinctNames_.insert({name}).first;
      continue;
    } else if (NumMemoryStateInputs(node) > 0) {
      sources = ArrangesStates(&node) ? node.Operands() : Outputs{&StateInputOf(state).origin()};
    }
    NameState(state, sources);
  }
}

void ObjectFacts::NameState(const Output &state, const Outputs &sources) {
  const Names *names = nullptr;
  Names all;
  for (const Output *source : sources) {
    const auto known = states_.find(source);
    if (known == states_.end() || known->second == names)
      continue;
    if (names)
      all.insert(known->second->begin(), known->second->end());
    else
      names = known->second;
  }
  if (!all.empty()) {
    all.insert(names->begin(), names->end());
    names = &*distinctNames_.insert(std::move(all)).first;
  }
  if (names)
    states_[&state] = names;
}

Names ObjectFacts::TargetsOf(Output &pointer) const {
  Names names;
  for (Output *object : UnderlyingObjects(Address(pointer).object())) {
    const auto marked = marks_.find(object);
    if (const Symbol *global = SymbolOf(*object))
      names.insert(MemoryObject::NameOf(*global));
    else if (Is<AllocaOperation>(object->node()) || IsNewObject(*object))
      names.insert(Reference(*object));
    else if (IsOwnObject(*object))
      names.insert("an object that only " + Reference(*object) + " reaches");
    else if (marked != marks_.end())
      names.merge(NamesIn(*marked->second, /*withBytes=*/false));
    else if (ConstantOperationOf(*object))
      names.insert(object->node()->operation().debug_string());
    else
      names.insert(object == &pointer ? "an unknown object"
                                      : "the object of " + Reference(*object));
  }
  return names;
}

void ObjectFacts::Add(std::vector<Fact> &facts, Output &value) const {
  if (const auto state = states_.find(&value); state != states_.end()) {
    const Names &names = *state->second;
    facts.push_back(
        Fact::About(value, "objects", "stands for", Listed(names), FieldWith("objects", names)));
  } else if (Is<PointerType>(value.type()) && !ConstantOperationOf(value) &&
             LambdaAround(value.region())) {
    const Names names = TargetsOf(value);
    facts.push_back(
        Fact::About(value, "points to", "points to", Listed(names), FieldWith("pointsTo", names)));
  }
}

void ObjectFacts::Add(std::vector<Fact> &facts, const Node &node) {
  const auto *marks = MetadataOf<MemoryMarks>(node.annotations);
  if (!marks)
    return;
  const Names touched = NamesIn(*marks->touched, /*withBytes=*/true);
  facts.push_back({"may touch", "may touch ", Listed(touched), FieldWith("touches", touched)});
  if (IsPlainAccess(&node))
    return;
  const Names written = NamesIn(*marks->written, /*withBytes=*/true);
  facts.push_back({"may write", "may write ", Listed(written), FieldWith("writes", written)});
}

} // namespace jlm::driver
