#include "tests/unit/support/Sketch.hpp"

#include "jlm/llvm/blas/Lift.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Verifier.hpp"
#include "tests/unit/support/SketchOperations.hpp"

#include <llvm/ADT/StringRef.h>

#include <array>
#include <map>

namespace jlm::tests {
namespace {

using namespace jlm::llvm;
using rvsdg::GammaNode;
using rvsdg::Selector;
using rvsdg::ThetaNode;
using Terms = std::vector<std::string>;

constexpr auto Parameters = std::to_array<std::pair<const char *, const char *>>({
    // clang-format off
    {"x", "i32"}, {"y", "i32"}, {"z", "i32"}, {"b", "i1"}, {"c", "i1"}, {"n", "i8"}, {"w", "i64"},
    {"f", "double"}, {"pair", "pair"}, {"p", "ptr"}, {"q", "ptr"},
    {"s", "mem"}, {"t", "mem"}, {"u", "mem"}, {"io", "io"} // clang-format on
});

/// Cuts the text at the spaces that are outside all parentheses.
Terms TermsOf(std::string_view text) {
  Terms terms(1);
  int depth = 0;
  for (const char letter : text) {
    depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
    if (letter == ' ' && depth == 0)
      terms.emplace_back();
    else
      terms.back() += letter;
  }
  return terms;
}

class Reader {
public:
  Reader(Module &module, Region &body) : module_(module), body_(body) {
    module.AssumeBlas();
    for (Output &parameter : body.arguments()) {
      parameter.SetName(Parameters[parameter.index()].first);
      names_[std::string(parameter.name())] = &parameter;
    }
  }

  Outputs Values(Region &region, std::span<const std::string> terms) {
    Outputs values;
    for (const std::string &term : terms) {
      if (term.ends_with('*'))
        std::ranges::copy(Value(region, term.substr(0, term.size() - 1)).node()->Results(),
                          std::back_inserter(values));
      else if (FlagNamed(term) == 0)
        values.push_back(&Value(region, term));
    }
    return values;
  }

  /// What must stay alive, though the text does not list it.
  const Outputs &extra_results() const { return extraResults_; }

private:
  Output &Value(Region &region, const std::string &term) {
    Output *&known = known_[{&region, term}];
    if (!known)
      known = &Make(region, term);
    return *known;
  }

  Output &Make(Region &region, const std::string &term) {
    if (names_.contains(term))
      return RouteTo(region, *names_[term]);
    if (term.ends_with(')'))
      return MakeNode(region, TermsOf(term.substr(1, term.size() - 2)));
    if (const size_t dot = term.rfind('.');
        dot != std::string::npos && (term[0] == '(' || IsAlloca(term.substr(0, dot)))) {
      const Node &node = *TraceOrigin(Value(region, term.substr(0, dot))).node();
      return RouteTo(region, node.output(std::stoul(term.substr(dot + 1))));
    }
    if (IsAlloca(term))
      return RouteTo(region, MakeAlloca(term));
    if (term == "@text")
      return CreateValue(region, SymbolOperation(MakeText()));
    if (term[0] == '@')
      return CreateValue(region, SymbolOperation(MakeGlobal(term)));
    return MakeNode(region, {term});
  }

  static bool IsAlloca(const std::string &term) {
    return term == "A" || term == "B" || term == "C";
  }

  Output &MakeAlloca(const std::string &name) {
    Output &address =
        *AllocaOperation::Create(TypeNamed("i64"), Value(body_, "1"), name == "C" ? 1 : 8)[0];
    address.SetName(name);
    return *(names_[name] = &address);
  }

  Symbol &MakeGlobal(const std::string &name) {
    Symbol &global = module_.AddSymbol({Symbol::Kind::Variable, name, TypeNamed("i32")});
    global.isConstant = name == "@constant";
    rvsdg::DeltaNode &delta = module_.DefineVariable(global);
    delta.SetResults(Outputs{&Value(delta.body(), "42")});
    return global;
  }

  Symbol &MakeText() {
    const TypePtr type = ArrayType::Create(TypeNamed("i8"), 8);
    Symbol &global = module_.AddSymbol({Symbol::Kind::Variable, "text", type});
    global.isConstant = true;
    rvsdg::DeltaNode &delta = module_.DefineVariable(global);
    delta.SetResults(Outputs{&CreateValue(delta.body(), DataOperation(*type, {"sketchy", 8}))});
    return global;
  }

  Output &MakeCall(Region &region, const Terms &terms) {
    const auto [name, result] = ::llvm::StringRef(terms[0]).drop_front().split(':');
    Outputs operands = Values(region, std::span(terms).subspan(1));
    Types values = TypesOf(operands);
    const bool hasIO = std::erase(values, TypeNamed("io")) > 0;
    const bool hasMemory = std::erase(values, TypeNamed("mem")) > 0;
    const auto type = FunctionType::Create(
        result == "void" ? nullptr : TypeNamed(result.empty() ? "i32" : result.str()), values);
    Symbol &callee = module_.DeclareFunction(name.str(), type);
    Output *address = &CreateValue(region, SymbolOperation(callee));
    if (hasMemory && !hasIO)
      address = &IOBarrierOperation::Create(*address, Value(region, "io"));
    operands.insert(operands.begin(), address);
    values.insert(values.begin(), TypeNamed("ptr"));
    const CallSite site{
        .type = type, .effects = {hasMemory, hasMemory, false, hasIO}, .mayBeBuiltin = true};
    return SimpleNode::Create(region, CallOperation(site, values), operands).output(0);
  }

  Output &MakeNode(Region &region, const Terms &terms) {
    const std::string &head = terms[0];
    if (head[0] == '@')
      return MakeCall(region, terms);
    if (head == "lifted" || head == "resolved") {
      blas::Lift(*MakeCall(region, {terms.begin() + 1, terms.end()}).node());
      if (head == "resolved")
        blas::Resolve(*region.last_node());
      return region.last_node()->output(0);
    }
    if (head == "if" || head == "choose")
      return MakeGamma(region, terms);
    if (head.ends_with("while") || head == "until")
      return MakeTheta(region, terms);
    if (head == "outer")
      return Enter(region, Value(region.owner()->region(), terms[1]));

    const Outputs operands = Values(region, std::span(terms).subspan(1));
    const auto operation = OperationNamed(head, TypesOf(operands));
    Node &node = SimpleNode::Create(region, *As<rvsdg::SimpleOperation>(*operation), operands);
    for (const std::string &term : terms)
      node.annotations.flags |= FlagNamed(term);
    return node.output(0);
  }

  /// Unlike `RouteTo`, this gives even a constant a port.
  static Output &Enter(Region &region, Output &outer) {
    if (auto *gamma = As<GammaNode>(region.owner()))
      return gamma->AddEntry(region, outer);
    return As<ThetaNode>(region.owner())->AddLoopValue(outer).pre;
  }

  Output &MakeGamma(Region &region, const Terms &terms) {
    GammaNode &gamma = GammaNode::Create(Value(region, terms[1]), Selector::IfElse());
    Output &exit =
        gamma.AddExit(Outputs{&Value(gamma.arm(0), terms[2]), &Value(gamma.arm(1), terms[3])});
    if (terms[0] == "if")
      return exit;
    Output &chosen =
        gamma.AddExit(Outputs{&Value(gamma.arm(0), "0:i1"), &Value(gamma.arm(1), "1:i1")});
    GammaNode &second = GammaNode::Create(chosen, Selector::IfElse());
    extraResults_.push_back(
        &second.AddExit(Outputs{&Value(second.arm(0), "x"), &Value(second.arm(1), "y")}));
    return exit;
  }

  Output &MakeTheta(Region &region, const Terms &terms) {
    ThetaNode &theta = ThetaNode::Create(region);
    const rvsdg::LoopValue value = theta.AddLoopValue(Value(region, terms[1]));
    value.pre.SetName("i");
    names_["i"] = &value.pre;
    // Until it is known to change, routing would take it for a copy of its initial value.
    value.post.Disconnect();
    Output &next = Value(theta.body(), terms[2]);
    const Selector until = Selector::IfElse().Redirected({ThetaNode::Exit, ThetaNode::Repeat}, 2);
    theta.SetPredicate(Value(theta.body(), terms[3]),
                       terms[0] == "until" ? until : Selector::IfElse());
    value.post.SetOrigin(next);
    if (terms[0] != "twin-while")
      return value.output;
    const rvsdg::LoopValue twin = theta.AddLoopValue(Value(region, "poison"));
    twin.post.SetOrigin(next);
    return twin.output;
  }

  Module &module_;
  Region &body_;
  Outputs extraResults_;
  std::map<std::string, Output *> names_;
  std::map<std::pair<Region *, std::string>, Output *> known_;
};

/// What a node's output is computed from.
Outputs SourcesOf(const Output &value) {
  if (const auto *gamma = As<GammaNode>(value.node())) {
    const auto resultIf = [&](bool holds) {
      return &gamma->arm(*gamma->selector().ArmFor(holds ? 1 : 0)).result(value.index()).origin();
    };
    return {&gamma->predicate().origin(), resultIf(true), resultIf(false)};
  }
  if (const auto *theta = As<ThetaNode>(value.node())) {
    const rvsdg::LoopValue carried = theta->loop_value(value.index());
    return {&carried.input.origin(), &carried.post.origin(), &theta->predicate().origin()};
  }
  return value.node()->Operands();
}

std::string SpellValue(Output &value) {
  if (!value.name().empty())
    return std::string(value.name());
  Node *node = value.node();
  if (!node) {
    Output &outer = AsArgument(value)->entry()->origin();
    return TraceOrigin(outer).node() ? "(outer " + SpellValue(outer) + ")" : SpellValue(outer);
  }

  std::string suffix = ":" + value.type().debug_string();
  if (node->noutputs() > 1 && Is<SimpleNode>(node))
    suffix.insert(0, "." + std::to_string(value.index()) + "/" + std::to_string(node->noutputs()));
  if (Is<AllocaOperation>(node))
    return SpellValue(AllocaOperation::Address(*node)) + suffix;
  std::string head = node->operation().debug_string();
  head += node->operation().DescribeFlags(node->annotations.flags);
  if (const auto *theta = As<ThetaNode>(node))
    head = theta->selector().ArmFor(1) == ThetaNode::Repeat ? "while" : "until";
  const Outputs sources = SourcesOf(value);
  return (sources.empty() ? head : "(" + head + " " + Spell(sources) + ")") + suffix;
}

} // namespace

Sketch::Sketch(std::string_view text) {
  Types types;
  for (const auto &[name, type] : Parameters)
    types.push_back(TypeNamed(type));
  auto &lambda = rvsdg::LambdaNode::Create(module_.root(), "sketch", TypeNamed("ptr"), types);
  body_ = &lambda.body();
  Reader reader(module_, *body_);
  Outputs results = reader.Values(*body_, TermsOf(text));
  numResults_ = results.size();
  results.insert(results.end(), reader.extra_results().begin(), reader.extra_results().end());
  lambda.SetResults(results);
  Verify(module_.root());
}

std::string Spell(const Outputs &values) {
  std::string text;
  for (Output *value : values)
    text += (text.empty() ? "" : " ") + SpellValue(*value);
  return text;
}

std::string Spell(const Sketch &sketch) {
  Outputs results;
  for (size_t i = 0; i < sketch.NumResults(); ++i)
    results.push_back(&sketch.result(i));
  return Spell(results);
}

} // namespace jlm::tests
