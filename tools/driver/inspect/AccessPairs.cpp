#include "tools/driver/inspect/AccessPairs.hpp"

#include "jlm/llvm/analysis/memory/IndexedOffset.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/operators/Atomic.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::driver {
namespace {

using namespace jlm::llvm;

/// This has room for 2,000 accesses with all others, which covers a large bytecode interpreter.
constexpr size_t MaxPairsInTable = 4'000'000;

/// A verdict, and a reason or the key of one.
using Answer = std::pair<std::string_view, std::string_view>;

Answer AnswerFor(AliasQuery &query, const Access &one, const Access &other) {
  if (HaveSameAddress(one, other))
    return {"must", "they have the same address"};
  if (const std::string_view reason = WhyApart(query, one, other); !reason.empty())
    return {"no", reason};
  const Address &address = one.location.address;
  if (address.DistanceFrom(other.location.address) && one.location.size && other.location.size)
    return {"must", "their constant offsets from one address overlap"};
  if (IsSameValue(address.object(), other.location.address.object()))
    return {"may", "they are in one object, and their offsets may be equal"};
  return {"may", "nothing shows that they are in different objects"};
}

std::string Explained(std::string_view reason) {
  static const std::map<std::string_view, std::string_view> Explanations{
      {"points-to", "the points-to analysis finds no byte that both may touch"},
      {"types", "their types differ, by the !tbaa tags"},
      {"scopes", "their alias scopes exclude each other"},
      {"restrict", "a restrict parameter of an inlined function keeps them apart"},
      {"offsets", "they are at different offsets in one object"},
      {"objects", "they are in different objects"}};
  const auto known = Explanations.find(reason);
  return known == Explanations.end() ? "the analysis " + std::string(reason) + " says so"
                                     : std::string(known->second);
}

} // namespace

std::vector<Access> AccessesIn(const Region &body) {
  std::vector<Access> accesses;
  ForEachNode(body, [&](const Node &node) {
    const auto *atomic = As<AtomicOperation>(&node);
    const auto isAtomic = [&](AtomicOperation::Kind kind) {
      return atomic && atomic->details().kind == kind;
    };
    if (As<LoadOperation>(&node) || isAtomic(AtomicOperation::Kind::Load))
      accesses.push_back({&node, Location::Of(node.operand(0), node.output(0).type()), false});
    else if (As<StoreOperation>(&node) || isAtomic(AtomicOperation::Kind::Store))
      accesses.push_back({&node, Location::Of(node.operand(0), node.operand(1).type()), true});
  });
  return accesses;
}

bool HaveSameAddress(const Access &one, const Access &other) {
  const Address &ours = one.location.address;
  const Address &theirs = other.location.address;
  return IsSameValue(ours.object(), theirs.object()) &&
         IndexedOffset::Between(ours, theirs).offsets() == Offsets();
}

std::string_view WhyApart(AliasQuery &query, const Access &one, const Access &other) {
  if (!IsPlainLoadOrStore(one.node) || !IsPlainLoadOrStore(other.node))
    return query.WhyApartFrom(other.location);
  const Region *common = &one.node->region();
  while (!Encloses(*common, other.node->region()))
    common = &common->owner()->region();
  query.Within(*common);
  return one.isStore && other.isStore ? query.WhyNotReplacedBy(*other.node)
                                      : query.WhyNotWrittenBy(*other.node);
}

rvsdg::AliasTable AliasTableOf(const Region &body) {
  const std::vector<Access> accesses = AccessesIn(body);
  rvsdg::AliasTable table;
  std::map<Answer, char> letters;
  for (size_t i = 0; i < accesses.size(); ++i) {
    const Access &one = accesses[i];
    table.accesses.push_back(one.node->id());
    std::string &row = table.rows.emplace_back();
    AliasQuery query(*one.node, one.location);
    for (const Access &other :
         accesses | std::views::drop(i + 1) | std::views::take(MaxPairsInTable / accesses.size())) {
      const auto [verdict, reason] = AnswerFor(query, one, other);
      const auto [letter, isNew] =
          letters.try_emplace({verdict, reason}, rvsdg::AliasTable::FirstAnswer + letters.size());
      if (isNew)
        table.answers.push_back(
            {std::string(verdict), verdict == "no" ? Explained(reason) : std::string(reason)});
      row += letter->second;
    }
  }
  return table;
}

} // namespace jlm::driver
