#include "rvsdg/TextDump.hpp"

#include "rvsdg/Definitions.hpp"
#include "rvsdg/FlatMap.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/dump/Describe.hpp"
#include "rvsdg/dump/ShownTypes.hpp"
#include "rvsdg/dump/TextDetails.hpp"

#include <fmt/format.h>

namespace jlm::rvsdg {
namespace {

bool IsUsualInName(unsigned char c) {
  return std::isalnum(c) || c == '_' || c == '.' || c == '$' || c == '-';
}

/// Whether it is written as `@name`.
bool IsGlobal(const Output &value) {
  Node *owner = value.region().owner();
  return (Is<DefinitionNode>(value.node()) || (!value.node() && (!owner || Is<PhiNode>(owner)))) &&
         !value.name().empty();
}

void AppendReference(std::string &text, const Output &value) {
  const std::string_view name = value.name();
  const bool isGlobal = IsGlobal(value);
  text += isGlobal ? '@' : '%';
  if (std::ranges::all_of(name, IsUsualInName))
    text += name;
  else
    text += QuoteBytes(name);
  if (isGlobal)
    return;
  if (!name.empty())
    text += '.';
  const fmt::format_int number(value.number());
  text.append(number.data(), number.size());
}

class TextWriter {
  using Comments = Commentator::Comments;

public:
  TextWriter(std::string &text, TextDetails &details, Commentator *commentator)
      : text_(text), details_(details), commentator_(commentator) {}

  void Write(const Region &region) {
    types_.Add(region);
    for (const Argument &argument : region.arguments()) {
      text_ += region.owner() ? "argument " : "import ";
      Declaration(argument);
      text_ += '\n';
    }
    Nodes(region);
    for (const Input &result : region.results()) {
      text_ += region.owner() ? "result " : "export ";
      Origin(result);
      text_ += '\n';
    }
  }

  void Write(const Node &node) {
    omitsIdleContext_ = true;
    for (const Region &region : RegionsOf(node))
      types_.Add(region);
    NodeWithRegions(node);
    text_ += '\n';
  }

  /// Without its regions.
  void Line(const Node &node) {
    Head(node);
    if (node.ninputs() > 0)
      text_ += ' ';
    if (const auto *gamma = As<GammaNode>(&node))
      Origin(gamma->predicate());
    else
      Origins(node.inputs());
  }

private:
  void Indent(std::string_view start = {}) { text_.append(depth_ * 2, ' ').append(start); }

  template <class Part>
  void Spelling(const Part &part) {
    std::string &spelling = spellings_[&part];
    if (spelling.empty())
      spelling = details_.Spell(part);
    text_ += spelling;
  }

  void Origin(const Input &input) {
    if (input.IsConnected())
      AppendReference(text_, input.origin());
    else
      text_ += "<unconnected>";
  }

  void Origins(const auto &inputs) {
    std::string_view separator;
    for (const Input &input : inputs) {
      text_ += std::exchange(separator, ", ");
      Origin(input);
    }
  }

  void Declaration(const Output &value) {
    AppendReference(text_, value);
    text_ += ": ";
    Spelling(types_.Of(value));
  }

  void Head(const Node &node) {
    for (const Output &output : node.outputs()) {
      Declaration(output);
      text_ += output.index() + 1 < node.noutputs() ? ", " : " = ";
    }
    Spelling(node.operation());
    if (node.annotations.flags != 0)
      text_ += node.operation().DescribeFlags(node.annotations.flags);
  }

  /// Each with where it comes from, or else with its type.
  void Arguments(const Region &region) {
    std::string_view separator;
    for (const Argument &argument : region.arguments()) {
      if (omitsIdleContext_ && IsIdleContext(argument))
        continue;
      text_ += std::exchange(separator, ", ");
      if (!argument.entry()) {
        Declaration(argument);
        continue;
      }
      // Linking makes such an argument anew, so its number would differ from dump to dump.
      const bool isIdleGlobal = !argument.HasUsers() && Is<DefinitionNode>(region.owner()) &&
                                argument.name().empty() && argument.entry()->IsConnected() &&
                                IsGlobal(argument.entry()->origin());
      if (isIdleGlobal)
        Origin(*argument.entry());
      else
        AppendReference(text_, argument);
      text_ += " = ";
      Origin(*argument.entry());
    }
  }

  void Nodes(const Region &region) {
    Notes(region.notes, region);
    for (Node *node : TopDown(region)) {
      if (details_.IsIdle(*node)) {
        Bypass(*node);
        continue;
      }
      NodeWithRegions(*node);
      const Comments comments = commentator_ ? commentator_->On(*node) : Comments();
      if (!comments.empty())
        text_ += fmt::format("  ; {}", fmt::join(comments, "; "));
      text_ += '\n';
      Notes(node->notes, region);
    }
  }

  void Bypass(const Node &node) {
    for (const Output &state : node.outputs()) {
      Indent();
      Declaration(state);
      text_ += " = merge ";
      Origin(node.input(node.ninputs() - node.noutputs() + state.index()));
      text_ += '\n';
    }
  }

  void Notes(const NoteList &notes, const Region &region) {
    notes.ForEach([&](const Note &note) {
      if (!details_.Shows(note))
        return;
      Indent();
      details_.Write(note, region.arena(), text_);
      text_ += '\n';
    });
  }

  /// It leaves the last line open.
  void NodeWithRegions(const Node &node) {
    Indent();
    if (node.kind() == NodeKind::Simple) {
      Line(node);
    } else if (const auto *gamma = As<GammaNode>(&node)) {
      Line(node);
      Arms(*gamma);
    } else {
      Head(node);
      Body(RegionsOf(node)[0]);
    }
    details_.AddDetails(node, DetailList(text_));
  }

  void Arms(const GammaNode &gamma) {
    text_ += " {\n";
    ++depth_;
    for (Region &arm : gamma.arms()) {
      Indent(LabelOf(arm));
      Body(arm);
      text_ += '\n';
    }
    --depth_;
    Indent("}");
  }

  void Body(Region &region) {
    text_ += " (";
    Arguments(region);
    text_ += ") {\n";
    ++depth_;
    for (const std::string &comment : commentator_ ? commentator_->On(region) : Comments())
      Indent("; " + comment + "\n");
    const size_t begin = text_.size();
    Nodes(region);
    details_.NoteContents(region, begin, text_.size());
    const ThetaNode *theta = As<ThetaNode>(region.owner());
    if (const size_t first = theta ? 1 : 0; region.nresults() > first) {
      Indent("yield ");
      Origins(PortRange<Region, Input, &Region::result>(region, first, region.nresults()));
      text_ += '\n';
    }
    if (theta)
      LoopTest(*theta);
    --depth_;
    Indent("}");
  }

  /// Any other value ends the loop, unless the default repeats it.
  void LoopTest(const ThetaNode &theta) {
    const Selector &selector = theta.selector();
    Indent("repeat when ");
    Origin(theta.predicate());
    text_ += " is " + selector.DescribeArm(ThetaNode::Repeat);
    if (selector.default_arm() == ThetaNode::Repeat)
      text_ += " exit when " + selector.DescribeArm(ThetaNode::Exit);
    text_ += '\n';
  }

  std::string &text_;
  TextDetails &details_;
  Commentator *commentator_;
  FlatMap<const void *, std::string> spellings_;
  ShownTypes types_;
  size_t depth_ = 0;
  bool omitsIdleContext_ = false;
};

std::string WithoutDetails(const auto &write, Commentator *commentator = nullptr) {
  std::string text;
  TextDetails none;
  TextWriter writer(text, none, commentator);
  write(writer);
  return text;
}

} // namespace

void AppendText(std::string &text, const Region &region, TextDetails &details,
                Commentator *commentator) {
  TextWriter(text, details, commentator).Write(region);
}

void AppendText(std::string &text, const Node &node, TextDetails &details,
                Commentator *commentator) {
  TextWriter(text, details, commentator).Write(node);
}

std::string ToText(const Region &region, Commentator *commentator) {
  return WithoutDetails([&](TextWriter &writer) { writer.Write(region); }, commentator);
}

std::string ToText(const Node &node, Commentator *commentator) {
  return WithoutDetails([&](TextWriter &writer) { writer.Write(node); }, commentator);
}

std::string ToLine(const Node &node) {
  return WithoutDetails([&](TextWriter &writer) { writer.Line(node); });
}

std::string Reference(const Output &value) {
  std::string text;
  AppendReference(text, value);
  return text;
}

void Region::dump() const {
  fmt::print(stderr, "{}", ToText(*this));
}

void Node::dump() const {
  fmt::print(stderr, "{}", ToText(*this));
}

void Output::dump() const {
  fmt::print(stderr, "{}\n",
             node() ? ToLine(*node())
                    : "argument " + Reference(*this) + ": " + type().debug_string());
}

std::string QuoteName(std::string_view name) {
  return std::ranges::all_of(name, IsUsualInName) ? std::string(name) : QuoteBytes(name);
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
