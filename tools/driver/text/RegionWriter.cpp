#include "tools/driver/text/RegionWriter.hpp"

#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/dump/Describe.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace jlm::driver::text {
namespace {

using rvsdg::ControlType;
using rvsdg::Reference;

/// No function takes or gives a helper predicate, so one is passed as the number of its label.
TypePtr PassedAs(const Type &type) {
  return Is<ControlType>(type) ? IntegerType::Create(32) : type.shared();
}

/// It is written again, since some operands must be constants.
Node *ConstantBehind(Output &argument) {
  Output &origin = TraceOrigin(argument);
  return ConstantOperationOf(origin) ? origin.node() : nullptr;
}

/// A function has one I/O state. Of several, it takes the first.
const Output *IOArgumentOf(const Region &region) {
  for (Output &argument : region.arguments()) {
    if (Is<IOStateType>(argument.type()))
      return &argument;
  }
  return nullptr;
}

bool IsParameter(Output &argument, const Output *io) {
  return Is<IOStateType>(argument.type()) ? &argument == io : !ConstantBehind(argument);
}

/// Without the I/O states that only pass through, and with a state that the region only reads.
Outputs ResultsOf(const Region &region) {
  Outputs results;
  Output *io = nullptr;
  for (const Input &result : region.results()) {
    if (!Is<IOStateType>(result.type()))
      results.push_back(&result.origin());
    else if (!io || &TraceOrigin(*io).region() != &region)
      io = &result.origin();
  }
  if (io)
    results.push_back(io);
  for (Output &argument : region.arguments()) {
    const auto isAlike = [&](const Output *result) { return &result->type() == &argument.type(); };
    if (argument.type().IsState() && std::ranges::none_of(results, isAlike))
      results.push_back(&argument);
  }
  return results;
}

/// The labels that the region makes or tells apart, and a higher one that stands for all others.
std::set<uint64_t> LabelsIn(const Region &region) {
  std::set<uint64_t> labels{0, CallOperation::Unwound};
  const auto addConstant = [&](const Node *node) {
    if (const auto *label = As<rvsdg::LabelOperation>(node))
      labels.insert(label->label());
  };
  for (Output &argument : region.arguments())
    addConstant(ConstantBehind(argument));
  ForEachNode(region, [&](const Node &node) {
    addConstant(&node);
    const auto *gamma = As<rvsdg::GammaNode>(&node);
    const auto *theta = As<rvsdg::ThetaNode>(&node);
    if ((gamma || theta) &&
        Is<ControlType>((gamma ? gamma->predicate() : theta->predicate()).type())) {
      for (const auto &[value, arm] : (gamma ? gamma->selector() : theta->selector()).cases())
        labels.insert(value);
    }
  });
  labels.insert(*labels.rbegin() + 1);
  return labels;
}

/// A gamma that turns a number into a label, or a label into a number.
std::string Conversion(std::string_view to, std::string_view from, bool isToLabel,
                       const Region &region) {
  const std::string_view type = isToLabel ? "ctl" : "i32";
  const std::set<uint64_t> labels = LabelsIn(region);
  std::string text = fmt::format("  {}: {} = gamma {} {{\n", to, type, from);
  for (const uint64_t label : labels)
    text += fmt::format("    when {} () {{\n      %way: {} = {}{}\n      yield %way\n    }}\n",
                        label == *labels.rbegin() ? "default" : std::to_string(label), type,
                        isToLabel ? "label " : "", label);
  return text + "  }\n";
}

std::string NumberFor(const Output &predicate, std::string_view role) {
  return fmt::format("%{}{}", role, predicate.number());
}

} // namespace

void RegionWriter::WriteAllOf(const Symbol &function) {
  std::string name = function.name + ".region";
  while (ModuleOf(function.definition->region()).HolderOfName(name))
    name += '_';
  name_ = "@" + rvsdg::QuoteName(name);
  attributes_ = part_.AddStubLike(function, name);
  AppendText(nodes_, *function.definition, *this, nullptr);
  const auto spanOf = [&](const auto &write) {
    const size_t begin = nodes_.size();
    write();
    return Span{begin, nodes_.size()};
  };
  for (Pieces &pieces : pieces_) {
    pieces.head = spanOf([&] { WriteHead(*pieces.region); });
    pieces.tail = spanOf([&] { WriteTail(*pieces.region); });
  }
  CountLines();
}

/// The alloca is outside the region, and a marker cannot take a parameter.
bool RegionWriter::IsIdle(const Node &node) const {
  return Is<LifetimeOperation>(&node);
}

void RegionWriter::NoteContents(const Region &region, size_t begin, size_t end) {
  if (!Is<rvsdg::LambdaNode>(region.owner()))
    pieces_.push_back({&region, {begin, end}});
}

void RegionWriter::WriteHead(const Region &region) {
  const Output *io = IOArgumentOf(region);
  Types parameterTypes;
  std::vector<std::string> parameters;
  for (Output &argument : region.arguments()) {
    if (!IsParameter(argument, io))
      continue;
    const TypePtr type = PassedAs(argument.type());
    if (!type->IsState())
      parameterTypes.push_back(type);
    parameters.push_back(
        (Is<ControlType>(argument.type()) ? NumberFor(argument, "given") : Reference(argument)) +
        ": " + Spell(*type));
  }
  Types results;
  for (const Output *result : ResultsOf(region)) {
    if (!result->type().IsState())
      results.push_back(PassedAs(result->type()));
  }
  if (results.size() > 1)
    results = {StructType::Create(results)};
  const TypePtr type = FunctionType::Create(results.empty() ? nullptr : results[0], parameterTypes);
  nodes_ += fmt::format("symbol {0}: {1} | attributes {2}\n{0}: ptr = lambda ({3}) {{\n", name_,
                        Spell(*type), attributes_, fmt::join(parameters, ", "));
  for (Output &argument : region.arguments())
    WriteStandIn(argument, io, region);
}

/// For an argument that is no parameter as it is.
void RegionWriter::WriteStandIn(Output &argument, const Output *io, const Region &region) {
  const std::string name = Reference(argument);
  if (IsParameter(argument, io)) {
    if (Is<ControlType>(argument.type()))
      nodes_ += Conversion(name, NumberFor(argument, "given"), /*isToLabel=*/true, region);
  } else if (Is<IOStateType>(argument.type())) {
    nodes_ += fmt::format("  {0}: i1 = 0\n  {1}: io = gamma {0} {{\n    when default (%io = {2}) "
                          "{{\n      yield %io\n    }}\n  }}\n",
                          NumberFor(argument, "always"), name, Reference(*io));
  } else {
    const Node &constant = *ConstantBehind(argument);
    nodes_ +=
        fmt::format("  {}: {} = {}", name, Spell(argument.type()), Spell(constant.operation()));
    AddDetails(constant, rvsdg::DetailList(nodes_));
    nodes_ += '\n';
  }
}

void RegionWriter::WriteTail(const Region &region) {
  std::vector<std::string> results;
  for (const Output *result : ResultsOf(region)) {
    const bool isLabel = Is<ControlType>(result->type());
    const std::string name = isLabel ? NumberFor(*result, "taken") : Reference(*result);
    if (isLabel && !ir::is_contained(results, name))
      nodes_ += Conversion(name, Reference(*result), /*isToLabel=*/false, region);
    results.push_back(name);
  }
  nodes_ += results.empty() ? "}\n" : fmt::format("  yield {}\n}}\n", fmt::join(results, ", "));
}

/// Offsets do not outlast the numbering of the metadata.
void RegionWriter::CountLines() {
  std::vector<size_t> ends;
  for (size_t end = nodes_.find('\n'); end != std::string::npos; end = nodes_.find('\n', end + 1))
    ends.push_back(end);
  for (Pieces &pieces : pieces_) {
    for (Span *span : {&pieces.contents, &pieces.head, &pieces.tail}) {
      for (size_t *place : {&span->begin, &span->end})
        *place = std::ranges::lower_bound(ends, *place) - ends.begin();
    }
  }
  numLines_ = ends.size();
}

rvsdg::RegionTexts RegionWriter::Cut(std::string_view text, size_t firstLine) const {
  ir::SmallVector<ir::StringRef> lines;
  ir::StringRef(text).split(lines, '\n');
  const auto textOf = [&](const Span &span) {
    return ir::join(ir::ArrayRef(lines).slice(firstLine + span.begin, span.end - span.begin), "\n");
  };
  rvsdg::RegionTexts texts{firstLine, firstLine + numLines_};
  for (const auto &[region, contents, head, tail] : pieces_)
    texts.cuts.push_back({rvsdg::RegionKey::Of(*region), textOf(head), firstLine + contents.begin,
                          firstLine + contents.end, textOf(tail)});
  return texts;
}

} // namespace jlm::driver::text
