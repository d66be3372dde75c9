#include "tools/check/RewriteProver.hpp"

#include "jlm/llvm/analysis/values/UsedFacts.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/rules/pattern/Identity.hpp"
#include "rvsdg/TextDump.hpp"
#include "tools/check/solver/Decide.hpp"
#include "tools/check/solver/Execution.hpp"
#include "tools/check/solver/Operations.hpp"

#include <fmt/format.h>

namespace jlm::transforms::check {
namespace {

using namespace solver;

/// How far a proof looks back from the rewritten node. What lies beyond may be any value.
struct Reach {
  size_t depth;
  /// Whether it knows which arms the gammas around the node have taken.
  bool knowsArms;
};

/// A short reach is quick, and often gives a formula that has been proved before. A counterexample
/// counts only with the last.
constexpr std::array<Reach, 6> Reaches{
    {{0, false}, {1, false}, {2, false}, {3, false}, {2, true}, {32, true}}};
constexpr size_t MaxNodes = 100;

/// What was there before a rule ran, and what took its place.
struct Rewrite {
  const rvsdg::SimpleOperation &operation;
  rvsdg::Annotations annotations;
  Outputs operands;
  Region &region;
  size_t firstNewId;
  /// It is new too, if the rule changed it in place.
  const Node *subject;
  Output *replacement = nullptr;
  std::span<const UsedFacts::Answer> facts = {};
};

bool ComputesValue(const Node &node) {
  const auto *simple = As<SimpleNode>(&node);
  return simple && simple->operation().IsPure() && node.noutputs() == 1 &&
         !node.output(0).type().IsState() && !Is<IOBarrierOperation>(&node);
}

/// Whether only the rewritten node has used the value, directly or through so many others.
bool HasDied(const Output &value, size_t depth = 4) {
  return std::ranges::all_of(value.users(), [&](const Input &user) {
    return depth > 0 && user.node() && ComputesValue(*user.node()) &&
           HasDied(user.node()->output(0), depth - 1);
  });
}

size_t DepthOf(const pattern::Pattern &pattern) {
  size_t depth = 0;
  for (const pattern::Pattern &operand : pattern.operands)
    depth = std::max(depth, 1 + DepthOf(operand));
  return depth;
}

Truth HasFacts(const Scalar &value, const IntegerFacts &facts) {
  const auto constant = [&](const APInt &bits) { return Bits(value.bits.context(), bits); };
  return value.isPoison ||
         (IsIn(value.bits, facts.range()) && (value.bits & constant(facts.bits().Zero)).isZero() &&
          (~value.bits & constant(facts.bits().One)).isZero());
}

Truth HasFacts(const Scalar &value, const PointerFacts &facts) {
  return value.isPoison || ((!facts.isNonNull || !value.bits.isZero()) &&
                            (value.bits & value.bits.Constant(facts.alignment - 1)).isZero());
}

Truth HasFacts(const Scalar &value, const FloatFacts &facts) {
  return value.isPoison || value.AsNumber().IsIn(facts.classes);
}

Truth HasFacts(const Scalar &value, UsedFacts::NoPoison /*facts*/) {
  return !value.isPoison;
}

/// One attempt to prove a rewrite. The two sides share the nodes that were there before.
class Slice {
public:
  Slice(Solver &solver, const Rewrite &rewrite, Reach reach)
      : solver_(solver), rewrite_(rewrite), world_(solver.context(), LayoutOf(rewrite.region)) {
    Outputs roots = rewrite.operands;
    for (const Region *arm = &rewrite.region; reach.knowsArms && arm->owner();
         arm = &arm->owner()->region()) {
      if (const auto *gamma = As<rvsdg::GammaNode>(arm->owner())) {
        arms_.push_back(arm);
        roots.push_back(&gamma->predicate().origin());
      }
    }
    Include(roots, reach.depth);
    if (inside_.size() == MaxNodes)
      source_.behaviour().approximation = fmt::format("more than {} nodes", MaxNodes);
    shared_.StopAt(
        [this](Output &value, bool isForced) { return BorderOfShared(value, isForced); });
    for (Execution *side : {&source_, &target_})
      side->StopAt([this](Output &value, bool isForced) { return BorderOfSide(value, isForced); });
  }

  Verdict Decide(bool minimizes) {
    const Scalars before =
        source_.Apply(rewrite_.operation, rewrite_.annotations, rewrite_.operands);
    const Scalars after = target_.ValueOf(*rewrite_.replacement);
    for (const Region *arm : arms_)
      world_.Assume(shared_.Takes(*arm));
    for (const auto &[region, value, facts] : rewrite_.facts) {
      if (!Encloses(*region, rewrite_.region))
        continue;
      for (const Scalar &scalar : shared_.ValueOf(*value))
        world_.Assume(
            std::visit([&](const auto &known) { return HasFacts(scalar, known); }, facts));
    }
    world_.Assume(!shared_.behaviour().isUndefined);
    return solver_.Decide({source_.behaviour(), target_.behaviour(),
                           Refines(world_.context(), before, after), before, after},
                          {.maxSteps = UsualSteps, .minimizes = minimizes});
  }

private:
  /// Breadth first, so that the nearest are included.
  void Include(Outputs values, size_t depth) {
    for (; depth > 0 && !values.empty(); --depth) {
      Outputs next;
      for (Output *routed : values) {
        Output &value = TraceThroughBarriers(*routed);
        if (!value.node() || value.type().IsState() || inside_.size() == MaxNodes ||
            !inside_.insert(&value).second)
          continue;
        if (const auto *gamma = As<rvsdg::GammaNode>(value.node())) {
          next.push_back(&gamma->predicate().origin());
          for (const Region &arm : gamma->arms())
            next.push_back(&arm.result(value.index()).origin());
        } else if (ComputesValue(*value.node())) {
          ::llvm::append_range(next, value.node()->Operands());
        }
      }
      values = std::move(next);
    }
  }

  const Scalars *BorderOfShared(Output &value, bool isForced) {
    const Node *node = value.node();
    const bool isOpen =
        inside_.contains(&value) || (node && Is<SimpleNode>(node) && node->ninputs() == 0);
    if (isOpen && (Is<UndefOperation>(node) || (node->annotations.flags & flag::NoSignedZeros)))
      source_.behaviour().approximation = "a choice that an operand leaves open";
    return isOpen && !isForced ? nullptr : &world_.AddInput(rvsdg::Reference(value), value.type());
  }

  const Scalars *BorderOfSide(Output &value, bool isForced) {
    const bool isNew = value.id() >= rewrite_.firstNewId || value.node() == rewrite_.subject;
    if (isNew && isForced)
      throw Unsupported("what the rule has made");
    // A freeze that nothing else sees may choose what suits the proof.
    const bool isOwn =
        !isForced && inside_.contains(&value) && ComputesValue(*value.node()) && HasDied(value);
    return isNew || isOwn || Is<UndefOperation>(value.node()) ? nullptr : &shared_.ValueOf(value);
  }

  Solver &solver_;
  const Rewrite &rewrite_;
  World world_;
  Execution shared_{world_, "shared"};
  Execution source_{world_, "source"};
  Execution target_{world_, "target"};
  std::vector<const Region *> arms_;
  std::unordered_set<const Output *> inside_;
};

Verdict Prove(Solver &solver, const Rewrite &rewrite, size_t leastDepth, bool minimizes) {
  Verdict verdict{Verdict::Kind::Undecided};
  for (const Reach &reach : Reaches) {
    const bool isLast = &reach == &Reaches.back();
    if (reach.depth < leastDepth && !isLast)
      continue;
    try {
      verdict = Slice(solver, rewrite, reach).Decide(minimizes && isLast);
    } catch (const Unsupported &lack) {
      return NoModelOf(lack.what());
    }
    // Where the solver gives up, it would do so on more nodes too.
    if (verdict.kind == Verdict::Kind::Proved || verdict.explanation == GaveUp)
      break;
  }
  return verdict;
}

/// Such as "add nsw %x, 1", with the nodes that the rule has made spelled out.
std::string Spell(const rvsdg::SimpleOperation &operation, Flags flags, const Outputs &operands,
                  size_t firstNewId);

std::string Spell(Output &routed, size_t firstNewId) {
  Output &value = TraceThroughBarriers(routed);
  const auto *node = As<SimpleNode>(value.node());
  if (node && node->ninputs() == 0)
    return node->operation().debug_string();
  return node && value.id() >= firstNewId
             ? Spell(node->operation(), node->annotations.flags, node->Operands(), firstNewId)
             : rvsdg::Reference(value);
}

std::string Spell(const rvsdg::SimpleOperation &operation, Flags flags, const Outputs &operands,
                  size_t firstNewId) {
  std::string text = "(" + operation.debug_string() + operation.DescribeFlags(flags);
  for (Output *operand : operands)
    text += " " + Spell(*operand, firstNewId);
  return text + ")";
}

std::string Describe(const Rewrite &rewrite) {
  const Symbol *function = FunctionAround(rewrite.region);
  return fmt::format(
      "In {}, {} became {}.", function ? rvsdg::QuoteName(function->name) : "a constant",
      Spell(rewrite.operation, rewrite.annotations.flags, rewrite.operands, rewrite.firstNewId),
      Spell(*rewrite.replacement, rewrite.firstNewId));
}

} // namespace

RewriteProver::RewriteProver() : solver_(std::make_unique<Solver>()) {}

RewriteProver::~RewriteProver() = default;

bool RewriteProver::Try(const rvsdg::Rule &rule, Node &node) {
  if (!ComputesValue(node) || !node.HasUsers())
    return rule.apply(node);
  Rewrite rewrite{As<SimpleNode>(&node)->operation(),
                  node.annotations,
                  node.Operands(),
                  node.region(),
                  node.region().arena().NumOutputIds(),
                  &node};
  const Input &user = *node.output(0).users().begin();
  const UsedFacts used;
  if (!rule.apply(node))
    return false;

  Tally &tally = tallies_[rule.name];
  const auto *identity = rule.apply.target<pattern::IdentityRewrite>();
  Verdict verdict{Verdict::Kind::Undecided, "the rule changes the users of its node"};
  if (user.IsConnected()) {
    rewrite.replacement = &user.origin();
    rewrite.facts = used.answers();
    verdict = Prove(*solver_, rewrite, identity ? DepthOf(identity->equation->from) - 1 : 0,
                    tally.numRefuted == 0);
  }
  if (verdict.kind == Verdict::Kind::Proved)
    ++tally.numProved;
  else if (verdict.kind == Verdict::Kind::Undecided && tally.numUndecided++ == 0)
    tally.reason = verdict.explanation;
  else if (verdict.kind == Verdict::Kind::Refuted && tally.numRefuted++ == 0)
    tally.counterexample = Describe(rewrite) + "\n" + verdict.explanation;
  return true;
}

} // namespace jlm::transforms::check
