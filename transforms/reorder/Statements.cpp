#include "transforms/reorder/Statements.hpp"

#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/reorder/Reductions.hpp"
#include "transforms/support/Duplicator.hpp"
#include "transforms/support/Preheader.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;
using enum Precedence::Kind;

/// The search goes through all of them for each of some hundred schedules.
constexpr size_t MaxStatements = 160;
constexpr size_t MaxPrecedences = 1500;
/// Cycles until the result of an operation can be used; that of one on integers takes 1.
constexpr unsigned FloatLatency = 4;

size_t NumMemoryOutputs(const Node &node) {
  return std::ranges::count_if(node.outputs(),
                               [](const Output &out) { return Is<MemoryStateType>(out.type()); });
}

class Splitter {
public:
  explicit Splitter(Statements &result) : result_(result), nest_(result.nest), reductions_(nest_) {
    for (const Dependence &dependence : result.dependences.all) {
      result_.dependent.insert(dependence.source);
      result_.dependent.insert(dependence.sink);
    }
  }

  std::optional<std::string_view> Run() {
    // Only tiles need arrays.
    if (nest_.loops().size() > nest_.roots().size())
      result_.bufferHome = BufferHomeFor(nest_);
    for (ThetaNode *root : nest_.roots())
      AddLoop(*root, std::nullopt);
    if (result_.all.size() > MaxStatements)
      return "it is too large";
    for (size_t count = 1; count <= calls_.size(); ++count)
      OrderAmongCalls(std::span(calls_).first(count));
    for (TemporaryId temporary = 0; temporary < result_.temporaries.size(); ++temporary) {
      OrderUsesOf(result_.temporaries[temporary]);
      FindHome(result_.temporaries[temporary]);
    }
    for (const Dependence &dependence : result_.dependences.all)
      Add({Memory, owners_.lookup(dependence.source), owners_.lookup(dependence.sink),
           dependence.distances, &dependence});
    return result_.precedences.size() > MaxPrecedences ? "it has too many dependences" : whyNot_;
  }

private:
  /// What is known of a value that a statement computes.
  struct Facts {
    DepthSet variesIn = 0;
    /// After the temporaries that it comes from, if there are any.
    std::optional<unsigned> latency = std::nullopt;
  };

  size_t NumLoopsAround(std::optional<LoopId> loop) const {
    return loop ? nest_.loops()[*loop].path.size() : 0;
  }

  TemporaryId AddTemporary(const Output &value, std::optional<LoopId> scope) {
    result_.temporaries.push_back({&value.type(), NumLoopsAround(scope)});
    return result_.temporaryOf[&value] = result_.temporaries.size() - 1;
  }

  void AddLoop(const ThetaNode &theta, std::optional<LoopId> outer) {
    const LoopId id = nest_.IdOf(&theta).value();
    const NestLoop &loop = nest_.loops()[id];
    for (const Polynomial &constraint : nest_.DomainOf(theta.body()))
      RequireLinear(constraint);
    result_.assumptions.Add(loop.assumptions);

    std::vector<rvsdg::LoopValue> carried;
    for (size_t i = 0; i < theta.NumLoopValues(); ++i) {
      const rvsdg::LoopValue value = theta.loop_value(i);
      if (const AffineValue *current = nest_.InductionOf(value.pre)) {
        result_.assumptions.Add(current->assumptions);
        if (const AffineValue *last = nest_.InductionOf(value.output))
          result_.assumptions.Add(last->assumptions);
      } else if (!value.IsInvariant() && !value.pre.type().IsState()) {
        Initialize(value, outer);
        carried.push_back(value);
      }
    }
    std::vector<std::optional<StatementId>> readers;
    for (const rvsdg::LoopValue &value : carried) {
      const bool needsCopy = value.pre.HasUsers() && !result_.TemporaryOf(value.pre);
      readers.push_back(needsCopy ? std::optional(Assign(AddTemporary(value.pre, id), value.output,
                                                         id, theta.body()))
                                  : std::nullopt);
    }
    AddContents(theta.body(), id);
    for (size_t i = 0; i < carried.size(); ++i)
      Update(carried[i], readers[i], id);
  }

  void RequireLinear(const Polynomial &constraint) {
    nest_.RequireSmall(constraint, result_.assumptions);
    for (LoopId id = 0; id < nest_.loops().size(); ++id) {
      if (!constraint.CoefficientOf(IterationOf(id)).AsConstant())
        whyNot_ = "the bound of an inner loop moves by a step that is not constant";
    }
  }

  const Constraints &DomainOf(const Region &region) {
    const auto [entry, isNew] = domains_.try_emplace(&region);
    if (isNew) {
      entry->second = nest_.DomainOf(region);
      if (!std::ranges::all_of(nest_.loops(), &NestLoop::isWhole))
        entry->second = Simplified(std::move(entry->second));
    }
    return entry->second;
  }

  /// A guard hands a loop's start on if it skips the loop, so that is assigned outside it.
  const Region &WhereStartIsKnown(const Input &start) const {
    Output &origin = nest_.OriginOf(start.origin());
    const Region *region = &start.region();
    while (nest_.TakenArm(region->owner()) && region != &nest_.region() &&
           (ConstantOperationOf(origin) || !Encloses(*region, origin.region())))
      region = &region->owner()->region();
    return *region;
  }

  /// A loop value lives in the temporary of its output. All links of a reduction share one.
  void Initialize(const rvsdg::LoopValue &value, std::optional<LoopId> outer) {
    if (result_.TemporaryOf(value.output))
      return;
    const TemporaryId temporary = AddTemporary(value.output, outer);
    Assign(temporary, value.input.origin(), outer, WhereStartIsKnown(value.input));
    std::vector<rvsdg::LoopValue> chain = reductions_.ChainFrom(value);
    if (std::ranges::any_of(chain, [&](auto &link) { return nest_.InductionOf(link.pre); }))
      return;
    for (const rvsdg::LoopValue &link : chain)
      result_.temporaryOf[&link.pre] = result_.temporaryOf[&link.output] = temporary;
  }

  void Update(const rvsdg::LoopValue &value, std::optional<StatementId> reader, LoopId loop) {
    const TemporaryId temporary = result_.TemporaryOf(value.output).value();
    const bool isReduction = result_.TemporaryOf(value.pre) == temporary;
    if (isReduction && result_.TemporaryOf(nest_.OriginOf(value.post.origin())) == temporary)
      return;
    const StatementId writer = Assign(temporary, value.post.origin(), loop, value.pre.region());
    if (isReduction) {
      result_.all[writer].isReduction = true;
      result_.all[writer].computations.back().variesIn = FirstDepths(NumLoopsAround(loop));
      return;
    }
    Distances next(nest_.loops()[loop].depth(), distance::Same);
    next.push_back(distance::Later);
    Add({Value, writer, reader.value_or(writer), next});
  }

  void AddContents(const Region &region, LoopId loop) {
    for (Node *node : TopDown(region)) {
      if (nest_.IdOf(node))
        AddLoop(*As<ThetaNode>(node), loop);
      else if (const Region *arm = nest_.TakenArm(node))
        AddContents(*arm, loop);
      else
        AddNode(*node, loop);
    }
  }

  void AddNode(Node &node, LoopId loop) {
    std::vector<const NestAccess *> accesses;
    bool isStatement = false;
    bool setsErrno = false;
    const auto visit = [&](Node &inner) {
      const NestAccess *access = nest_.AccessOf(inner);
      if (access)
        accesses.push_back(access);
      setsErrno = setsErrno || std::ranges::count(nest_.math_calls(), &inner) > 0;
      isStatement =
          isStatement || setsErrno || Is<FreezeOperation>(&inner) || Is<ThetaNode>(&inner) ||
          (access && (access->isStore || access->isConditional || result_.IsDependent(*access)));
    };
    visit(node);
    const auto *structural = As<rvsdg::StructuralNode>(&node);
    if (structural) {
      for (const Region &inner : structural->subregions())
        ForEachNode(inner, visit);
      const auto takesState = [](const NestAccess *a) {
        return NumMemoryStateInputs(*a->node) > 0;
      };
      if ((setsErrno || std::ranges::any_of(accesses, takesState)) && NumMemoryOutputs(node) != 1)
        whyNot_ = "it has several memory states";
    }
    if (!isStatement)
      return;
    const StatementId id = Begin(
        {.loop = loop, .domain = DomainOf(node.region()), .node = &node, .accesses = accesses});
    for (const NestAccess *access : accesses)
      owners_[access] = id;
    const Facts facts = VisitOperands(node);
    result_.all[id].latency = facts.latency.value_or(0);
    if (setsErrno)
      calls_.push_back(id);
    if (setsErrno || structural)
      result_.all[id].computations.push_back({&node, FirstDepths(NumLoopsAround(loop))});
    for (const Output &output : node.outputs()) {
      if (!output.type().IsState())
        Use(AddTemporary(output, loop), true);
    }
  }

  StatementId Assign(TemporaryId target, Output &value, std::optional<LoopId> loop,
                     const Region &region) {
    const StatementId id =
        Begin({.loop = loop, .domain = DomainOf(region), .value = &value, .target = target});
    const Facts facts = Visit(value);
    result_.all[id].latency = facts.latency.value_or(0);
    Use(target, true);
    return id;
  }

  StatementId Begin(Statement statement) {
    visited_.clear();
    result_.all.push_back(std::move(statement));
    return result_.all.size() - 1;
  }

  void Use(TemporaryId temporary, bool writes) {
    const StatementId current = result_.all.size() - 1;
    std::vector<StatementId> &users = result_.temporaries[temporary].statements;
    if (users.empty() || users.back() != current)
      users.push_back(current);
    if (writes)
      result_.temporaries[temporary].writers.push_back(current);
  }

  DepthSet DepthsOf(const AffineValue &value) const {
    return result_.DepthsOf(value.offset) | (value.row ? DepthsOf(*value.row) : 0);
  }

  /// Notes what the latest statement needs for the value.
  Facts Visit(Output &value) {
    Output &origin = nest_.OriginOf(value);
    if (origin.type().IsState() || !nest_.Contains(origin) || ConstantOperationOf(origin))
      return {};
    if (const auto temporary = result_.TemporaryOf(origin)) {
      Use(*temporary, false);
      return {FirstDepths(result_.temporaries[*temporary].depth), 0};
    }
    if (const AffineValue *induction = nest_.InductionOf(origin))
      return {DepthsOf(*induction)};
    Node &node = *origin.node();
    if (const auto known = visited_.find(&node); known != visited_.end())
      return known->second;
    Facts facts = VisitOperands(node);
    if (const NestAccess *load = nest_.AccessOf(node)) {
      result_.all.back().accesses.push_back(load);
    } else if (!Is<IOBarrierOperation>(&node)) {
      result_.all.back().computations.push_back({&node, facts.variesIn});
      if (facts.latency)
        *facts.latency += Is<FloatType>(origin.type()) ? FloatLatency : 1;
    }
    return visited_[&node] = facts;
  }

  Facts VisitOperands(const Node &node) {
    const NestAccess *access = nest_.AccessOf(node);
    Facts facts;
    for (const Input &input : node.inputs()) {
      const bool isAffineAddress = access && access->IsAffine() && input.index() == 0;
      const Facts operand = isAffineAddress ? Facts{DepthsOf(*access)} : Visit(input.origin());
      facts = {facts.variesIn | operand.variesIn, std::max(facts.latency, operand.latency)};
    }
    return facts;
  }

  /// Within one life of a temporary, writes keep their place among its uses.
  void OrderUsesOf(const Temporary &temporary) {
    const auto writes = [&](StatementId id) { return ::llvm::is_contained(temporary.writers, id); };
    for (size_t i = 0; i < temporary.statements.size(); ++i) {
      const StatementId first = temporary.statements[i];
      for (const StatementId second : std::span(temporary.statements).subspan(i + 1)) {
        if (writes(first) || writes(second))
          Add({Value, first, second, Distances(NumSharedLoops(first, second), distance::Same)});
      }
    }
  }

  void FindHome(Temporary &temporary) {
    const std::span<const StatementId> users = temporary.statements;
    const Statement &last = result_.all[users.back()];
    const NestAccess *store = last.node ? nest_.AccessOf(*last.node) : nullptr;
    const auto hasIt = [&](const Temporary &other) { return other.home == store; };
    if (store && store->isStore && store->IsAffine() && !result_.IsDependent(*store) &&
        &AccessedType(*store->node) == temporary.type && users.size() > 2 &&
        users[users.size() - 2] == temporary.writers.back() &&
        last.loop == result_.all[users[0]].loop && last.domain == result_.all[users[0]].domain &&
        std::ranges::none_of(result_.temporaries, hasIt))
      temporary.home = store;
  }

  /// The last error must stay the last.
  void OrderAmongCalls(std::span<const StatementId> calls) {
    const StatementId id = calls.back();
    for (const StatementId other : calls) {
      const size_t numShared = NumSharedLoops(other, id);
      Add({Errno, other, id, Distances(numShared, distance::Same)});
      for (size_t depth = 0; depth < numShared; ++depth) {
        Distances distances(depth, distance::Same);
        distances.push_back(distance::Later);
        distances.resize(numShared);
        Add({Errno, other, id, distances});
        Add({Errno, id, other, distances});
      }
    }
  }

  size_t NumSharedLoops(StatementId a, StatementId b) const {
    const auto path = result_.PathOf(a);
    return std::ranges::mismatch(path, result_.PathOf(b)).in1 - path.begin();
  }

  void Add(const Precedence &precedence) { result_.precedences.push_back(precedence); }

  Statements &result_;
  const Nest &nest_;
  Reductions reductions_;
  std::optional<std::string_view> whyNot_;
  std::vector<StatementId> calls_;
  ::llvm::DenseMap<const Region *, Constraints> domains_;
  ::llvm::DenseMap<const NestAccess *, StatementId> owners_;
  ::llvm::DenseMap<const Node *, Facts> visited_;
};

std::optional<std::string_view> WhyNotSplittable(const Nest &nest) {
  for (LoopId id = 0; id < nest.loops().size(); ++id) {
    if (!nest.loops()[id].repeats)
      return "its trip count is not known";
  }
  for (ThetaNode *root : nest.roots()) {
    const Preheader preheader(*root);
    const auto memory = preheader.OnlyMemoryState();
    if (!memory || memory->IsInvariant() || !memory->output.HasUsers() || !preheader.io_state())
      return "it does not have one memory state";
    if (!MayBeDuplicated(root->body()))
      return "it has a call that must not be copied";
  }
  return std::nullopt;
}

} // namespace

std::optional<Statements> Statements::Of(const Nest &nest, const Dependences &dependences,
                                         std::string_view &whyNot) {
  Statements statements{nest, dependences, dependences.assumptions};
  auto reason = WhyNotSplittable(nest);
  if (!reason)
    reason = Splitter(statements).Run();
  if (!reason && statements.assumptions.IsRefuted())
    reason = "a counter may wrap";
  if (!reason)
    return statements;
  whyNot = *reason;
  return std::nullopt;
}

DepthSet Statements::DepthsOf(const Polynomial &value) const {
  DepthSet depths = 0;
  for (const Polynomial::Term &term : value.terms()) {
    for (const Indeterminate factor : term.monomial.factors()) {
      if (!nest.SymbolFor(factor))
        depths |= DepthSet{1} << nest.loops()[factor - IterationOf(0)].depth();
    }
  }
  return depths;
}

} // namespace jlm::transforms
