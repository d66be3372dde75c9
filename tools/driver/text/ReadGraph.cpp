#include "tools/driver/text/ReadGraph.hpp"

#include "jlm/llvm/builder/Checks.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/CallLike.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/text/DetailedDialect.hpp"
#include "rvsdg/text/Lines.hpp"
#include "tools/driver/text/AnnotationReader.hpp"
#include "tools/driver/text/ByHand.hpp"
#include "tools/driver/text/Invariants.hpp"
#include "tools/driver/text/ReadNote.hpp"
#include "tools/driver/text/Signatures.hpp"

#include <fmt/core.h>
#include <llvm/Support/Regex.h>

namespace jlm::driver::text {
namespace {

using rvsdg::TextFault;

void CheckVersion(ir::StringRef number) {
  if (uint64_t version = 0; number.getAsInteger(10, version) || version == 0 || version > Version)
    throw TextFault(number.begin(), fmt::format("this program reads the graph's text up to version "
                                                "{}; a newer jlm may have written this one",
                                                Version));
}

class LlvmDialect final : public rvsdg::DetailedDialect {
public:
  LlvmDialect(LlvmPart &part, Dialects dialects)
      : part_(part), dialects_(dialects), types_(part, dialects), symbols_(part, types_),
        annotations_(part) {}

  TypePtr ReadType(Scanner &tokens) override { return types_.TryRead(tokens); }

  OwnedOperation ReadOperation(Scanner &tokens, Scanner &details, const Types &operands,
                               const Types &results) override {
    for (const auto &dialect : dialects_) {
      Scanner rest = tokens;
      if (OwnedOperation own = dialect->ReadOperation(rest, operands, results)) {
        tokens = rest;
        return own;
      }
    }
    if (operands.empty() && tokens.Peek() != "constant" && !tokens.AtEnd() &&
        std::ranges::any_of(tokens.tokens().subspan(1), rvsdg::IsReference))
      tokens.Fail("the line must end with the operands, as in 'add %x, %y' or 'call @f, %x'; a "
                  "constant needs a line of its own");
    OperationLine line{tokens, details, operands, results, part_, types_, symbols_};
    OwnedOperation operation = ReadInstruction(line);
    operation = operation ? std::move(operation) : ReadConstant(line);
    return operation ? std::move(operation) : ReadCall(line);
  }

  void FinishNode(Node &node, Scanner &details, const char *place) override {
    const auto *simple = As<SimpleNode>(&node);
    if (simple && !Is<AllocaOperation>(&node) && checked_.insert(&node.operation()).second)
      Check(simple->operation());
    annotations_.Read(node, details);
    CheckPlace(node);
    if (DependsOnContext(node) || Is<CallOperation>(&node) ||
        (isByHand_ && simple && NumMemoryStateInputs(node) > 0))
      unfinished_.emplace_back(&node, place);
  }

  bool ReadDeclaration(Scanner &line) override {
    if (line.Take(VersionLine))
      isByHand_ = line.Number() == 0;
    else if (line.Take("assume blas"))
      part_.graph().AssumeBlas();
    else if (line.Take("symbol"))
      symbols_.ReadDescription(line);
    else
      return annotations_.marks().ReadDeclaration(line);
    return true;
  }

  bool ReadNote(Scanner &line, const rvsdg::Scope &scope) override {
    if (!line.Take("#"))
      return false;
    if (!LambdaAround(scope.region()))
      line.Fail("a debug record stands in a function");
    Scanner none = line.Split(0);
    text::ReadNote({line, none, {}, {}, part_, types_, symbols_}, scope);
    return true;
  }

  TypePtr GlobalType() const override { return PointerTypeIn(0); }

  Output *GlobalIn(Region &region, std::string_view reference) override {
    if (!region.owner() || Is<rvsdg::PhiNode>(region.owner()))
      return nullptr;
    return &CreateValue(region, SymbolOperation(symbols_.Named(reference)));
  }

  rvsdg::LambdaNode &CreateLambda(Region &region, const TypePtr &type, const Types &parameters,
                                  Outputs &values) override {
    return CreateFunction(region, type, parameters, values);
  }

  void Define(std::string_view reference, rvsdg::DefinitionNode &node,
              const Outputs &results) override {
    auto *lambda = As<rvsdg::LambdaNode>(&node);
    if (!lambda) {
      if (results[0]->type().IsState() || Is<rvsdg::ControlType>(results[0]->type()))
        throw rvsdg::Error("a global cannot hold a " + results[0]->type().debug_string());
      node.SetResults(results);
    }
    symbols_.Define(reference,
                    lambda ? FinishFunction(*lambda, results) : results[0]->type().shared(), node);
    for (Input &context : node.inputs()) {
      if (Output &inside = *node.entry(context.index()).argument(); inside.HasUsers())
        contexts_.emplace_back(&inside, reference);
    }
  }

  void Finish() override {
    symbols_.AddImports();
    for (const auto &[inside, definition] : contexts_)
      NameSymbolInstead(*inside, definition);
    for (const auto &[node, place] : unfinished_) {
      try {
        FinishInContext(*node);
      } catch (const rvsdg::Error &error) {
        throw TextFault(place, error.what());
      }
    }
    symbols_.Finish();
  }

private:
  void FinishInContext(Node &node) {
    CheckInContext(node);
    if (isByHand_ && Is<SimpleNode>(&node) && NumMemoryStateInputs(node) > 0)
      CheckStates(node);
    Symbol *callee =
        Is<CallOperation>(&node) ? SymbolOf(TraceThroughBarriers(node.operand(0))) : nullptr;
    if (callee)
      symbols_.NoteCall(*callee, TypeOfCallee(node, *callee));
    if (callee && isByHand_)
      FitToCallee(node, *callee);
  }

  void Check(const rvsdg::SimpleOperation &operation) {
    CheckOperation(part_.graph(), operation);
    if (const CallOperation *call = CallMadeBy(operation); call && call->site().attributes)
      part_.CheckAttributes(call->site().attributes, *TypeAsCalled(*call));
  }

  /// In a `Module`, a body names a symbol by a constant, and not through a context variable.
  void NameSymbolInstead(Output &context, std::string_view definition) {
    Region &body = context.region();
    Symbol *symbol = part_.graph().FindSymbol(AsArgument(context)->entry()->origin().name());
    if (!symbol || &context.type() != PointerTypeIn(symbol->addressSpace).get())
      throw TextFault(definition, "a context variable of this must be the address of a symbol");
    Output &address = CreateValue(body, SymbolOperation(*symbol));
    body.Move(*address.node(), body.first_node() == address.node() ? nullptr : body.first_node());
    context.ReplaceWith(address);
  }

  LlvmPart &part_;
  Dialects dialects_;
  TypeReader types_;
  SymbolReader symbols_;
  AnnotationReader annotations_;
  bool isByHand_ = true;
  ir::DenseSet<const rvsdg::Operation *> checked_;
  std::vector<std::pair<Node *, const char *>> unfinished_;
  std::vector<std::pair<Output *, std::string_view>> contexts_;
};

} // namespace

Parts::Parts(std::string_view text) : graph(text) {
  bool isFirst = true;
  for (std::string_view rest = text; !rest.empty();) {
    const char *start = rest.data();
    ir::StringRef line = rvsdg::TakeCode(rest);
    if (line.consume_front(VersionLine)) {
      if (!isFirst)
        throw TextFault(start, "another dump begins here; cut out one, or let "
                               "--ir-dump-directory write each to a file");
      CheckVersion(line.ltrim());
      hasVersion = true;
    } else if (!llvm && std::string_view(line) == LlvmLine) {
      graph = {std::to_address(text.begin()), start};
      llvm = rest;
    }
    isFirst &= line.empty();
  }
}

bool BeginsAsGraph(std::string_view text) {
  ir::StringRef line;
  for (std::string_view rest = text; line.empty() && !rest.empty();)
    line = rvsdg::TakeCode(rest);
  return ir::Regex("^(rvsdg version|assume blas|(import|symbol) +@|"
                   "@.*= *(lambda|delta|phi) *[({])")
      .match(line);
}

frontend::ImportedModule ReadGraph(std::string_view text, ir::Module &module,
                                   const ir::SlotMapping &slots, Dialects dialects) {
  try {
    LlvmPart part(module, slots);
    LlvmDialect dialect(part, dialects);
    ReadText(part.graph(), text, dialect);
    return part.Finish();
  } catch (const TextFault &) {
    throw;
  } catch (const rvsdg::Error &error) {
    // It is about LLVM's part, which begins there.
    throw TextFault(std::to_address(text.end()), error.what());
  }
}

} // namespace jlm::driver::text
