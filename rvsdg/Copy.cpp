#include "rvsdg/Copy.hpp"

#include "rvsdg/Definitions.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/FlatMap.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Graph.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::rvsdg {

struct Copier::Substitutes : FlatMap<const Output *, Output *> {};

Copier::Copier() : substitutes_(std::make_unique<Substitutes>()) {}

Copier::~Copier() = default;

void Copier::Substitute(const Output &original, Output &replacement) {
  (*substitutes_)[&original] = &replacement;
}

Output *Copier::Find(const Output &original) const {
  Output *const *found = substitutes_->Find(&original);
  return found ? *found : nullptr;
}

Output &Copier::operator[](const Output &original) const {
  Output *substitute = Find(original);
  if (!substitute)
    throw Error("copy: an operand of type " + original.type().debug_string() +
                " has no substitute: give it one with Substitute");
  return *substitute;
}

Outputs Copier::CopyContents(Region &source, Region &target) {
  // A loop that is made from another one's body keeps the names of its values.
  if (Is<ThetaNode>(source.owner()) && Is<ThetaNode>(target.owner())) {
    for (const Argument &pre : source.arguments()) {
      if (Output *copy = pre.name().empty() ? nullptr : Find(pre);
          copy && !copy->node() && copy->name().empty())
        copy->SetName(pre.name());
    }
  }
  CopyNotes(source.notes, source.arena(), target);
  for (Node *node : TopDown(source)) {
    CopyNode(*node, target);
    CopyNotes(node->notes, source.arena(), target);
  }
  Outputs results;
  results.reserve(source.nresults());
  for (const Input &result : source.results())
    results.push_back(&(*this)[result.origin()]);
  return results;
}

void Copier::CopyNode(Node &node, Region &target) {
  Outputs copies;
  if (auto *simple = As<SimpleNode>(&node)) {
    Outputs operands = node.Operands();
    for (Output *&operand : operands)
      operand = &(*this)[*operand];
    copies = CopySimple(*simple, target, operands);
  } else {
    auto &structural = *As<StructuralNode>(&node);
    StructuralNode &copy = Is<GammaNode>(&node)   ? CopyGamma(structural)
                           : Is<ThetaNode>(&node) ? CopyTheta(structural, target)
                                                  : CopyDefinition(structural, target);
    copy.annotations = Adapt(node.annotations);
    copies = copy.Results();
  }
  for (const Output &output : node.outputs()) {
    Output &copy = *copies[output.index()];
    Substitute(output, copy);
    if (const std::string_view name = output.name(); !name.empty() && copy.name().empty())
      copy.SetName(name);
  }
}

Outputs Copier::CopySimple(SimpleNode &node, Region &target, const Outputs &operands) {
  SimpleNode &copy = SimpleNode::Create(target, node.operation(), operands);
  copy.annotations = Adapt(node.annotations);
  return copy.Results();
}

StructuralNode &Copier::CopyGamma(StructuralNode &node) {
  const GammaNode &gamma = *As<GammaNode>(&node);
  GammaNode &copy = GammaNode::Create((*this)[gamma.predicate().origin()], gamma.selector());
  for (const Output &exit : gamma.outputs())
    copy.AddExit(exit.type());
  for (Region &arm : gamma.arms()) {
    Region &armCopy = copy.arm(arm.index());
    for (const Argument &argument : arm.arguments())
      Substitute(argument, copy.AddEntry(armCopy, (*this)[argument.entry()->origin()]));
    const Outputs results = CopyContents(arm, armCopy);
    for (Input &result : armCopy.results())
      result.SetOrigin(*results[result.index()]);
  }
  return copy;
}

StructuralNode &Copier::CopyTheta(StructuralNode &node, Region &target) {
  const ThetaNode &theta = *As<ThetaNode>(&node);
  ThetaNode &copy = ThetaNode::Create(target);
  for (const Argument &pre : theta.body().arguments())
    Substitute(pre, copy.AddLoopValue((*this)[pre.entry()->origin()]).pre);
  const Outputs results = CopyContents(theta.body(), copy.body());
  copy.SetPredicate(*results[0], theta.selector());
  for (size_t i = 0; i < copy.NumLoopValues(); ++i)
    copy.loop_value(i).post.SetOrigin(*results[i + 1]);
  return copy;
}

StructuralNode &Copier::CopyDefinition(StructuralNode &node, Region &target) {
  Region &body = node.subregions()[0];
  Types ownArguments;
  for (const Argument &argument : body.arguments()) {
    if (!argument.entry())
      ownArguments.push_back(argument.type().shared());
  }
  DefinitionNode *copy = nullptr;
  if (Is<PhiNode>(&node))
    copy = &PhiNode::Create(target, ownArguments);
  else if (Is<DeltaNode>(&node))
    copy = &DeltaNode::Create(target, {}, node.output(0).type().shared());
  else
    copy = &LambdaNode::Create(target, {}, node.output(0).type().shared(), ownArguments);

  for (const Argument &argument : body.arguments()) {
    Argument &inner = argument.entry() ? copy->AddContext((*this)[argument.entry()->origin()])
                                       : copy->body().argument(argument.index());
    inner.SetName(argument.name());
    Substitute(argument, inner);
  }
  copy->SetResults(CopyContents(body, copy->body()));
  return *copy;
}

void Copier::CopyNotes(const NoteList &notes, const Arena &from, Region &target) {
  notes.ForEach([&](const Note &note) {
    Note &copy = Note::Create(target.arena(), note.subject, note.location, note.values);
    copy.isStale = note.isStale;
    for (Output *&value : copy.values) {
      if (!value)
        continue;
      Output &latest = from.LatestVersionOf(*value);
      value = Find(latest);
      if (!value && &from == &target.arena())
        value = &latest;
      // A constant means the same anywhere, even after its node is gone.
      if (const SimpleOperation *constant = value ? nullptr : ConstantOperationOf(latest))
        value = &target.graph().LastingValueOf(*constant);
    }
    Node *position = target.arena().insertion_point();
    if (Adapt(copy))
      target.NotesBefore(position && &position->region() == &target ? position : nullptr)
          .Append(copy);
  });
}

} // namespace jlm::rvsdg
