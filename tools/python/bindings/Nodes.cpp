// Regions, and nodes with their subclasses.

#include "rvsdg/TextDump.hpp"
#include "tools/driver/session/Edits.hpp"
#include "tools/python/bindings/Objects.hpp"
#include "tools/python/bindings/Parts.hpp"
#include "tools/python/bindings/Walk.hpp"

namespace jlm::python {
namespace {

using namespace jlm::llvm;
using rvsdg::GammaNode;
using rvsdg::StructuralNode;
using rvsdg::ThetaNode;

/// Null for a function's body: the root region and its lambdas are not shown.
StructuralNode *OwnerOf(const Region &region) {
  return Is<rvsdg::LambdaNode>(region.owner()) ? nullptr : region.owner();
}

template <class Inputs>
std::vector<OutputObject> OriginsOf(const Stable<Node> &node, const Inputs &inputs) {
  std::vector<OutputObject> origins;
  origins.reserve(inputs.size());
  for (const Input &input : inputs)
    origins.push_back(Beside(node, input.origin()));
  return origins;
}

void BindRegion(py::module_ &module) {
  Class<RegionObject>(
      module,
      "An acyclic graph with arguments and results: a function's body, an arm, or a loop's body.")
      .Hashable([](const RegionObject &self) { return self.hash(); })
      .Method("__repr__",
              [](const RegionObject &self) {
                return DescribeOrSayWhyNot([&] { return ToText(self.Get()); });
              })
      .Method("__len__", [](const RegionObject &self) { return self.Get().num_nodes(); })
      .Method("__bool__", [](const RegionObject &) { return true; })
      .Method(
          "__iter__", [](const RegionObject &self)->Hinted<"Iterator[jlm.Node]"> {
            return {py::iter(py::cast(AllBeside(self, TopDown(self.Get()))))};
          })
      .Property(
          "nodes", [](const RegionObject &self) { return AllBeside(self, TopDown(self.Get())); },
          "Its own nodes, each after those that it depends on.")
      .Method(
          "walk",
          [](const RegionObject &self) { return AllBeside(self, NodesInAndBelow(self.Get())); },
          "Its nodes and those below it, in the order of the text.")
      .Property(
          "arguments",
          [](const RegionObject &self) {
            const Region &region = self.Get();
            const auto *lambda = As<rvsdg::LambdaNode>(region.owner());
            auto arguments = AllBeside(self, region.arguments());
            // A lambda's context variables belong to the root region's edges.
            arguments.resize(lambda ? lambda->NumParameters() : region.narguments());
            return arguments;
          },
          "The values that come in. Those of a function end with the I/O and the memory state.")
      .Property(
          "results", [](const RegionObject &self) { return AllBeside(self, self.Get().results()); },
          "The ports through which values leave.")
      .Property(
          "owner", [](const RegionObject &self) { return BesideOrNone(self, OwnerOf(self.Get())); },
          "Its gamma or theta. None for the body of a function.")
      .Property(
          "index", [](const RegionObject &self) { return self.Get().index(); },
          "Its position among its owner's regions.")
      .Property("function", FunctionOf<RegionObject>, "The function that it is in.");
}

void BindNode(py::module_ &module) {
  Class<NodeObject>(module, "A node of the graph. It prints as its line of text.")
      .Hashable([](const NodeObject &self) { return self.hash(); })
      .Method("__repr__",
              [](const NodeObject &self) {
                return DescribeOrSayWhyNot([&] { return ToLine(self.Get()); });
              })
      .Method("__str__", [](const NodeObject &self) -> Text { return ToLine(self.Get()); })
      .Property("operation", OperationOf, "What it does.")
      .Property(
          "id", [](const NodeObject &self) { return self.Get().id(); },
          "No other node of its function has this number.")
      .Property(
          "operands", [](const NodeObject &self) { return OriginsOf(self, self.Get().inputs()); },
          "The origins of its inputs. The states come last.")
      .Property(
          "inputs", [](const NodeObject &self) { return AllBeside(self, self.Get().inputs()); },
          "The ports that take its operands.")
      .Property(
          "outputs", [](const NodeObject &self) { return AllBeside(self, self.Get().outputs()); },
          "The values and states that it gives.")
      .Property(
          "output",
          [](const NodeObject &self) {
            const Node &node = self.Get();
            if (node.noutputs() == 0)
              throw Error("the node has no output");
            return Beside(self, node.output(0));
          },
          "Its first output.")
      .Property(
          "region", [](const NodeObject &self) { return Beside(self, self.Get().region()); },
          "The region that it is in.")
      .Property(
          "regions",
          [](const NodeObject &self) {
            const auto *structural = As<StructuralNode>(&self.Get());
            return AllBeside(self, structural ? structural->subregions() : std::span<Region>());
          },
          "The arms of a gamma, or the body of a theta. Empty for any other node.")
      .Property("function", FunctionOf<NodeObject>, "The function that it is in.")
      .Property(
          "place", [](const NodeObject &self) { return PlaceOf(self.Get()); },
          "'file:line:column', or None without debug info.")
      .Property(
          "flags",
          [](const NodeObject &self) {
            const Node &node = self.Get();
            return driver::WordsFor(As<FlaggedOperation>(&node) ? node.annotations.flags : 0);
          },
          [](const NodeObject &self, const std::vector<std::string> &words) {
            if (!As<FlaggedOperation>(&self.Get()))
              throw Error("the node's operation has no flags");
            self.GetToChange().annotations.flags = driver::FlagsNamed(words);
          },
          "Such as 'nsw' and 'inbounds'. They may be set.")
      .Property(
          "is_removed",
          [](const NodeObject &self) {
            self.session()->CheckIsAvailable();
            try {
              return self.GetInDraft().IsRemoved();
            } catch (const driver::StaleError &) {
              return true;
            }
          },
          "Whether it was taken out of the graph. All else then raises `StaleError`.")
      .Method(
          "remove", [](const NodeObject &self) { driver::RemoveNode(self.GetToChange()); },
          "Takes it out of the graph. Its values must have no users; its states are bypassed.");
}

void BindStructuralNodes(py::module_ &module) {
  Class<GammaObject>(module, "A choice: the predicate selects the one arm that runs.",
                     NodeObject::pythonClass)
      .Property(
          "predicate",
          [](const GammaObject &self) {
            return Beside(self, NodeAs<GammaNode>(self).predicate().origin());
          },
          "What it branches on. `operation.cases` says how.")
      .Property(
          "arms",
          [](const GammaObject &self) { return AllBeside(self, NodeAs<GammaNode>(self).arms()); },
          "Its regions.");
  Class<ThetaObject>(module, "A loop that tests at its end, so the body runs at least once.",
                     NodeObject::pythonClass)
      .Property(
          "body",
          [](const ThetaObject &self) { return Beside(self, NodeAs<ThetaNode>(self).body()); },
          "Its region.")
      .Property(
          "predicate",
          [](const ThetaObject &self) {
            return Beside(self, NodeAs<ThetaNode>(self).predicate().origin());
          },
          "The value in the body that says whether it repeats.")
      .Property(
          "loop_values",
          [](const ThetaObject &self) {
            const ThetaNode &loop = NodeAs<ThetaNode>(self);
            std::vector<Record<"LoopValue">> values;
            for (size_t i = 0; i < loop.NumLoopValues(); ++i) {
              const rvsdg::LoopValue value = loop.loop_value(i);
              values.push_back(Record<"LoopValue">::Of(
                  Beside(self, value.input), Beside(self, value.pre), Beside(self, value.post),
                  Beside(self, value.output), value.IsInvariant()));
            }
            return values;
          },
          "The values that it carries.");
}

void BindSimpleNodes(py::module_ &module) {
  Class<CallObject>(module, "A call, with or without a landing pad.", NodeObject::pythonClass)
      .Property(
          "callee",
          [](const CallObject &self) {
            Symbol *callee = CallOperation::DirectCallee(self.Get());
            return callee ? std::optional(ObjectFor(self.session(), *callee)) : std::nullopt;
          },
          "What it is known to call. None for an indirect call.")
      .Property(
          "arguments",
          [](const CallObject &self) {
            return OriginsOf(self, CallOperation::Arguments(self.Get()));
          },
          "What it passes, without the states.")
      .Property(
          "value",
          [](const CallObject &self) {
            return BesideOrNone(self, CallOperation::Value(self.Get()));
          },
          "The function's result. None if it has none.");
  Class<LoadObject>(module, "A plain or a volatile load.", NodeObject::pythonClass)
      .Property(
          "address",
          [](const LoadObject &self) {
            return Beside(self, LoadOperation::AddressInput(self.Get()).origin());
          },
          "Where it reads.")
      .Property(
          "value",
          [](const LoadObject &self) {
            return Beside(self, LoadOperation::LoadedValueOutput(self.Get()));
          },
          "What it gives.");
  Class<StoreObject>(module, "A plain or a volatile store.", NodeObject::pythonClass)
      .Property(
          "address",
          [](const StoreObject &self) {
            return Beside(self, StoreOperation::AddressInput(self.Get()).origin());
          },
          "Where it writes.")
      .Property(
          "value",
          [](const StoreObject &self) {
            return Beside(self, StoreOperation::StoredValueInput(self.Get()).origin());
          },
          "What it writes.");
}

} // namespace

PyTypeObject *ClassOf(const Node &node) {
  return Is<GammaNode>(&node)        ? GammaObject::pythonClass
         : Is<ThetaNode>(&node)      ? ThetaObject::pythonClass
         : Is<CallOperation>(&node)  ? CallObject::pythonClass
         : Is<LoadOperation>(&node)  ? LoadObject::pythonClass
         : Is<StoreOperation>(&node) ? StoreObject::pythonClass
                                     : NodeObject::pythonClass;
}

void BindNodes(py::module_ &module) {
  BindRegion(module);
  BindNode(module);
  BindStructuralNodes(module);
  BindSimpleNodes(module);
}

} // namespace jlm::python
