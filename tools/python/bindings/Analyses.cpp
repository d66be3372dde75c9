// `jlm.analysis`. The answers are the data classes of `jlm.facts`.

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/cost/ImaginedCopy.hpp"
#include "jlm/llvm/analysis/frequencies/EntryFrequencies.hpp"
#include "jlm/llvm/analysis/frequencies/Hotness.hpp"
#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/analysis/loops/Reduction.hpp"
#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/analysis/memory/Escape.hpp"
#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/analysis/values/FloatFacts.hpp"
#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/analysis/values/PointerFacts.hpp"
#include "jlm/llvm/ir/MemoryMarks.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "tools/python/bindings/Expect.hpp"
#include "tools/python/bindings/Parts.hpp"
#include "tools/python/bindings/Walk.hpp"
#include "transforms/Provenance.hpp"
#include "transforms/nests/Dependences.hpp"

namespace jlm::python {
namespace {

using namespace jlm::llvm;
using ::llvm::APSInt;
using rvsdg::ThetaNode;
using Within = std::optional<RegionObject>;

/// A bound on the trips of a loop with several exits is found by counting.
constexpr size_t MaxTripsCounted = 4096;

const Region &RegionFor(const OutputObject &value, const Within &within) {
  const Region &region = within ? within->GetBeside(value) : value.Get().region();
  Expect(Encloses(value.Get().region(), region), "the value's region, or one below it");
  return region;
}

const Node &PlainAccess(const Node &node) {
  Expect(IsPlainLoadOrStore(&node), "a load or a store that is not volatile");
  return node;
}

const Node &PlainLoad(const Node &node) {
  Expect(Is<LoadNonVolatileOperation>(&node), "a load that is not volatile");
  return node;
}

const Node &Simple(const Node &node) {
  Expect(Is<SimpleNode>(&node), "a node without regions");
  return node;
}

const ThetaNode &LoopThatTakes(Output &value) {
  const auto *loop = As<ThetaNode>(value.region().owner());
  Expect(loop && !value.node(), "an argument of a loop's body");
  return *loop;
}

Output &AddressAt(const NodeObject &node, const OutputObject &address) {
  Expect(Encloses(address.GetBeside(node).region(), node.Get().region()),
         "an address from the node's region, or from one around that");
  return ValueOf<PointerType>(address, "a pointer");
}

Record<"facts.Provenance"> RecordOf(const transforms::Provenance &found,
                                    const OutputObject &known) {
  constexpr std::array Kinds{"unknown", "undefined", "constant", "argument", "global", "local"};
  const bool isArgument = found.kind == transforms::Provenance::Kind::Argument;
  return Record<"facts.Provenance">::Of(Kinds.at(static_cast<size_t>(found.kind)),
                                        isArgument ? std::optional(found.argument) : std::nullopt,
                                        found.global ? std::optional<Text>(found.global->name)
                                                     : std::nullopt,
                                        BesideOrNone(known, found.object), found.path, found.offset,
                                        found.addend, Text(found.ToString()));
}

void BindValues(py::module_ &analysis) {
  analysis.def(
      "integer_facts",
      [](const OutputObject &value, const Within &within) {
        const auto facts =
            IntegerFacts::In(RegionFor(value, within), ValueOf<IntegerType>(value, "an integer"));
        return Record<"facts.IntegerFacts">::Of(
            APSInt(facts.SignedMin(), false), APSInt(facts.SignedMax(), false),
            APSInt(facts.UnsignedMin()), APSInt(facts.UnsignedMax()), APSInt(facts.bits().Zero),
            APSInt(facts.bits().One));
      },
      "value"_a, "within"_a = py::none(),
      "The range and the known bits of an integer. `within` is a region below the value's own,\n"
      "whose conditions then count too.");
  analysis.def(
      "pointer_facts",
      [](const OutputObject &value, const Within &within) {
        const auto facts =
            PointerFacts::In(RegionFor(value, within), ValueOf<PointerType>(value, "a pointer"));
        return Record<"facts.PointerFacts">::Of(facts.isNonNull, facts.alignment);
      },
      "value"_a, "within"_a = py::none(), "Whether a pointer is null, and how it is aligned.");
  analysis.def(
      "float_facts",
      [](const OutputObject &value, const Within &within) {
        const auto facts =
            FloatFacts::In(RegionFor(value, within), ValueOf<FloatType>(value, "a float"));
        return Record<"facts.FloatFacts">::Of(facts.MayBeNaN(), facts.MayBe(::llvm::fcInf),
                                              facts.MayBe(::llvm::fcZero), facts.MayBeBelowZero(),
                                              facts.MayBeAboveZero());
      },
      "value"_a, "within"_a = py::none(), "The classes that a float may be in.");
  analysis.def(
      "provenance",
      [](const OutputObject &value) {
        ValueType(value.Get().type().shared());
        return RecordOf(transforms::ProvenanceOf(value.Get()), value);
      },
      "value"_a, "Which bytes of which argument, global or constant a value is.");
  analysis.def(
      "provenance_at",
      // These types keep the sums of offsets from overflowing.
      [](const NodeObject &node, const OutputObject &address, uint16_t size, int32_t offset) {
        return RecordOf(
            transforms::ProvenanceAt(Simple(node.Get()), AddressAt(node, address), offset, size),
            address);
      },
      "node"_a, "address"_a, "size"_a, "offset"_a = 0,
      "Like `provenance`, for the `size` bytes that lie `offset` after an address when a node\n"
      "begins. The node, such as a call, must take a memory state.");
}

Record<"facts.Dependences"> DependencesIn(const ThetaObject &loop) {
  using namespace transforms;
  std::string_view whyNot;
  const auto nest = Nest::Of(std::vector{&NodeAs<ThetaNode>(loop)}, whyNot);
  const auto found = nest ? Dependences::Of(*nest, whyNot) : std::nullopt;
  if (!found || found->assumptions.IsRefuted())
    return Record<"facts.Dependences">::Of(
        std::nullopt, 0, Text(found ? "what they would rest on never holds" : whyNot));
  std::vector<Record<"facts.Dependence">> all;
  all.reserve(found->all.size());
  for (const Dependence &dependence : found->all) {
    std::string directions;
    for (const Interval &distance : dependence.distances)
      directions += distance.IsZero() ? '=' : (distance.least > 0 ? '<' : '>');
    all.push_back(Record<"facts.Dependence">::Of(Beside(loop, *dependence.source->node),
                                                 Beside(loop, *dependence.sink->node), directions));
  }
  return Record<"facts.Dependences">::Of(all, found->assumptions.NumChecks(), std::nullopt);
}

void BindLoops(py::module_ &analysis) {
  analysis.def("dependences", DependencesIn, "loop"_a,
               "The dependences between the loads and stores of a nest of loops.");
  analysis.def(
      "trip_count",
      [](const ThetaObject &loop) {
        const ThetaNode &theta = NodeAs<ThetaNode>(loop);
        const auto counted = CountedLoop::Of(theta);
        const auto constant = counted ? counted->ConstantTripCount() : std::nullopt;
        return Record<"facts.TripCount">::Of(
            constant, constant ? constant : CountedLoop::MostTrips(theta, MaxTripsCounted),
            counted && counted->HasKnownCount(), CountedLoop::Ends(theta),
            ProfiledTripCount(theta));
      },
      "loop"_a, "How often the body of a loop runs.");
  analysis.def(
      "loop_counter",
      [](const OutputObject &value) {
        using Counter = Record<"facts.LoopCounter">;
        const auto counter = LoopCounter::Of(LoopThatTakes(value.Get()), value.Get().index());
        return counter ? std::optional(Counter::Of(Beside(value, counter->start()),
                                                   Beside(value, counter->next),
                                                   APSInt(counter->step, false)))
                       : std::nullopt;
      },
      "value"_a, "For an argument of a loop's body: the induction variable that it is, or None.");
  analysis.def(
      "reduction",
      [](const OutputObject &value) {
        using Result = Record<"facts.Reduction">;
        const auto reduction = Reduction::Of(LoopThatTakes(value.Get()), value.Get().index());
        return reduction ? std::optional(Result::Of(reduction->combiner.info().name,
                                                    AllBeside(value, reduction->steps)))
                         : std::nullopt;
      },
      "value"_a, "For an argument of a loop's body: how it gathers terms, or None.");
  analysis.def(
      "recurrence",
      [](const OutputObject &value, const ThetaObject &loop)
          ->std::optional<Record<"facts.Recurrence">> {
            const auto recurrence = RecurrenceOf(value, loop);
            if (!recurrence)
              return std::nullopt;
            const auto step = recurrence->ConstantStep();
            return Record<"facts.Recurrence">::Of(BesideOrNone(value, recurrence->base()),
                                                  step ? std::optional(APSInt(*step, false))
                                                       : std::nullopt,
                                                  Text(recurrence->ToString()));
          },
      "value"_a, "loop"_a, "The scalar evolution of an integer or an address in a loop, or None.");
}

Record<"facts.Footprint"> FootprintOf(const NodeObject &node) {
  const Footprint footprint = Footprint::Of(Simple(node.Get()));
  std::vector<Record<"facts.Access">> parts;
  for (const Footprint::Part &part : footprint.parts) {
    const auto has = [&](PointerUses use) { return (part.uses & use) != 0; };
    parts.push_back(Record<"facts.Access">::Of(Beside(node, part.pointer->origin()),
                                               part.bytes.bounds.size, has(use::Reads),
                                               has(use::Writes), has(use::Frees)));
  }
  return Record<"facts.Footprint">::Of(
      parts, footprint.readsOther, footprint.writesOther == OtherMemory::Any,
      footprint.writesOther != OtherMemory::None, footprint.isObservable);
}

Record<"facts.Alias"> AliasOf(const LoadObject &load, const StoreObject &store) {
  const Node &reader = PlainAccess(load.Get());
  const Node &writer = PlainAccess(store.GetBeside(load));
  const Region *common = &reader.region();
  while (!Encloses(*common, writer.region()))
    common = &common->owner()->region();
  if (IsSameAddress(LoadOperation::AddressInput(reader).origin(),
                    StoreOperation::AddressInput(writer).origin()))
    return Record<"facts.Alias">::Of("must", std::nullopt);
  const std::string_view reason = AliasQuery(reader).Within(*common).WhyNotWrittenBy(writer);
  return reason.empty() ? Record<"facts.Alias">::Of("may", std::nullopt)
                        : Record<"facts.Alias">::Of("no", Text(reason));
}

std::optional<Record<"facts.PointsTo">> MarksOf(const NodeObject &node) {
  const auto *marks = MetadataOf<MemoryMarks>(node.Get().annotations);
  if (!marks)
    return std::nullopt;
  const auto namesIn = [](const MemorySet &set) {
    std::vector<Text> names;
    for (const MemorySet::Part &part : set.parts()) {
      if (!::llvm::is_contained(names, part.object->name))
        names.emplace_back(part.object->name);
    }
    return names;
  };
  return Record<"facts.PointsTo">::Of(namesIn(*marks->touched), namesIn(*marks->written),
                                      marks->touched->others() != Exposure::None,
                                      marks->written->others() != Exposure::None);
}

void BindMemory(py::module_ &analysis) {
  analysis.def("points_to", MarksOf, "node"_a,
               "The objects that an access or a call may touch. None unless the pass `points-to` "
               "has\nmarked it.");
  analysis.def("footprint", FootprintOf, "node"_a,
               "The bytes that a node reads, writes and frees.");
  analysis.def(
      "alias", AliasOf, "load"_a, "store"_a,
      "Whether a store may write what a load reads, in one iteration of the loops around both.");
  const auto question = [](bool (AliasQuery::*ask)(const Node &) const) {
    return [ask](const NodeObject &node, const NodeObject &access) {
      return (AliasQuery(PlainAccess(access.Get())).*ask)(Simple(node.GetBeside(access)));
    };
  };
  analysis.def("may_write", question(&AliasQuery::MayBeWrittenBy), "node"_a, "access"_a,
               "Whether a node, such as a call, may write the bytes of a load or a store.");
  analysis.def("may_read", question(&AliasQuery::MayBeReadBy), "node"_a, "access"_a,
               "Whether a node may read the bytes of a load or a store.");
  analysis.def(
      "last_access",
      [](const LoadObject &load) {
        return BesideOrNone(load, FindLastAccess(PlainLoad(load.Get())));
      },
      "load"_a, "The node that last told what a load reads, such as a store, or None.");
  analysis.def(
      "is_never_read", [](const NodeObject &writer) { return IsNeverRead(Simple(writer.Get())); },
      "writer"_a,
      "Whether what a node writes is overwritten, or ends, before anything may read it.");
  analysis.def(
      "is_readable_at",
      [](const NodeObject &node, const OutputObject &address, const TypeObject &type) {
        Expect(NumMemoryStateInputs(node.Get()) > 0, "a node that takes a memory state");
        return IsReadableAt(node.Get(), Address(AddressAt(node, address)), *ValueType(type));
      },
      "node"_a, "address"_a, "type"_a,
      "Whether a load of that type cannot trap right before a node that takes a memory state.");
  analysis.def(
      "is_unchanged_in_loop",
      [](const LoadObject &load, const ThetaObject &loop) {
        return IsUnchangedInLoop(PlainLoad(load.Get()), LoopAround(load, loop));
      },
      "load"_a, "loop"_a,
      "Whether a load has one address in all iterations, and nothing in the loop may write there.");
  analysis.def(
      "is_unchanged_between",
      [](const NodeObject &earlier, const NodeObject &later) {
        const Node &first = PlainAccess(earlier.Get());
        return IsUnchangedBetween(first, PlainAccess(later.GetBeside(earlier)), LocationOf(first));
      },
      "earlier"_a, "later"_a,
      "Whether one access comes before another, and nothing between may write its bytes.");
  analysis.def(
      "address_flow",
      [](const OutputObject &address) {
        const auto flow = AddressFlow::Of(ValueOf<PointerType>(address, "a pointer"));
        return Record<"facts.AddressFlow">::Of(
            AllBeside(address, flow.accesses), AllBeside(address, flow.receivers),
            AllBeside(address, flow.captures), AllBeside(address, flow.frees), flow.isReturned);
      },
      "address"_a,
      "Escape analysis: where an address goes, within its function and in the callees.");
}

Dictionary<RegionObject, Record<"facts.Frequency">> FrequenciesIn(const FunctionObject &function) {
  const Stable<Region> body = function.Body();
  const Frequencies frequencies(*body.function().lambda());
  const Hotness hotness(body.function());
  Dictionary<RegionObject, Record<"facts.Frequency">> byRegion;
  const auto add = [&](Region &region) {
    byRegion.emplace_back(
        Beside(body, region),
        Record<"facts.Frequency">::Of(frequencies.Of(region), frequencies.RelativeOf(region),
                                      hotness.CountOf(region), hotness.IsHot(region),
                                      hotness.IsCold(region)));
  };
  add(body.Get());
  for (const Node *node : NodesInAndBelow(body.Get())) {
    if (const auto *structural = As<rvsdg::StructuralNode>(node))
      std::ranges::for_each(structural->subregions(), add);
  }
  return byRegion;
}

size_t SizeOfCopy(const RegionObject &region,
                  const std::vector<std::pair<OutputObject, Number>> &known) {
  ImaginedCopy copy;
  for (const auto &[value, number] : known) {
    const Output &integer = value.GetBeside(region);
    Expect(Is<IntegerType>(integer.type()), "an integer");
    const uint32_t width = BitsOfNumber(integer.type());
    copy.Assume(integer, {.integer = APInt(64, number.Bits(width)).sextOrTrunc(width)});
  }
  return copy.SizeOf(region.Get());
}

void BindCosts(py::module_ &analysis) {
  analysis.def("frequencies", FrequenciesIn, "function"_a,
               "How often each region of a function runs.");
  analysis.def(
      "cost",
      [](const NodeObject &node) {
        const Node &simple = Simple(node.Get());
        return Record<"facts.Cost">::Of(OwnSize(simple), WorkOnTarget(simple), LatencyOf(simple));
      },
      "node"_a, "What a node without regions costs on its function's processor.");
  analysis.def(
      "code_size", [](const RegionObject &region) { return CodeSize(region.Get()); }, "region"_a,
      "About how many instructions a region becomes.");
  analysis.def(
      "expected_work",
      [](const RegionObject &region) {
        const Region &body = region.Get();
        return ExpectedWork(body, Frequencies(*region.function().lambda()));
      },
      "region"_a, "The work in a region and below it, for one entry of its function.");
  analysis.def(
      "size_if_known", SizeOfCopy, "region"_a, "known"_a,
      "The `code_size` of what would be left of a region if these integers had these values.");
}

Dictionary<FunctionObject, Record<"facts.Calls">> CallGraphOf(const ProgramObject &program) {
  program->CheckIsReadable();
  const CallGraph calls(program->module());
  const EntryFrequencies entries(calls);
  const auto functions = [&](const std::vector<Symbol *> &symbols) {
    std::vector<FunctionObject> objects;
    objects.reserve(symbols.size());
    for (Symbol *symbol : symbols)
      objects.emplace_back(StableSymbol(program, *symbol));
    return objects;
  };
  const auto nodes = [&](std::span<const CallGraph::Call> some) {
    std::vector<CallObject> objects;
    for (const CallGraph::Call &call : some)
      objects.emplace_back(Stable<Node>(program, *call.caller, *call.node));
    return objects;
  };
  Dictionary<FunctionObject, Record<"facts.Calls">> byFunction;
  const auto components = calls.ComponentsBottomUp();
  for (const auto &[index, component] : ::llvm::enumerate(components)) {
    for (Symbol *function : component)
      byFunction.emplace_back(
          StableSymbol(program, *function),
          Record<"facts.Calls">::Of(
              functions(calls.CalleesOf(*function)), functions(calls.CallersOf(*function)),
              nodes(calls.CallsTo(*function)), nodes(calls.IndirectCallsIn(*function)),
              calls.IsAddressTaken(*function), calls.MayHaveUnknownCallers(*function), index,
              entries.Of(*function)));
  }
  return byFunction;
}

} // namespace

void BindAnalyses(py::module_ &analysis) {
  BindValues(analysis);
  BindLoops(analysis);
  BindMemory(analysis);
  BindCosts(analysis);
  analysis.def("call_graph", CallGraphOf, "program"_a,
               "The calls of each function, declared ones included. Callees come first.");
}

} // namespace jlm::python
