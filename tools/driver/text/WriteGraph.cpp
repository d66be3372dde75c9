#include "tools/driver/text/WriteGraph.hpp"

#include "llvm-frontend/ModuleContext.hpp"
#include "tools/driver/text/RegionWriter.hpp"

#include <fmt/core.h>

namespace jlm::driver::text {
namespace {

using rvsdg::DetailList;

/// About what a value adds to the text. Room that stays unused costs nothing, but growing does.
constexpr size_t BytesPerValue = 48;

/// Removed ones count too.
size_t NumValuesIn(std::span<const Symbol *const> symbols) {
  size_t count = 0;
  for (const Symbol *symbol : symbols)
    count += symbol->lambda() ? symbol->definition->body().arena().NumOutputIds() : 1;
  return count;
}

/// The order in which an LLVM module lists its globals.
size_t RankOf(const Symbol &symbol) {
  const auto *global = static_cast<const ir::GlobalValue *>(symbol.source);
  return isa<ir::GlobalIFunc>(global) ? static_cast<size_t>(Symbol::Kind::Alias) + 1
                                      : static_cast<size_t>(symbol.kind);
}

class Writer {
public:
  Writer(const Module &graph, bool isNarrowed)
      : part_(graph, isNarrowed), details_(part_),
        head_(fmt::format("{} {}\n{}", VersionLine, Version,
                          graph.assumes_blas() ? "assume blas\n" : "")) {}

  /// `write` appends the nodes of the symbols.
  std::string Write(std::span<const Symbol *const> symbols, const auto &write) {
    for (const Symbol *symbol : symbols) {
      if (symbol->source)
        part_.Copy(*symbol);
    }
    DescribeAll(symbols);
    std::string nodes;
    nodes.reserve(NumValuesIn(symbols) * BytesPerValue);
    write(nodes, details_);
    // A line may name types, which must be known before the numbering.
    const size_t numEarly = DescribeMentioned(0);
    part_.NumberNodes();
    DescribeMentioned(numEarly);
    head_ += details_.marks().Declarations();
    part_.Finish(head_, nodes);
    return nodes;
  }

  std::string WriteRegions(const Symbol &function, rvsdg::RegionTexts &cuts) {
    std::optional<RegionWriter> regions;
    std::string text = Write({}, [&](std::string &nodes, DetailWriter &details) {
      regions.emplace(part_, details, nodes).WriteAllOf(function);
    });
    cuts = regions->Cut(text, std::ranges::count(head_, '\n'));
    return text;
  }

private:
  void DescribeAll(std::span<const Symbol *const> symbols) {
    const frontend::Replaceability replaceability(part_.module());
    size_t rank = 0;
    for (const Symbol *symbol : symbols) {
      described_.insert(symbol);
      rank = symbol->source && RankOf(*symbol) >= rank ? RankOf(*symbol) : SIZE_MAX;
      if (const ir::GlobalValue *copy =
              symbol->source ? part_.module().getNamedValue(symbol->name) : nullptr)
        Describe(*symbol, *copy, SymbolFor(*copy, replaceability), rank == SIZE_MAX);
      else
        DescribeOwn(*symbol, symbol->definition != nullptr);
    }
  }

  /// Gives how many there are.
  size_t DescribeMentioned(size_t first) {
    for (const Symbol *symbol : part_.mentioned().drop_front(first)) {
      if (symbol->isRemoved)
        head_ += Head(*symbol) + " | removed\n";
      else if (!symbol->source && !described_.contains(symbol))
        DescribeOwn(*symbol, /*isDefined=*/false);
    }
    return part_.mentioned().size();
  }

  /// One that LLVM's part has gets a line only for what that does not say.
  void Describe(const Symbol &symbol, const ir::GlobalValue &copy, Symbol usual, bool isAdded) {
    const bool hasOtherType = copy.getValueType() != part_.exporter().TypeOf(*symbol.valueType);
    const std::string plain = Head(symbol);
    std::string line = hasOtherType ? plain + ": " + details_.Spell(*symbol.valueType) : plain;
    DetailList details(line);
    if (isAdded && !part_.IsNarrowed())
      details.Add("added");
    if (part_.IsUnnamed(symbol) && !part_.IsNarrowed())
      details.Add("unnamed");
    if (hasOtherType)
      AddAttributes(symbol, details);
    AddProperties(symbol, std::move(usual), details);
    if (line != plain)
      head_.append(line).append("\n");
  }

  void DescribeOwn(const Symbol &symbol, bool isDefined) {
    head_ += Head(symbol) + ": " + details_.Spell(*symbol.valueType);
    DetailList details(head_);
    if (symbol.addressSpace != 0)
      details.Add("addrspace ") += std::to_string(symbol.addressSpace);
    AddAttributes(symbol, details);
    if (isDefined || !symbol.definition)
      AddProperties(symbol, UsualSymbol(isDefined), details);
    head_ += '\n';
  }

  void AddAttributes(const Symbol &symbol, DetailList &details) {
    if (symbol.attributes)
      details.Add("attributes ") +=
          std::to_string(part_.NumberOf(*symbol.attributes, *As<FunctionType>(*symbol.valueType)));
  }

  void AddProperties(Symbol symbol, Symbol usual, DetailList &details) const {
    // A function on its own is linked as LLVM's part says.
    if (part_.IsNarrowed()) {
      symbol.isLocal = usual.isLocal;
      symbol.isDiscardable = usual.isDiscardable;
      symbol.isExact &= usual.isExact;
    }
    AddSwitches(SwitchesOf(symbol), SwitchesOf(usual), details);
    if (symbol.traits.inlineHint != usual.traits.inlineHint)
      details.Add(InlineHintNames[static_cast<size_t>(symbol.traits.inlineHint)]);
    if (symbol.callingConvention != usual.callingConvention)
      details.Add("cc ") += std::to_string(symbol.callingConvention);
    if (symbol.alignment != usual.alignment)
      details.Add("align ") += std::to_string(symbol.alignment);
    if (symbol.entryCount && symbol.entryCount != usual.entryCount)
      details.Add("entries ") += std::to_string(*symbol.entryCount);
    if (symbol.numDirectEntries)
      details.Add("direct-entries ") += std::to_string(*symbol.numDirectEntries);
    if (Effects none = NoEffects; symbol.foundEffects) {
      details.Add("analysed");
      AddSwitches(SwitchesOfFindings(*symbol.foundEffects), SwitchesOfFindings(none), details);
    }
  }

  static std::string Head(const Symbol &symbol) {
    return "symbol @" + rvsdg::QuoteName(symbol.name);
  }

  LlvmPartWriter part_;
  DetailWriter details_;
  ir::DenseSet<const Symbol *> described_;
  std::string head_;
};

} // namespace

std::string WriteGraph(const Module &graph, rvsdg::Commentator *commentator) {
  std::vector<const Symbol *> symbols;
  for (const Symbol &symbol : graph.symbols()) {
    if (!symbol.isRemoved)
      symbols.push_back(&symbol);
  }
  return Writer(graph, /*isNarrowed=*/false).Write(symbols, [&](auto &text, auto &details) {
    AppendText(text, graph.root(), details, commentator);
  });
}

std::string WriteFunctions(const Module &graph, std::span<const Symbol *const> functions,
                           rvsdg::Commentator *commentator) {
  return Writer(graph, /*isNarrowed=*/true).Write(functions, [&](auto &text, auto &details) {
    for (const Symbol *function : functions)
      AppendText(text, *function->definition, details, commentator);
  });
}

std::string WriteRegions(const Module &graph, const Symbol &function, rvsdg::RegionTexts &regions) {
  return Writer(graph, /*isNarrowed=*/true).WriteRegions(function, regions);
}

} // namespace jlm::driver::text
