#include "tools/driver/text/MarkText.hpp"

#include "jlm/llvm/ir/InternPool.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"

#include <fmt/core.h>

#include <map>

namespace jlm::driver::text {
namespace {

/// By `Exposure`.
constexpr auto ExposureNames =
    std::to_array<std::string_view>({"private", "read-outside", "written-outside", "escaped"});

ByteRange ReadBytes(Scanner &line) {
  if (!line.Take("at"))
    return ByteRange::Whole();
  int32_t first = 0;
  if (ir::StringRef(line.Peek()).getAsInteger(10, first))
    line.FailExpecting("an offset");
  line.Next();
  const Offsets start(first, line.Take("every") ? ReadSmallNumber(line) : 0);
  return ByteRange::Of(start, line.Take("size") ? ReadSmallNumber(line) : ByteRange::ToEnd);
}

Exposure ReadExposure(Scanner &line) {
  Exposure exposure{};
  if (!TakeOneOf(line, ExposureNames, exposure))
    line.FailExpecting("private, read-outside, written-outside or escaped");
  return exposure;
}

template <class Part>
const Part *ReadKnown(Scanner &tokens, const ir::DenseMap<uint64_t, const Part *> &known) {
  const Scanner start = tokens;
  const Part *part = known.lookup(ReadSmallNumber(tokens));
  if (!part)
    start.Fail("no line above defines this number");
  return part;
}

template <class Part>
void Define(const Scanner &place, const Part *&slot, const Part &part) {
  if (std::exchange(slot, &part))
    place.Fail("this number is already defined");
}

template <class Data>
rvsdg::Metadata::value_type EntryFor(Module &graph, Data data) {
  return {static_cast<uint32_t>(Data::Kind), &graph.pool().Intern(std::move(data))};
}

} // namespace

std::string Spelled(const ByteRange &bytes) {
  if (bytes == ByteRange::Whole())
    return {};
  std::string text = fmt::format(" at {}", bytes.start.first());
  if (!bytes.start.IsExact())
    text += fmt::format(" every {}", bytes.start.stride());
  return bytes.size == ByteRange::ToEnd ? text : text + fmt::format(" size {}", bytes.size);
}

void MarkWriter::AddDetails(const Node &node, rvsdg::DetailList &details) {
  if (const auto *marks = MetadataOf<MemoryMarks>(node.annotations)) {
    std::string &text = details.Add("touches ") += std::to_string(NumberOf(marks->touched));
    if (!marks->written->IsEmpty())
      text.append(" writes ").append(std::to_string(NumberOf(marks->written)));
  }
  const auto *activations = MetadataOf<Activations>(node.annotations);
  if (!activations)
    return;
  std::string &text = details.Add("restrict");
  for (const auto &[activation, basedOn, apartFrom] : activations->entries) {
    const auto number =
        activations_.try_emplace({&node.region().arena(), activation}, activations_.size());
    text += fmt::format(" {}:{}:{}", number.first->second, basedOn, apartFrom);
  }
}

std::string MarkWriter::Declarations() const {
  std::map<uint32_t, const MemoryObject *> objects;
  std::string sets;
  for (const auto &[set, number] : sets_) {
    sets += fmt::format("memory {}", number);
    rvsdg::DetailList items(sets);
    for (const auto &[object, bytes] : set->parts()) {
      objects[object->number] = object;
      items.Add(std::to_string(object->number)) += Spelled(bytes);
    }
    if (set->others() != Exposure::None)
      items.Add("all ") += ExposureNames[static_cast<size_t>(set->others())];
    sets += '\n';
  }
  std::string text;
  for (const auto &[number, object] : objects)
    text += fmt::format("object {} {{{}}} {}\n", number, object->name,
                        ExposureNames[static_cast<size_t>(object->exposure)]);
  return text + sets;
}

bool MarkReader::ReadDeclaration(Scanner &line) {
  if (line.Take("object"))
    ReadObject(line);
  else if (line.Take("memory"))
    ReadSet(line);
  else
    return false;
  return true;
}

void MarkReader::ReadObject(Scanner &line) {
  const Scanner start = line;
  MemoryObject object{ReadSmallNumber(line), std::string(TakeStateName(line)), ReadExposure(line)};
  const MemoryObject *&slot = objects_[object.number];
  Define(start, slot, graph_.pool().Intern(std::move(object)));
}

void MarkReader::ReadSet(Scanner &line) {
  const Scanner start = line;
  const uint32_t number = ReadSmallNumber(line);
  std::vector<MemorySet::Part> parts;
  Exposure others = Exposure::None;
  if (line.Take("|")) {
    ReadDetails(line, [&] {
      if (line.Take("all"))
        others = ReadExposure(line);
      else
        parts.push_back({ReadKnown(line, objects_), ReadBytes(line)});
      return true;
    });
  }
  graph_.markedBy = PointsToMethod::Andersen;
  Define(start, sets_[number], graph_.pool().Intern(MemorySet(std::move(parts), others)));
}

std::optional<rvsdg::Metadata::value_type> MarkReader::TakeDetail(const Node &node,
                                                                  Scanner &details) {
  if (LambdaAround(node.region()) && details.Take("restrict"))
    return EntryFor(graph_, ReadActivations(node, details));
  if (!details.Take("touches"))
    return std::nullopt;
  const MemorySet *touched = ReadKnown(details, sets_);
  return EntryFor(graph_,
                  MemoryMarks{touched, details.Take("writes")
                                           ? ReadKnown(details, sets_)
                                           : &graph_.pool().Intern(MemorySet({}, Exposure::None))});
}

Activations MarkReader::ReadActivations(const Node &node, Scanner &details) {
  Activations activations;
  do {
    const auto [known, isNew] =
        activations_.try_emplace({&node.region().arena(), ReadSmallNumber(details)});
    Activations::Entry &entry = activations.entries.emplace_back();
    entry.activation = isNew ? known->second = Activations::New(node.region()) : known->second;
    for (uint32_t *parameters : {&entry.basedOn, &entry.apartFrom}) {
      details.Expect(":");
      *parameters = ReadSmallNumber(details);
    }
  } while (!details.AtEnd() && details.Peek() != ",");
  return activations;
}

} // namespace jlm::driver::text
