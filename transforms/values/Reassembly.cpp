#include "transforms/values/Reassembly.hpp"

#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"

#include <map>

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;

/// A larger value is not returned in registers.
constexpr size_t MaxParts = 4;
/// Each way that has no whole gets insertions of its own.
constexpr size_t MaxBuilt = 4;
/// An exception passes a gamma for each call and each scope of its function.
constexpr size_t MaxJoins = 4096;

/// The part that an insertion or an extraction names, if that is one known step deep.
std::optional<uint64_t> PartNamedBy(const Node *node) {
  const auto *insert = As<InsertValueOperation>(node);
  const auto *extract = As<ExtractValueOperation>(node);
  if (insert || extract) {
    const ElementPath &path = insert ? insert->path() : extract->path();
    return path.size() == 1 ? std::optional(path[0]) : std::nullopt;
  }
  const APInt *lane = As<InsertElementOperation>(node) || As<ExtractElementOperation>(node)
                          ? IntegerValueOf(node->operand(node->ninputs() - 1))
                          : nullptr;
  return lane ? lane->tryZExtValue() : std::nullopt;
}

bool IsInsertion(Node *node) {
  return Is<InsertValueOperation>(node) || Is<InsertElementOperation>(node);
}

/// The insertions that end in the node and give each part once, in order. Otherwise empty.
std::vector<Node *> InsertionsUpTo(Node &last) {
  const auto *vector = As<VectorType>(last.output(0).type());
  const auto *structure = As<StructType>(last.output(0).type());
  const size_t count = structure                         ? structure->fields().size()
                       : vector && !vector->IsScalable() ? vector->length()
                                                         : 0;
  std::vector<Node *> insertions(count <= MaxParts ? count : 0);
  Node *node = &last;
  for (size_t part = insertions.size(); part-- > 0; node = node->operand(0).node()) {
    if (!IsInsertion(node) || PartNamedBy(node) != part)
      return {};
    insertions[part] = node;
  }
  return insertions;
}

bool IsUndefined(Output *part) {
  const Output &origin = TraceOrigin(*part);
  return IsPoison(origin) || Is<UndefOperation>(origin.node());
}

/// The outputs of the one gamma or theta that the parts come from, or whose loop values they all
/// are. Otherwise empty.
Outputs JoinOf(Outputs parts) {
  const Output &first = TraceOrigin(*parts[0]);
  Node *node = first.node() ? first.node() : As<ThetaNode>(first.region().owner());
  if (!Is<rvsdg::StructuralNode>(node))
    return {};
  for (Output *&part : parts) {
    const Output &origin = TraceOrigin(*part);
    if (origin.node() != first.node() || &origin.region() != &first.region())
      return {};
    part = &node->output(origin.index());
  }
  return parts;
}

/// The ports that give an output of a gamma or theta its values.
std::vector<Input *> InputsFor(const Output &output) {
  if (const auto *theta = As<ThetaNode>(output.node())) {
    const rvsdg::LoopValue value = theta->loop_value(output.index());
    return {&value.input, &value.post};
  }
  std::vector<Input *> results;
  for (const Region &arm : As<GammaNode>(output.node())->arms())
    results.push_back(&arm.result(output.index()));
  return results;
}

/// The parts on each way into a join.
std::vector<Outputs> SourcesOf(const Outputs &joined) {
  std::vector<Outputs> sources;
  for (const Output *part : joined) {
    const std::vector<Input *> inputs = InputsFor(*part);
    sources.resize(inputs.size());
    for (size_t i = 0; i < inputs.size(); ++i)
      sources[i].push_back(&inputs[i]->origin());
  }
  return sources;
}

/// Follows the parts back through gammas and thetas, for as long as they travel together.
class Reassembler {
public:
  explicit Reassembler(std::vector<Node *> insertions) : insertions_(std::move(insertions)) {}

  /// Whether on some way the parts are those of one value.
  bool Pays() {
    Follow(Parts());
    // NOLINTNEXTLINE(modernize-loop-convert): following adds more joins.
    for (size_t i = 0; i < joins_.size() && IsAffordable(); ++i) {
      for (const Outputs &parts : SourcesOf(joins_[i].parts))
        Follow(parts);
    }
    return hasFoundWhole_ && IsAffordable();
  }

  Output &Assemble() {
    for (Join &join : joins_) {
      Node *node = join.parts[0]->node();
      GammaNode *gamma = As<GammaNode>(node);
      join.whole =
          gamma ? &gamma->AddExit(type()) : &As<ThetaNode>(node)->AddLoopValue(type()).output;
    }
    for (const Join &join : joins_) {
      for (const auto &[input, parts] : ::llvm::zip(InputsFor(*join.whole), SourcesOf(join.parts)))
        input->SetOrigin(WholeFor(parts));
    }
    Output &whole = WholeFor(Parts());
    for (const Join &join : joins_)
      ExtractAtUses(join);
    return whole;
  }

private:
  /// Outputs of one gamma or theta, and the output that is to replace them.
  struct Join {
    Outputs parts;
    Output *whole = nullptr;
  };

  const Type &type() const { return insertions_[0]->output(0).type(); }

  Outputs Parts() const {
    Outputs parts;
    for (const Node *insertion : insertions_)
      parts.push_back(&insertion->operand(1));
    return parts;
  }

  bool IsAffordable() const {
    return numBuilt_ == 0 ? joins_.size() <= MaxJoins : numBuilt_ <= MaxBuilt && !isShared_;
  }

  void Follow(const Outputs &parts) {
    if (ExistingWholeOf(parts)) {
      hasFoundWhole_ = true;
    } else if (Outputs joined = JoinOf(parts); joined.empty()) {
      numBuilt_ += std::ranges::all_of(parts, IsUndefined) ? 0 : 1;
    } else if (positions_.try_emplace(joined, joins_.size()).second) {
      isShared_ = isShared_ || !std::ranges::all_of(joined, &Output::OnlyUser) ||
                  Is<ThetaNode>(joined[0]->node());
      joins_.push_back({std::move(joined)});
    }
  }

  Output *ExistingWholeOf(const Outputs &parts) const {
    Output *whole = nullptr;
    for (size_t i = 0; i < parts.size(); ++i) {
      Node *extraction = TraceOrigin(*parts[i]).node();
      if (IsInsertion(extraction) || PartNamedBy(extraction) != i ||
          &extraction->operand(0).type() != &type() ||
          (whole && !IsSameValue(*whole, extraction->operand(0))))
        return nullptr;
      whole = &extraction->operand(0);
    }
    return whole;
  }

  Output &WholeFor(const Outputs &parts) const {
    Region &region = parts[0]->region();
    if (Output *whole = ExistingWholeOf(parts))
      return RouteTo(region, *whole);
    if (const Outputs joined = JoinOf(parts); !joined.empty()) {
      Output &whole = *joins_[positions_.at(joined)].whole;
      const bool isInLoop = !TraceOrigin(*parts[0]).node();
      return RouteTo(region,
                     isInLoop ? As<ThetaNode>(whole.node())->loop_value(whole.index()).pre : whole);
    }
    const auto isPoison = [](Output *part) { return IsPoison(TraceOrigin(*part)); };
    if (std::ranges::all_of(parts, IsUndefined) && !std::ranges::all_of(parts, isPoison))
      return CreateValue(region, UndefOperation(type()));
    Output *whole = &rvsdg::PoisonOperation::Create(region, type());
    for (size_t i = 0; i < parts.size(); ++i) {
      if (isPoison(parts[i]))
        continue;
      Outputs operands{whole, parts[i]};
      if (insertions_[i]->ninputs() > 2)
        operands.push_back(&RouteTo(region, TraceOrigin(insertions_[i]->operand(2))));
      whole = &SimpleNode::Create(region, As<SimpleNode>(insertions_[i])->operation(), operands)
                   .output(0);
    }
    return *whole;
  }

  /// Then the fields need not travel beside their struct. Directly behind the join, an extraction
  /// would run on all ways, and keep jumps from being threaded.
  void ExtractAtUses(const Join &join) const {
    for (uint32_t field = 0; Is<StructType>(type()) && field < join.parts.size(); ++field) {
      std::vector<Input *> uses;
      AllUsers(*join.parts[field], [&](Input &use) {
        if (Is<SimpleNode>(use.node()))
          uses.push_back(&use);
        return true;
      });
      for (Input *use : uses) {
        const rvsdg::InsertBefore position(*use->node());
        Output &part = CreateValue(use->region(), ExtractValueOperation(type(), {field}),
                                   {&RouteTo(use->region(), *join.whole)});
        part.node()->annotations.location = use->node()->annotations.location;
        use->SetOrigin(part);
      }
    }
  }

  std::vector<Node *> insertions_;
  std::vector<Join> joins_;
  std::map<Outputs, size_t> positions_;
  /// The ways on which the whole would have to be built.
  size_t numBuilt_ = 0;
  /// Some parts would still have to travel, so building the whole would be more work.
  bool isShared_ = false;
  bool hasFoundWhole_ = false;
};

} // namespace

void Reassemble(PassContext &context) {
  std::vector<Node *> candidates;
  ForEachNode(context.body(), [&](Node &node) {
    if (IsInsertion(&node) && node.HasUsers())
      candidates.push_back(&node);
  });
  for (Node *last : candidates) {
    std::vector<Node *> insertions = InsertionsUpTo(*last);
    if (insertions.empty())
      continue;
    Reassembler reassembler(std::move(insertions));
    if (reassembler.Pays() && context.changes.TryChange())
      ReplaceNode(*last, Outputs{&reassembler.Assemble()});
  }
}

} // namespace jlm::transforms
