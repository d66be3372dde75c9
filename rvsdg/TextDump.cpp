#include "rvsdg/TextDump.hpp"

#include "rvsdg/Definitions.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"

#include <fmt/core.h>

namespace jlm::rvsdg {
namespace {

std::string Joined(const auto &ports, const auto &describe) {
  std::string text;
  for (auto &port : ports)
    text += (text.empty() ? "" : ", ") + describe(port);
  return text;
}

bool IsDefinition(const Output &value) {
  Node *owner = value.region().owner();
  return Is<DefinitionNode>(value.node()) || (!value.node() && (!owner || Is<PhiNode>(owner)));
}

std::string Reference(const Output &value) {
  const std::string_view name = value.name();
  if (name.empty())
    return fmt::format("%{}", value.id());
  return IsDefinition(value) ? "@" + QuoteName(name)
                             : fmt::format("%{}.{}", QuoteName(name), value.id());
}

std::string Origin(const Input &input) {
  return input.IsConnected() ? Reference(input.origin()) : "<unconnected>";
}

std::string Declaration(const Output &value) {
  return Reference(value) + ": " + value.type().debug_string();
}

/// The region's arguments, each with where it comes from or else with its type.
std::string Arguments(const Region &region) {
  const auto describe = [](const Argument &argument) {
    return argument.entry() ? Reference(argument) + " = " + Origin(*argument.entry())
                            : Declaration(argument);
  };
  return "(" + Joined(region.arguments(), describe) + ")";
}

class TextWriter {
public:
  std::string Write(const Region &region) {
    for (const Argument &argument : region.arguments())
      Line((region.owner() ? "argument " : "import ") + Declaration(argument));
    WriteNodes(region);
    for (const Input &result : region.results())
      Line((region.owner() ? "result " : "export ") + Origin(result));
    return std::move(text_);
  }

private:
  void Line(const std::string &line) { text_.append(depth_ * 2, ' ').append(line).append("\n"); }

  void WriteNodes(const Region &region) {
    for (Node *node : TopDown(region)) {
      std::string head = Joined(node->outputs(), Declaration);
      head += (head.empty() ? "" : " = ") + node->operation().debug_string() +
              node->operation().DescribeFlags(node->annotations.flags);
      if (const GammaNode *gamma = As<GammaNode>(node))
        WriteGamma(head, *gamma);
      else if (const StructuralNode *structural = As<StructuralNode>(node))
        WriteRegion(head, structural->subregions()[0]);
      else
        Line(node->ninputs() == 0 ? head : head + " " + Joined(node->inputs(), Origin));
    }
  }

  void WriteGamma(const std::string &head, const GammaNode &gamma) {
    Line(head + " " + Origin(gamma.predicate()) + " {");
    ++depth_;
    for (const Region &arm : gamma.arms())
      WriteRegion("when " + gamma.selector().DescribeArm(arm.index()), arm);
    --depth_;
    Line("}");
  }

  void WriteRegion(const std::string &head, const Region &region) {
    Line(head + " " + Arguments(region) + " {");
    ++depth_;
    WriteNodes(region);
    const ThetaNode *theta = As<ThetaNode>(region.owner());
    const std::string results =
        Joined(PortRange<Region, Input, &Region::result>(region, theta ? 1 : 0, region.nresults()),
               Origin);
    if (!results.empty())
      Line("yield " + results);
    if (theta)
      Line("repeat when " + Origin(theta->predicate()) + " is " +
           theta->selector().DescribeArm(ThetaNode::Repeat));
    --depth_;
    Line("}");
  }

  std::string text_;
  size_t depth_ = 0;
};

} // namespace

std::string ToText(const Region &region) {
  return TextWriter().Write(region);
}

std::string QuoteName(std::string_view name) {
  const auto isUsual = [](unsigned char c) {
    return std::isalnum(c) || c == '_' || c == '.' || c == '$' || c == '-';
  };
  return std::ranges::all_of(name, isUsual) ? std::string(name) : QuoteBytes(name);
}

std::string QuoteBytes(std::string_view bytes) {
  std::string text = "\"";
  for (const unsigned char byte : bytes) {
    if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\')
      text += fmt::format("\\{:02X}", byte);
    else
      text += static_cast<char>(byte);
  }
  return text + "\"";
}

} // namespace jlm::rvsdg
