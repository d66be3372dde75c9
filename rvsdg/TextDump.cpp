#include "rvsdg/TextDump.hpp"

#include "rvsdg/Definitions.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/dump/Describe.hpp"

#include <fmt/format.h>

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

std::string Origin(const Input &input) {
  return input.IsConnected() ? Reference(input.origin()) : "<unconnected>";
}

std::string Declaration(const Output &value) {
  return Reference(value) + ": " + value.type().debug_string();
}

std::string Head(const Node &node) {
  const std::string outputs = Joined(node.outputs(), Declaration);
  return (outputs.empty() ? "" : outputs + " = ") + OperationText(node);
}

/// The region's arguments, each with where it comes from or else with its type.
std::string Arguments(const Region &region, bool omitsIdleContext) {
  const auto describe = [](const Argument &argument) {
    return argument.entry() ? Reference(argument) + " = " + Origin(*argument.entry())
                            : Declaration(argument);
  };
  std::string text;
  for (const Argument &argument : region.arguments()) {
    if (!omitsIdleContext || !IsIdleContext(argument))
      text += (text.empty() ? "" : ", ") + describe(argument);
  }
  return "(" + text + ")";
}

/// Any other value ends the loop, unless the default repeats it.
std::string LoopTest(const ThetaNode &theta) {
  const Selector &selector = theta.selector();
  std::string text = fmt::format("repeat when {} is {}", Origin(theta.predicate()),
                                 selector.DescribeArm(ThetaNode::Repeat));
  if (selector.default_arm() == ThetaNode::Repeat)
    text += " exit when " + selector.DescribeArm(ThetaNode::Exit);
  return text;
}

class TextWriter {
  using Comments = Commentator::Comments;

public:
  explicit TextWriter(Commentator *commentator) : commentator_(commentator) {}

  std::string Write(const Region &region) {
    for (const Argument &argument : region.arguments())
      Line((region.owner() ? "argument " : "import ") + Declaration(argument));
    WriteNodes(region);
    for (const Input &result : region.results())
      Line((region.owner() ? "result " : "export ") + Origin(result));
    return std::move(text_);
  }

  std::string Write(const Node &node) {
    omitsIdleContext_ = true;
    WriteNode(node);
    return std::move(text_);
  }

private:
  void Line(const std::string &line) { text_.append(depth_ * 2, ' ').append(line).append("\n"); }

  void WriteNodes(const Region &region) {
    for (Node *node : TopDown(region)) {
      WriteNode(*node);
      const Comments comments = commentator_ ? commentator_->On(*node) : Comments();
      if (!comments.empty())
        text_.insert(text_.size() - 1, fmt::format("  ; {}", fmt::join(comments, "; ")));
    }
  }

  void WriteNode(const Node &node) {
    if (node.kind() == NodeKind::Gamma)
      WriteGamma(static_cast<const GammaNode &>(node));
    else if (node.kind() == NodeKind::Simple)
      Line(ToLine(node));
    else
      WriteRegion(Head(node), RegionsOf(node)[0]);
  }

  void WriteGamma(const GammaNode &gamma) {
    Line(ToLine(gamma) + " {");
    ++depth_;
    for (Region &arm : gamma.arms())
      WriteRegion(LabelOf(arm), arm);
    --depth_;
    Line("}");
  }

  void WriteRegion(const std::string &head, Region &region) {
    Line(head + " " + Arguments(region, omitsIdleContext_) + " {");
    ++depth_;
    for (const std::string &comment : commentator_ ? commentator_->On(region) : Comments())
      Line("; " + comment);
    WriteNodes(region);
    const ThetaNode *theta = As<ThetaNode>(region.owner());
    const std::string results =
        Joined(PortRange<Region, Input, &Region::result>(region, theta ? 1 : 0, region.nresults()),
               Origin);
    if (!results.empty())
      Line("yield " + results);
    if (theta)
      Line(LoopTest(*theta));
    --depth_;
    Line("}");
  }

  Commentator *commentator_;
  std::string text_;
  size_t depth_ = 0;
  bool omitsIdleContext_ = false;
};

} // namespace

std::string ToText(const Region &region, Commentator *commentator) {
  return TextWriter(commentator).Write(region);
}

std::string ToText(const Node &node, Commentator *commentator) {
  return TextWriter(commentator).Write(node);
}

std::string ToLine(const Node &node) {
  if (node.kind() == NodeKind::Gamma)
    return Head(node) + " " + Origin(static_cast<const GammaNode &>(node).predicate());
  return node.ninputs() == 0 ? Head(node) : Head(node) + " " + Joined(node.inputs(), Origin);
}

std::string Reference(const Output &value) {
  const std::string_view name = value.name();
  if (name.empty())
    return fmt::format("%{}", value.id());
  return IsDefinition(value) ? "@" + QuoteName(name)
                             : fmt::format("%{}.{}", QuoteName(name), value.id());
}

void Region::dump() const {
  fmt::print(stderr, "{}", ToText(*this));
}

void Node::dump() const {
  fmt::print(stderr, "{}", ToText(*this));
}

void Output::dump() const {
  fmt::print(stderr, "{}\n", node() ? ToLine(*node()) : "argument " + Declaration(*this));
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
