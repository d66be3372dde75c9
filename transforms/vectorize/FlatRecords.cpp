#include "transforms/vectorize/FlatRecords.hpp"

#include "rvsdg/Routing.hpp"

namespace jlm::transforms::vectors {
namespace {

struct Matcher {
  const LoopBody &body;
  const AccessGroups &groups;
  FlatRecords flat = {};

  bool Match(const Outputs &fields) {
    const auto [known, isNew] = flat.counterparts.try_emplace(fields[0], fields);
    if (!isNew)
      return std::ranges::equal(known->second, fields,
                                [](Output *a, Output *b) { return IsSameValue(*a, *b); });
    if (std::ranges::all_of(fields, [&](Output *field) { return body.IsInvariant(*field); }))
      return true;
    const auto isLikeFirst = [&](Output *field) {
      return body.IsVarying(*field) && Is<SimpleNode>(field->node()) &&
             LaneOperation::Of(field->node()) == LaneOperation::Of(fields[0]->node()) &&
             FlagsOf(*field) == FlagsOf(*fields[0]);
    };
    if (!std::ranges::all_of(fields, isLikeFirst))
      return false;
    const auto operation = LaneOperation::Of(fields[0]->node());
    if (operation)
      return !operation->IsAddress() && MatchOperands(fields);
    const auto isLoad = [&](const Output *field) { return body.nest().AccessOf(*field->node()); };
    return std::ranges::all_of(fields, isLoad) && MatchLoads(fields);
  }

  bool MatchOperands(const Outputs &fields) {
    std::vector<Outputs> columns(body.SourcesOf(*fields[0]).size());
    for (Output *field : fields) {
      const Outputs sources = body.SourcesOf(*field);
      for (size_t i = 0; i < columns.size(); ++i) {
        columns[i].push_back(sources[i]);
        if (&sources[i]->type() != &columns[i][0]->type())
          return false;
      }
    }
    return std::ranges::all_of(columns, [&](const Outputs &column) { return Match(column); });
  }

  bool MatchLoads(const Outputs &fields) {
    const AccessGroup *group = groups.GroupOf(*body.nest().AccessOf(*fields[0]->node()));
    for (size_t i = 0; i < fields.size(); ++i) {
      const NestAccess &load = *body.nest().AccessOf(*fields[i]->node());
      if (!group || groups.GroupOf(load) != group || group->FieldOf(load) != i)
        return false;
    }
    flat.loads.push_back(group);
    return group->factor == fields.size();
  }
};

} // namespace

std::optional<FlatRecords> FlatRecords::Of(const LoopBody &body, const AccessGroups &groups,
                                           const Outputs &fields) {
  Matcher matcher{body, groups};
  return matcher.Match(fields) ? std::optional(std::move(matcher.flat)) : std::nullopt;
}

} // namespace jlm::transforms::vectors
