#pragma once

#include "rvsdg/Definitions.hpp"
#include "rvsdg/text/ReadText.hpp"

namespace jlm::rvsdg {

class Scope;

/// A dialect whose text holds more than nodes and edges: what `TextDetails` writes, and defaults
/// for what a person leaves out. As it stands, it has none of that.
class DetailedDialect {
public:
  virtual ~DetailedDialect() = default;

  /// As in `Dialect`.
  virtual TypePtr ReadType(Scanner &tokens) = 0;
  /// The same. `details` follow the line's `|`; it takes those of the operation.
  virtual std::unique_ptr<SimpleOperation>
  ReadOperation(Scanner &tokens, Scanner &details, const Types &operands, const Types &results) = 0;
  /// Takes the details that are left, once the node is whole. `place` is where it begins.
  virtual void FinishNode(Node & /*node*/, Scanner & /*details*/, const char * /*place*/) {}

  /// Takes a line of its own kind outside all nodes, if this is one.
  virtual bool ReadDeclaration(Scanner & /*line*/) { return false; }
  /// The same in a region, where such a line is a note.
  virtual bool ReadNote(Scanner & /*line*/, const Scope & /*scope*/) { return false; }

  /// That of an import or a definition whose line gives none; or null.
  virtual TypePtr GlobalType() const { return nullptr; }
  /// A value for an `@name` that has not entered the region; or null.
  virtual Output *GlobalIn(Region & /*region*/, std::string_view /*reference*/) { return nullptr; }

  /// Also gives the value of each of the parameters.
  virtual LambdaNode &CreateLambda(Region &region, const TypePtr &type, const Types &parameters,
                                   Outputs &values) {
    auto &lambda = LambdaNode::Create(region, {}, type, parameters);
    for (Output &parameter : lambda.body().arguments())
      values.push_back(&parameter);
    return lambda;
  }
  /// Gives a lambda or a delta its results.
  virtual void Define(std::string_view /*reference*/, DefinitionNode &node,
                      const Outputs &results) {
    node.SetResults(results);
  }

  /// After the last line.
  virtual void Finish() {}
};

/// Like the public one, but the fault is a `TextFault`.
void ReadText(Graph &graph, std::string_view text, DetailedDialect &dialect);

} // namespace jlm::rvsdg
