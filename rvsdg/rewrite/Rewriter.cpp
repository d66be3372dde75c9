#include "rvsdg/rewrite/Rewriter.hpp"

#include "rvsdg/Definitions.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/FlatMap.hpp"
#include "rvsdg/SideTable.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/ChangeTracker.hpp"
#include "rvsdg/rewrite/RuleIndex.hpp"
#include "rvsdg/rewrite/RuleWatcher.hpp"

#include <deque>
#include <set>

namespace jlm::rvsdg {
namespace {

/// Sound rules stay far below this many changes for each node and output that they start with.
constexpr size_t MaxChangesPerItem = 200;
/// So many changes past the budget are watched, to name the rules that keep each other going.
constexpr size_t NumChangesWatched = 100;

bool IsPure(const Node &node) {
  return node.kind() == NodeKind::Simple &&
         static_cast<const SimpleNode &>(node).operation().IsPure();
}

size_t HashOfComputation(const Node &node) {
  size_t hash = MixHash(HashOf(&node.operation()), HashOf(&node.region()));
  for (const Input &input : node.inputs())
    hash = MixHash(hash, input.origin().id());
  return hash;
}

bool IsSameComputation(const Node &a, const Node &b) {
  return &a.operation() == &b.operation() && &a.region() == &b.region() &&
         std::ranges::all_of(a.inputs(), [&](const Input &input) {
           return &input.origin() == &b.operand(input.index());
         });
}

struct VisitScope {
  VisitScope() { current = ++count; }
  VisitScope(const VisitScope &) = delete;
  VisitScope &operator=(const VisitScope &) = delete;
  ~VisitScope() { current = 0; }

  static inline thread_local uint64_t count = 0;
  static inline thread_local uint64_t current = 0;
};

bool Apply(const Rule &rule, Node &node) {
  try {
    RuleWatcher *watcher = RuleWatcher::Current();
    return watcher ? watcher->Try(rule, node) : rule.apply(node);
  } catch (const Error &error) {
    throw Error("in the rule " + rule.name + ": " + error.what());
  }
}

} // namespace

class Rewriter::Sweep final : Observer {
public:
  /// `onlyRule` is empty for all.
  Sweep(Rewriter &rewriter, Region &region, std::string_view onlyRule)
      : rewriter_(rewriter), onlyRule_(onlyRule), top_(region), arena_(region.arena()),
        tracker_(ChangeTracker::Of(arena_)),
        budget_(MaxChangesPerItem * (arena_.NumNodeIds() + arena_.NumOutputIds())) {
    arena_.SetObserver(this);
  }
  Sweep(const Sweep &) = delete;
  Sweep &operator=(const Sweep &) = delete;
  ~Sweep() override { arena_.SetObserver(tracker_); }

  bool Run() {
    const bool settlesAll = Is<LambdaNode>(top_.owner()) && onlyRule_.empty();
    if (const auto unsettled = tracker_ && settlesAll ? tracker_->TakeUnsettled() : std::nullopt)
      StartFrom(*unsettled);
    else
      ForEachNode(top_, [&](Node &node) { Enqueue(&node); });
    computations_.Reserve(worklist_.size() / 2);
    if (rewriter_.shuffle_)
      std::ranges::shuffle(worklist_, *rewriter_.shuffle_);
    while (!worklist_.empty()) {
      Node &node = *worklist_.front();
      worklist_.pop_front();
      isQueued_[node] = false;
      if (!node.IsRemoved())
        Visit(node);
    }
    return numChanges_ > 0;
  }

private:
  void StartFrom(const std::vector<Node *> &unsettled) {
    FlatMap<const Region *, bool> isKnown;
    for (Node *node : unsettled)
      Enqueue(node);
    for (const Node *node : unsettled) {
      if (!IsPure(*node) || std::exchange(isKnown[&node->region()], true))
        continue;
      for (Node &other : node->region().nodes()) {
        if (!isQueued_.Get(other) && IsPure(other))
          computations_[HashOfComputation(other)] = &other;
      }
    }
  }

  void OnPlace(Node &node) override {
    if (tracker_)
      tracker_->OnPlace(node);
    Enqueue(&node);
    if (!subject_ || node.id() < firstNewId_)
      return;
    node.annotations.location = subject_->annotations.location;
    node.annotations.tag = subject_->annotations.tag;
    if (node.classId == subject_->classId)
      node.annotations.metadata = subject_->annotations.metadata;
  }

  void OnConnect(Input &input) override {
    if (tracker_)
      tracker_->OnConnect(input);
    Enqueue(input.node() ? input.node() : input.region().owner());
    if (!Is<StructuralNode>(input.node()))
      return;
    if (const Argument *argument = static_cast<Entry &>(input).argument()) {
      for (const Input &user : argument->users())
        Enqueue(user.node());
    }
  }

  void OnUserLost(Output &output) override {
    // What may be dead goes first: until it is gone, it counts as a user of its own operands.
    if (Is<SimpleNode>(output.node()) && !output.node()->HasUsers())
      worklist_.push_front(output.node());
    else if (!output.HasUsers())
      Enqueue(output.node());
    else if (const Input *user = output.OnlyUser())
      Enqueue(user->node());
  }

  void Enqueue(Node *node) {
    if (node && node != top_.owner() && !std::exchange(isQueued_[*node], true))
      worklist_.push_back(node);
  }

  void Visit(Node &node) {
    Witness *witness = arena_.witness();
    if (witness)
      witness->BeforeRules(node);
    if (!RemoveIfDead(node) && !MergeIfEqual(node))
      ApplyFirstRule(node);
    if (witness)
      witness->AfterRules();
  }

  bool MayApply(const ChangeLog::Counter &rule) const {
    return rule.MayChange() && (onlyRule_.empty() || rule.name() == onlyRule_);
  }

  bool RemoveIfDead(Node &node) {
    if (node.HasUsers() || Is<DefinitionNode>(&node) || !MayApply(rewriter_.deadNodes_))
      return false;
    node.region().Remove(node);
    Record(rewriter_.deadNodes_);
    return true;
  }

  bool MergeIfEqual(Node &node) {
    if (!IsPure(node) || !MayApply(rewriter_.equalNodes_))
      return false;
    // An entry goes stale when its node changes; that node is then visited again.
    Node *&known = computations_[HashOfComputation(node)];
    if (!known || known == &node || known->IsRemoved() || !IsSameComputation(*known, node)) {
      known = &node;
      return false;
    }
    known->annotations.IntersectWith(node.annotations, arena_.graph());
    ReplaceNode(node, known->Results());
    Record(rewriter_.equalNodes_);
    return true;
  }

  void ApplyFirstRule(Node &node) {
    const auto candidates = rewriter_.index_->CandidatesFor(node);
    if (candidates.empty())
      return;
    const InsertBefore position(node);
    const VisitScope visit;
    subject_ = &node;
    firstNewId_ = arena_.NumNodeIds();
    for (const auto &[rule, counter] : candidates) {
      if (MayApply(*counter) && Apply(*rule, node)) {
        Record(*counter);
        Enqueue(&node);
        break;
      }
    }
    subject_ = nullptr;
  }

  void Record(ChangeLog::Counter &counter) {
    counter.RecordChange();
    if (++numChanges_ <= budget_)
      return;
    suspects_.insert(counter.name());
    if (numChanges_ < budget_ + NumChangesWatched)
      return;
    std::string names;
    for (const std::string &suspect : suspects_)
      names += (names.empty() ? "" : ", ") + suspect;
    throw Error("the rules do not reach a fixpoint; these still apply: " + names);
  }

  Rewriter &rewriter_;
  std::string_view onlyRule_;
  Region &top_;
  Arena &arena_;
  ChangeTracker *tracker_;
  size_t budget_;
  size_t numChanges_ = 0;
  std::deque<Node *> worklist_;
  SideTable<Node, bool> isQueued_;
  FlatMap<size_t, Node *> computations_;
  std::set<std::string> suspects_;
  /// The node that a rule is being tried on, and the id of the first node that the rule makes.
  Node *subject_ = nullptr;
  size_t firstNewId_ = 0;
};

Rewriter::Rewriter(const RuleSet &rules, ChangeLog &log, std::mt19937_64 *shuffle)
    : index_(std::make_unique<RuleIndex>(rules, log)), deadNodes_(log[DeadNode]),
      equalNodes_(log[EqualNode]), shuffle_(shuffle) {}

Rewriter::Rewriter(Rewriter &&) noexcept = default;
Rewriter::~Rewriter() = default;

uint64_t Rewriter::CurrentVisit() {
  return VisitScope::current;
}

bool Rewriter::Run(Region &region) {
  return Sweep(*this, region, {}).Run();
}

bool Rewriter::RunOnly(std::string_view rule, Region &region) {
  return Sweep(*this, region, rule).Run();
}

} // namespace jlm::rvsdg
