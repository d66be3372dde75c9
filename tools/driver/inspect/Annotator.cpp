#include "tools/driver/inspect/Annotator.hpp"

#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/analysis/loops/Recurrence.hpp"
#include "jlm/llvm/analysis/loops/Reduction.hpp"
#include "jlm/llvm/analysis/memory/Escape.hpp"
#include "jlm/llvm/analysis/memory/Footprint.hpp"
#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/analysis/values/FloatFacts.hpp"
#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/analysis/values/KnownValues.hpp"
#include "jlm/llvm/analysis/values/PointerFacts.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/CallLike.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Gamma.hpp"
#include "tools/driver/JsonFields.hpp"
#include "tools/driver/inspect/Fact.hpp"
#include "tools/driver/inspect/FactChecks.hpp"

#include <fmt/format.h>

namespace jlm::driver {

namespace {

using namespace jlm::llvm;
using Comments = rvsdg::Commentator::Comments;
using Facts = std::vector<Fact>;
using rvsdg::Json;
using rvsdg::Reference;
using rvsdg::ThetaNode;

/// A bound on the trips of a loop with several exits is found by counting.
constexpr size_t MaxTripsCounted = 4096;

Json FieldsOf(const IntegerFacts &facts) {
  if (facts.IsImpossible())
    return {{"impossible", true}};
  return {{"signedRange",
           Json::array({ToJson(facts.SignedMin(), true), ToJson(facts.SignedMax(), true)})},
          {"unsignedRange",
           Json::array({ToJson(facts.UnsignedMin(), false), ToJson(facts.UnsignedMax(), false)})},
          {"knownZeros", ToJson(facts.bits().Zero, false)},
          {"knownOnes", ToJson(facts.bits().One, false)}};
}

Json FieldsOfValue(Output &value) {
  if (Is<IntegerType>(value.type()))
    return FieldsOf(IntegerFacts::Of(value));
  if (Is<FloatType>(value.type()))
    return {{"floatClasses", static_cast<unsigned>(FloatFacts::Of(value).classes)}};
  const auto pointer = PointerFacts::Of(value);
  return {{"nonNull", pointer.isNonNull}, {"alignment", pointer.alignment}};
}

void AddClaim(Facts &facts, Output &value) {
  const char *topic = Is<IntegerType>(value.type()) ? "range"
                      : Is<FloatType>(value.type()) ? "float"
                                                    : "pointer";
  if (const auto claim = FactsAbout(value))
    facts.push_back(Fact::About(value, topic, "is", claim->text, FieldsOfValue(value)));
}

void AddRangeAndBits(Facts &facts, Output &integer) {
  const auto known = IntegerFacts::Of(integer);
  if (std::string range = known.RangeToString(); !range.empty())
    facts.push_back(Fact::About(integer, "range", "is", std::move(range), Json::object()));
  if (!known.IsImpossible() && !known.bits().isUnknown())
    facts.push_back(Fact::About(integer, "known bits", "is", known.BitsToString(known.width()),
                                Json::object()));
}

Fact TripsOf(const ThetaNode &theta) {
  const auto is = [](std::string text, Json fields) {
    return Fact{"trip count", "the trip count is ", std::move(text), std::move(fields)};
  };
  const auto counted = CountedLoop::Of(theta);
  if (const auto trips = counted ? counted->ConstantTripCount() : std::nullopt)
    return is(std::to_string(*trips), {{"tripCount", *trips}});
  if (const auto trips = CountedLoop::MostTrips(theta, MaxTripsCounted))
    return is(fmt::format("at most {}", *trips), {{"maxTripCount", *trips}});
  if (counted && counted->HasKnownCount())
    return is("known on entry", {{"tripCountOnEntry", "exact"}});
  if (CountedLoop::Ends(theta))
    return {"trip count",
            "the trip count ",
            "has a bound that is known on entry",
            {{"tripCountOnEntry", "bound"}}};
  return is("unknown", Json::object());
}

void AddRecurrence(Facts &facts, Output &value, const ThetaNode &loop) {
  const auto recurrence = value.HasUsers() ? Recurrence::Of(value, loop) : std::nullopt;
  const auto step = recurrence ? recurrence->ConstantStep() : std::nullopt;
  if (!recurrence || (step && step->isZero()))
    return;
  const Json fields{{"loop", loop.id()},
                    {"base", recurrence->base() ? Json(recurrence->base()->number()) : Json()},
                    {"step", step ? ToJson(*step, true) : Json()}};
  facts.push_back(
      Fact::About(value, "recurrence", "=", recurrence->ToString(), {{"recurrence", fields}}));
}

void AddLoop(Facts &facts, ThetaNode &theta) {
  facts.push_back(TripsOf(theta));
  for (Output &argument : theta.body().arguments()) {
    AddRecurrence(facts, argument, theta);
    if (const auto reduction = Reduction::Of(theta, argument.index())) {
      const std::string_view name = reduction->combiner.info().name;
      facts.push_back(Fact::About(argument, "reduction", "is a reduction",
                                  fmt::format("by {}", name), {{"reduction", name}}));
    }
  }
}

/// Null outside any loop.
const ThetaNode *LoopAround(const Node &node) {
  Node *owner = node.region().owner();
  return Is<rvsdg::GammaNode>(owner) ? LoopAround(*owner) : As<ThetaNode>(owner);
}

/// Such as "writes 8 bytes at %p.1, reads %q.2". Nothing for a call that may do anything.
void AddFootprint(Facts &facts, const Footprint &footprint) {
  if (footprint.writesOther == OtherMemory::Any)
    return;
  std::vector<std::string> texts;
  Json parts = Json::array();
  for (const Footprint::Part &part : footprint.parts) {
    const auto size = part.bytes.bounds.size;
    const char *verb = part.uses & use::Writes  ? "writes"
                       : part.uses & use::Frees ? "frees"
                                                : "reads";
    const Output &pointer = part.pointer->origin();
    texts.push_back(fmt::format("{} {}{}", verb, size ? fmt::format("{} bytes at ", *size) : "",
                                Reference(pointer)));
    parts.push_back(
        {{"use", verb}, {"pointer", pointer.number()}, {"size", size ? Json(*size) : Json()}});
  }
  const bool setsErrno = footprint.writesOther == OtherMemory::Errno;
  if (footprint.readsOther)
    texts.emplace_back("reads what has escaped");
  if (setsErrno)
    texts.emplace_back("may set errno");
  const Json fields{
      {"parts", parts}, {"readsEscaped", footprint.readsOther}, {"setsErrno", setsErrno}};
  if (!texts.empty())
    facts.push_back(
        {"footprint", "", fmt::to_string(fmt::join(texts, ", ")), {{"footprint", fields}}});
}

void AddMemory(Facts &facts, Node &node) {
  if (Is<AllocaOperation>(&node)) {
    const AddressFlow flow = AddressFlow::Of(AllocaOperation::Address(node));
    const bool escapes = !flow.captures.empty() || flow.isReturned;
    facts.push_back(
        {"address", "", escapes ? "may escape" : "does not escape", {{"escapes", escapes}}});
  } else if (Is<LoadNonVolatileOperation>(&node)) {
    if (const Node *access = FindLastAccess(node))
      facts.push_back({"last access",
                       "the last access is ",
                       Reference(access->output(0)),
                       {{"lastAccess", access->id()}}});
    if (const auto clobber = FindClobber(node))
      facts.push_back(
          {"blocked by",
           "it is blocked by ",
           fmt::format("{}, which may write after {}", Reference(clobber->writer->output(0)),
                       Reference(clobber->access->output(0))),
           {{"blockedBy", clobber->writer->id()}}});
    const auto *loop = As<ThetaNode>(node.region().owner());
    if (loop && IsUnchangedInLoop(node, *loop))
      facts.push_back({"in its loop",
                       "",
                       "the loop does not write what it reads",
                       {{"unchangedInLoop", true}}});
  } else if (Is<SimpleNode>(&node) && NumMemoryStateInputs(node) > 0) {
    if (CallMadeBy(node.operation()))
      AddFootprint(facts, Footprint::Of(node));
    if (IsNeverRead(node))
      facts.push_back({"what it writes", "", "never read", {{"neverRead", true}}});
  }
}

Comments TextsOf(const Facts &facts) {
  Comments texts;
  for (const Fact &fact : facts)
    texts.push_back(fact.lead + fact.text);
  return texts;
}

void AddToRows(const rvsdg::JsonRows &rows, Json &ownRow, const Facts &facts) {
  for (const Fact &fact : facts)
    (fact.subject ? rows.Of(*fact.subject) : ownRow).update(fact.fields);
}

} // namespace

Annotator::Annotator(const ShownFacts &shown, Module &module) : shown_(shown) {
  if (shown.frequencies)
    entries_.emplace(CallGraph(module));
}

Comments Annotator::On(Node &node) {
  return TextsOf(FactsOf(node));
}

Comments Annotator::On(Region &region) {
  return TextsOf(FactsOf(region));
}

void Annotator::Extend(const rvsdg::JsonRows &rows, Node &node) {
  AddToRows(rows, rows.Of(node), FactsOf(node));
}

void Annotator::Extend(const rvsdg::JsonRows &rows, Region &region) {
  AddToRows(rows, rows.Of(region), FactsOf(region));
}

void Annotator::AddValue(Facts &facts, Output &value) const {
  if (!value.HasUsers())
    return;
  if (shown_.values && !ConstantOperationOf(value)) {
    if (shown_.isForTable && Is<IntegerType>(value.type()))
      AddRangeAndBits(facts, value);
    else
      AddClaim(facts, value);
  }
  if (objects_)
    objects_->Add(facts, value);
}

Facts Annotator::FactsOf(Node &node) const {
  Facts facts;
  for (Output &output : node.outputs())
    AddValue(facts, output);
  if (shown_.values) {
    const bool comparesScalars =
        Is<CompareOperation>(&node) && &node.output(0).type() == &BoolType();
    if (const auto result = comparesScalars ? KnownResult(node) : std::nullopt)
      facts.push_back({"result", "", fmt::format("always {}", *result), {{"always", *result}}});
  }
  if (const ThetaNode *loop = shown_.loops ? LoopAround(node) : nullptr) {
    for (Output &output : node.outputs())
      AddRecurrence(facts, output, *loop);
  }
  if (shown_.memory)
    AddMemory(facts, node);
  if (shown_.objects)
    ObjectFacts::Add(facts, node);
  return facts;
}

Facts Annotator::FactsOf(Region &region) {
  Facts facts;
  Node *owner = region.owner();
  if (const auto *function = As<rvsdg::LambdaNode>(owner); function && shown_.frequencies)
    frequencies_.emplace(*function);
  if (Is<rvsdg::LambdaNode>(owner) && shown_.objects)
    objects_.emplace(region);
  if (const Symbol *function =
          entries_ && Is<rvsdg::LambdaNode>(owner) ? FunctionAround(region) : nullptr) {
    const double count = entries_->Of(*function);
    facts.push_back(
        {"entries", "it is entered ", fmt::format("{:.3g} times", count), {{"entryCount", count}}});
  }
  auto *theta = As<ThetaNode>(owner);
  const bool isInner = theta || Is<rvsdg::GammaNode>(owner);
  if (isInner && frequencies_) {
    const double frequency = frequencies_->Of(region);
    facts.push_back({"frequency",
                     "the frequency is ",
                     fmt::format("{:.3g}", frequency),
                     {{"frequency", frequency}}});
  }
  if (theta && shown_.loops)
    AddLoop(facts, *theta);
  // A comment on a parameter would mostly repeat its attributes.
  if (isInner || shown_.isForTable) {
    for (Output &argument : region.arguments())
      AddValue(facts, argument);
  }
  return facts;
}

} // namespace jlm::driver
