#include "rvsdg/Verifier.hpp"

#include "rvsdg/Definitions.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"

#include <fmt/core.h>

namespace jlm::rvsdg {
namespace {

void Expect(bool holds, const Node *node, const char *invariant) {
  if (holds)
    return;
  std::string place = "the root region";
  if (node) {
    place = fmt::format("node {} ({})", node->id(), node->operation().debug_string());
    if (node->noutputs() > 0)
      place += fmt::format(", which gives %{}", node->output(0).number());
  }
  throw Error(fmt::format("broken graph at {}: {}", place, invariant));
}

/// Checks the edges and nodes of one region. `blamed` is the node that a fault is reported at.
class RegionVerifier {
public:
  explicit RegionVerifier(const Region &region) : region_(region) {}

  void Run() {
    for (const Node &node : region_.nodes()) {
      Expect(&node.region() == &region_ && !node.IsRemoved(), &node, "it is in the wrong list");
      CheckInputs(node.inputs(), &node, &node);
      CheckOutputs(node.outputs(), &node, &node);
    }
    CheckInputs(region_.results(), nullptr, region_.owner());
    CheckOutputs(region_.arguments(), nullptr, region_.owner());
    Expect(numInputs_ == numUsers_, region_.owner(), "the user lists do not match the edges");
    CheckAcyclic();
  }

private:
  void CheckInputs(const auto &inputs, const Node *owner, const Node *blamed) {
    size_t index = 0;
    for (const Input &input : inputs) {
      Expect(input.node() == owner && input.index() == index++, blamed, "an input is misplaced");
      Expect(input.IsConnected(), blamed, "an input or result has no origin");
      Expect(&input.origin().region() == &region_, blamed, "an edge crosses a region's border");
      Expect(input.origin().IsLive(), blamed, "an origin was removed");
      ++numInputs_;
    }
  }

  void CheckOutputs(const auto &outputs, const Node *owner, const Node *blamed) {
    size_t index = 0;
    for (const Output &output : outputs) {
      Expect(output.node() == owner && output.index() == index++, blamed, "an output is misplaced");
      for (const Input &user : output.users()) {
        Expect(&user.origin() == &output, blamed, "a listed user has another origin");
        ++numUsers_;
      }
    }
  }

  void CheckAcyclic() const {
    const std::vector<Node *> order = TopDown(region_);
    const uint32_t done = region_.arena().NewMark();
    for (Node *node : order) {
      for (const Input &input : node->inputs()) {
        const Node *producer = input.origin().node();
        Expect(!producer || producer->mark == done, node, "it is part of a cycle");
      }
      node->mark = done;
    }
  }

  const Region &region_;
  size_t numInputs_ = 0;
  size_t numUsers_ = 0;
};

void CheckSignature(const SimpleNode &node) {
  const SimpleOperation &operation = node.operation();
  for (const Input &input : node.inputs())
    Expect(&input.type() == operation.argument(input.index()).get(), &node,
           "an operand has the wrong type");
  for (const Output &output : node.outputs())
    Expect(&output.type() == operation.result(output.index()).get(), &node,
           "a result has the wrong type");
}

void CheckEntries(StructuralNode &node) {
  size_t numEntries = Is<GammaNode>(&node) ? 1 : 0;
  for (const Region &region : node.subregions()) {
    for (const Argument &argument : region.arguments()) {
      const Entry *entry = argument.entry();
      Expect(entry || Is<LambdaNode>(&node) || Is<PhiNode>(&node), &node,
             "an argument has no input");
      if (!entry)
        continue;
      Expect(entry->index() < node.ninputs() && &node.entry(entry->index()) == entry, &node,
             "an argument's input was removed");
      Expect(&entry->type() == &argument.type(), &node, "an argument and its input differ in type");
      ++numEntries;
    }
  }
  Expect(numEntries == node.ninputs(), &node, "an input feeds no argument");
}

/// The results of each region, from `first` on, must be the node's outputs.
void CheckResultsAreOutputs(const StructuralNode &node, size_t first) {
  for (const Region &region : node.subregions()) {
    Expect(region.nresults() == first + node.noutputs(), &node,
           "the results do not match the outputs in number");
    for (const Output &output : node.outputs())
      Expect(&region.result(first + output.index()).type() == &output.type(), &node,
             "a result and its output differ in type");
  }
}

void CheckSignature(StructuralNode &node) {
  CheckEntries(node);
  if (const GammaNode *gamma = As<GammaNode>(&node)) {
    Expect(gamma->predicate().type().IsPredicate(), &node, "its predicate has the wrong type");
    CheckResultsAreOutputs(node, 0);
  } else if (const ThetaNode *theta = As<ThetaNode>(&node)) {
    Expect(theta->predicate().type().IsPredicate(), &node, "its predicate has the wrong type");
    Expect(node.ninputs() == node.noutputs(), &node, "its inputs and outputs differ in number");
    CheckResultsAreOutputs(node, 1);
  } else if (Is<PhiNode>(&node)) {
    CheckResultsAreOutputs(node, 0);
  } else if (Is<DeltaNode>(&node)) {
    Expect(node.subregions()[0].nresults() == 1, &node, "it needs exactly one initial value");
  }
}

} // namespace

void Verify(const Region &region) {
  RegionVerifier(region).Run();
  for (Node &node : region.nodes()) {
    if (auto *structural = As<StructuralNode>(&node)) {
      for (const Region &subregion : structural->subregions())
        Verify(subregion);
      CheckSignature(*structural);
    } else {
      CheckSignature(*As<SimpleNode>(&node));
    }
  }
}

} // namespace jlm::rvsdg
