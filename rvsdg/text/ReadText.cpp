#include "rvsdg/text/ReadText.hpp"

#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/text/DetailedDialect.hpp"
#include "rvsdg/text/Lines.hpp"
#include "rvsdg/text/Scope.hpp"

#include <fmt/core.h>

namespace jlm::rvsdg {
namespace {

/// An output or an argument, as in `%x: i32`, `%x`, or `%x = %outer`.
struct Declaration {
  std::string_view reference;
  /// Null if it is left out.
  TypePtr type = nullptr;
  /// For an argument that enters from outside.
  Output *origin = nullptr;
};
using Declarations = std::vector<Declaration>;

/// A selector, gathered arm by arm.
struct Cases {
  /// Takes "1, 5, default" or "never".
  void Read(Scanner &tokens, uint32_t arm) {
    if (tokens.Take("never"))
      return;
    do {
      if (tokens.Peek() == "default" && defaultArm)
        tokens.Fail("there is already a default");
      if (tokens.Take("default"))
        defaultArm = arm;
      else
        cases.emplace_back(tokens.Number(), arm);
    } while (tokens.Take(","));
  }

  std::vector<Selector::Case> cases;
  std::optional<uint32_t> defaultArm;
};

void ExpectEnd(const Scanner &tokens) {
  if (!tokens.AtEnd())
    tokens.FailExpecting("the end of the line");
}

const TypePtr &RequiredType(const Declaration &declaration) {
  if (!declaration.type)
    throw TextFault(declaration.reference, fmt::format("this needs its type, as in '{}: type'",
                                                       Excerpted(declaration.reference)));
  return declaration.type;
}

void Define(Scope &scope, const Declaration &declaration, Output &value) {
  if (declaration.type && declaration.type.get() != &value.type())
    throw TextFault(declaration.reference,
                    fmt::format("this has the type {}, not {}", value.type().debug_string(),
                                declaration.type->debug_string()));
  scope.Define(declaration.reference, value);
}

/// Gives what comes before the line's `|`, and leaves what follows it.
Scanner SplitBeforeDetails(Scanner &line) {
  const Scanner head = line.Split(std::ranges::find(line.tokens(), "|") - line.tokens().begin());
  line.Take("|");
  return head;
}

/// The operands are the references with which the line ends. Its first token is none of them, so
/// that an operation may be spelled `@f`.
size_t NumTokensBeforeOperands(std::span<const std::string_view> tokens) {
  size_t count = tokens.size();
  if (count > 1 && IsReference(tokens[count - 1])) {
    --count;
    while (count > 2 && tokens[count - 1] == "," && IsReference(tokens[count - 2]))
      count -= 2;
  }
  return count;
}

Flags ReadFlags(Scanner &tokens, const Operation &operation) {
  Flags flags = 0;
  while (!tokens.AtEnd()) {
    Flags flag = 1;
    const std::string word = " " + std::string(tokens.Peek());
    while (flag != 0 && operation.DescribeFlags(flag) != word)
      flag <<= 1U;
    if (flag == 0)
      tokens.FailExpecting(
          fmt::format("a flag of '{}', or its operands", operation.debug_string()));
    flags |= flag;
    tokens.Next();
  }
  return flags;
}

class PlainDialect final : public DetailedDialect {
public:
  explicit PlainDialect(Dialect &dialect) : dialect_(dialect) {}

  TypePtr ReadType(Scanner &tokens) override { return dialect_.ReadType(tokens); }
  std::unique_ptr<SimpleOperation> ReadOperation(Scanner &tokens, Scanner & /*details*/,
                                                 const Types &operands,
                                                 const Types &results) override {
    return dialect_.ReadOperation(tokens, operands, results);
  }

private:
  Dialect &dialect_;
};

class Reader {
public:
  Reader(std::string_view text, DetailedDialect &dialect)
      : lines_(text), dialect_(dialect), blamed_(text.data()) {}

  /// An error that the graph or the dialect throws is a fault of the line that is being built.
  void Read(Graph &graph) {
    try {
      ReadRoot(graph);
    } catch (const TextFault &) {
      throw;
    } catch (const Error &error) {
      throw TextFault(blamed_, error.what());
    }
  }

private:
  void ReadRoot(Graph &graph) {
    Numbering numbering(graph.root().arena());
    Scope scope(graph.root(), numbering, dialect_);
    while (!lines_.AtEnd()) {
      Scanner line = NextLine();
      if (line.Take("import")) {
        const Declaration import = ReadDeclaration(line);
        Define(scope, import, graph.AddImport(GlobalTypeOf(import), {}));
      } else if (line.Take("export")) {
        graph.AddExport(scope.Read(line));
      } else if (!dialect_.ReadDeclaration(line)) {
        ReadNode(line, scope);
      }
      ExpectEnd(line);
    }
    numbering.Finish();
    dialect_.Finish();
  }

  /// Afterwards, `line` is the end of the node's last line.
  void ReadNode(Scanner &line, Scope &scope) {
    const char *start = line.position();
    const Declarations outputs = ReadOutputs(line);
    Node &node = !line.AtEnd() && line.tokens().back() == "{" ? ReadStructural(line, outputs, scope)
                                                              : ReadSimple(line, outputs, scope);
    if (outputs.size() != node.noutputs())
      throw TextFault(start, fmt::format("the node has {} outputs, but the line names {}",
                                         node.noutputs(), outputs.size()));
    for (Output &output : node.outputs())
      Define(scope, outputs[output.index()], output);
    blamed_ = start;
    dialect_.FinishNode(node, line, start);
    ExpectEnd(line);
  }

  Node &ReadSimple(Scanner &line, const Declarations &outputs, Scope &scope) {
    Scanner head = SplitBeforeDetails(line);
    Scanner spelling = head.Split(NumTokensBeforeOperands(head.tokens()));
    scope.ReadAll(head, operands_);
    operandTypes_.clear();
    for (const Output *operand : operands_)
      operandTypes_.push_back(operand->type().shared());
    resultTypes_.clear();
    for (const Declaration &output : outputs)
      resultTypes_.push_back(output.type);

    blamed_ = spelling.position();
    const auto operation = ReadOperation(spelling, line, outputs);
    const Flags flags = ReadFlags(spelling, *operation);
    Node &node = SimpleNode::Create(scope.region(), *operation, operands_);
    node.annotations.flags = flags;
    return node;
  }

  std::unique_ptr<SimpleOperation> ReadOperation(Scanner &tokens, Scanner &details,
                                                 const Declarations &outputs) {
    if (outputs.size() == 1 && tokens.Take("poison"))
      return std::make_unique<PoisonOperation>(*RequiredType(outputs[0]));
    if (tokens.Take("label")) {
      const uint64_t label = tokens.Number();
      if (!std::in_range<uint32_t>(label))
        throw Error("a label has at most 32 bits");
      return std::make_unique<LabelOperation>(label);
    }
    const Scanner start = tokens;
    auto operation = dialect_.ReadOperation(tokens, details, operandTypes_, resultTypes_);
    if (!operation)
      start.FailExpecting("an operation");
    return operation;
  }

  /// Afterwards, `line` is what follows the closing brace and a `|`.
  Node &ReadStructural(Scanner &line, const Declarations &outputs, Scope &scope) {
    if (line.Take("gamma"))
      return ReadGamma(line, scope);
    if (line.Take("theta"))
      return ReadTheta(line, scope);
    if (line.Take("phi"))
      return ReadPhi(line, scope);
    const bool isLambda = line.Peek() == "lambda";
    if (!isLambda && line.Peek() != "delta")
      line.FailExpecting("gamma, theta, lambda, delta or phi");
    if (outputs.size() != 1)
      line.Fail("a definition has one output");
    line.Next();
    return isLambda ? ReadLambda(line, outputs[0], scope) : ReadDelta(line, outputs[0], scope);
  }

  Node &ReadGamma(Scanner &line, Scope &outer) {
    const char *start = blamed_;
    Output &predicate = outer.Read(line);
    line.Expect("{");
    ExpectEnd(line);
    const size_t numArms = lines_.NumInnerBlocks();
    if (numArms == 0)
      throw Error("a gamma needs an arm, as in 'when 1 {'");
    // The cases are known only after the arms.
    GammaNode &gamma = GammaNode::Create(predicate, Selector(numArms, {}, 0));
    Cases cases;
    for (Region &arm : gamma.arms())
      ReadArm(gamma, arm, cases, outer);
    line = NextLine();
    TakeClosing(line);
    blamed_ = start;
    gamma.SetPredicate(predicate, Selector(numArms, std::move(cases.cases), cases.defaultArm));
    return gamma;
  }

  void ReadArm(GammaNode &gamma, Region &arm, Cases &cases, Scope &outer) {
    Scanner line = NextLine();
    line.Expect("when");
    cases.Read(line, arm.index());
    Scope scope(arm, outer);
    for (const Declaration &argument : ReadArguments(line, outer))
      Define(scope, argument, gamma.AddEntry(arm, RequiredOrigin(argument)));
    const Outputs results = ReadNodesAndResults(line, scope);
    line.Expect("}");
    ExpectEnd(line);
    for (const Output *result : arm.index() == 0 ? results : Outputs())
      gamma.AddExit(result->type());
    CheckResults(results, gamma);
    for (Input &result : arm.results())
      result.SetOrigin(*results[result.index()]);
  }

  Node &ReadTheta(Scanner &line, Scope &outer) {
    const Declarations arguments = ReadArguments(line, outer);
    ThetaNode &theta = ThetaNode::Create(outer.region());
    Scope scope(theta.body(), outer);
    for (const Declaration &argument : arguments)
      Define(scope, argument, theta.AddLoopValue(RequiredOrigin(argument)).pre);
    const Outputs results = ReadNodesAndResults(line, scope);
    CheckResults(results, theta);
    for (size_t i = 0; i < results.size(); ++i)
      theta.loop_value(i).post.SetOrigin(*results[i]);

    blamed_ = line.position();
    line.Expect("repeat when");
    Output &predicate = scope.Read(line);
    line.Expect("is");
    Cases cases;
    cases.Read(line, ThetaNode::Repeat);
    if (line.Take("exit when"))
      cases.Read(line, ThetaNode::Exit);
    ExpectEnd(line);
    theta.SetPredicate(
        predicate, Selector(2, std::move(cases.cases), cases.defaultArm.value_or(ThetaNode::Exit)));
    line = NextLine();
    TakeClosing(line);
    return theta;
  }

  Node &ReadLambda(Scanner &line, const Declaration &output, Scope &outer) {
    const TypePtr type = GlobalTypeOf(output);
    const Declarations arguments = ReadArguments(line, outer);
    Outputs parameters;
    auto &lambda = dialect_.CreateLambda(outer.region(), type, ParametersIn(arguments), parameters);
    Numbering numbering(lambda.body().arena());
    Scope scope(lambda.body(), outer, &numbering);
    dialect_.Define(output.reference, lambda, ReadBody(line, scope, arguments, parameters));
    numbering.Finish();
    return lambda;
  }

  Node &ReadDelta(Scanner &line, const Declaration &output, Scope &outer) {
    auto &delta = DeltaNode::Create(outer.region(), {}, GlobalTypeOf(output));
    Scope scope(delta.body(), outer);
    const Outputs results = ReadBody(line, scope, ReadArguments(line, outer), {});
    if (results.size() != 1)
      throw Error("a delta needs exactly one initial value");
    dialect_.Define(output.reference, delta, results);
    return delta;
  }

  Node &ReadPhi(Scanner &line, Scope &outer) {
    const Declarations arguments = ReadArguments(line, outer);
    auto &phi = PhiNode::Create(outer.region(), ParametersIn(arguments));
    Outputs variables;
    for (Output &variable : phi.body().arguments())
      variables.push_back(&variable);
    Scope scope(phi.body(), outer);
    const Outputs results = ReadBody(line, scope, arguments, variables);
    CheckResults(results, phi);
    phi.SetResults(results);
    return phi;
  }

  /// That of a definition. `own` are the first arguments, which do not enter from outside.
  Outputs ReadBody(Scanner &line, Scope &scope, const Declarations &arguments, const Outputs &own) {
    auto &node = *As<DefinitionNode>(scope.region().owner());
    for (size_t i = 0; i < arguments.size(); ++i)
      Define(scope, arguments[i],
             i < own.size() ? *own[i] : node.AddContext(RequiredOrigin(arguments[i])));
    Outputs results = ReadNodesAndResults(line, scope);
    TakeClosing(line);
    return results;
  }

  /// Leaves the line after them in `line`. The `yield` is what is blamed then, if there is one.
  Outputs ReadNodesAndResults(Scanner &line, Scope &scope) {
    for (line = NextLine(); line.Peek() != "yield" && line.Peek() != "repeat" && line.Peek() != "}";
         line = NextLine()) {
      if (dialect_.ReadNote(line, scope))
        ExpectEnd(line);
      else
        ReadNode(line, scope);
    }
    Outputs results;
    if (line.Take("yield")) {
      scope.BeginResults();
      scope.ReadAll(line, results);
      line = lines_.Next();
    }
    return results;
  }

  /// Takes `(%a = %b, %c: type) {`. Without arguments, the parentheses may be left out.
  Declarations ReadArguments(Scanner &line, Scope &outer) {
    Declarations arguments;
    if (line.Take("(") && !line.Take(")")) {
      do {
        arguments.push_back(ReadDeclaration(line));
        if (line.Take("="))
          arguments.back().origin = &outer.Read(line);
      } while (line.Take(","));
      line.Expect(")");
    }
    line.Expect("{");
    ExpectEnd(line);
    return arguments;
  }

  Declarations ReadOutputs(Scanner &line) {
    Declarations outputs;
    if (!IsReference(line.Peek()))
      return outputs;
    do
      outputs.push_back(ReadDeclaration(line));
    while (line.Take(","));
    line.Expect("=");
    return outputs;
  }

  Declaration ReadDeclaration(Scanner &line) {
    if (!IsReference(line.Peek()))
      line.FailExpecting("a name such as %x");
    Declaration declaration{line.Next()};
    if (!line.Take(":"))
      return declaration;
    blamed_ = line.position();
    const TypePtr type = line.Take("ctl") ? ControlType::Create() : dialect_.ReadType(line);
    if (!type)
      line.FailExpecting("a type");
    declaration.type = Intern(type);
    return declaration;
  }

  Scanner NextLine() {
    const Scanner line = lines_.Next();
    blamed_ = line.position();
    return line;
  }

  TypePtr GlobalTypeOf(const Declaration &global) const {
    const TypePtr usual = global.type ? nullptr : dialect_.GlobalType();
    return usual ? usual : RequiredType(global);
  }

  static Output &RequiredOrigin(const Declaration &argument) {
    if (!argument.origin)
      throw TextFault(argument.reference,
                      fmt::format("an argument has no input; write '{} = %outer'",
                                  Excerpted(argument.reference)));
    return *argument.origin;
  }

  /// Those before the first that enters from outside.
  static Types ParametersIn(const Declarations &arguments) {
    Types types;
    for (size_t i = 0; i < arguments.size() && !arguments[i].origin; ++i)
      types.push_back(RequiredType(arguments[i]));
    return types;
  }

  static void CheckResults(const Outputs &results, const Node &node) {
    if (results.size() != node.noutputs())
      throw Error(fmt::format("the results do not match the outputs in number: {} for {}",
                              results.size(), node.noutputs()));
    for (const Output &output : node.outputs()) {
      if (const Type &type = results[output.index()]->type(); &type != &output.type())
        throw Error(fmt::format("a result and its output differ in type: {} for {}",
                                type.debug_string(), output.type().debug_string()));
    }
  }

  static void TakeClosing(Scanner &line) {
    line.Expect("}");
    if (!line.Take("|"))
      ExpectEnd(line);
  }

  Lines lines_;
  DetailedDialect &dialect_;
  /// Those of the simple node that is being read.
  Outputs operands_;
  Types operandTypes_;
  Types resultTypes_;
  const char *blamed_;
};

} // namespace

void ReadText(Graph &graph, std::string_view text, DetailedDialect &dialect) {
  Reader(text, dialect).Read(graph);
}

void ReadText(Graph &graph, std::string_view text, Dialect &dialect, std::string_view fileName) {
  constexpr std::string_view ByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(ByteOrderMark))
    text.remove_prefix(ByteOrderMark.size());
  try {
    PlainDialect plain(dialect);
    ReadText(graph, text, plain);
  } catch (const TextFault &fault) {
    throw Error(DescribeFault(fileName, text, fault.position, fault.what()));
  }
}

} // namespace jlm::rvsdg
