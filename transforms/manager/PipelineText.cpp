#include "transforms/manager/PipelineText.hpp"

#include "transforms/manager/Counterparts.hpp"
#include "transforms/manager/PassTable.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace jlm::transforms {
namespace {

using ::llvm::StringRef;
using rvsdg::Error;

/// Sets the option from its text. If that is no value for it, says what one would be.
std::optional<std::string> TrySet(OptionSetting &option, std::optional<StringRef> text) {
  if (auto *flag = std::get_if<bool>(&option.value)) {
    *flag = !text || *text == "true";
    if (!*flag && *text != "false")
      return "true or false";
  } else if (auto *count = std::get_if<uint32_t>(&option.value)) {
    if (!text || text->getAsInteger(10, *count) || *count > option.maximum)
      return fmt::format("a whole number from 0 to {}", option.maximum);
  } else if (auto *number = std::get_if<double>(&option.value)) {
    if (!text || text->getAsDouble(*number) || !std::isfinite(*number))
      return "a number";
  } else if (text) {
    option.value = text->str();
  } else {
    return "a text";
  }
  return std::nullopt;
}

/// Gives `name=value`, or a flag's bare name, to each of the passes that has that option.
void SetOption(std::span<Pass> passes, std::string_view passName, StringRef setting) {
  const StringRef name = setting.split('=').first.trim();
  const std::optional<StringRef> text =
      setting.contains('=') ? std::optional(setting.split('=').second.trim()) : std::nullopt;
  std::set<StringRef> known;
  for (Pass &pass : passes) {
    for (OptionSetting &option : pass.options) {
      known.insert(option.name);
      if (const auto expected = option.name == name ? TrySet(option, text) : std::nullopt)
        throw Error(fmt::format("the option '{}' of '{}' takes {}, but got {}", option.name,
                                passName, *expected, text ? "'" + text->str() + "'" : "nothing"));
    }
  }
  if (!known.contains(name))
    throw Error(fmt::format("the pass '{}' has no option '{}'; it has {}", passName, name.str(),
                            known.empty() ? "none" : ::llvm::join(known, ", ")));
}

/// The manager knows by its address whether a pass has run already.
const Pass *Intern(Pass pass, PassStorage &storage) {
  if (pass.options == pass.original->options)
    return pass.original;
  const auto known = std::ranges::find_if(storage, [&](const auto &other) {
    return other->original == pass.original && other->options == pass.options;
  });
  return known != storage.end()
             ? known->get()
             : storage.emplace_back(std::make_shared<Pass>(std::move(pass))).get();
}

/// What `function(...)` and its kin enclose. They tell `opt` what a pass works on, which ours know.
std::optional<StringRef> NestedIn(StringRef text) {
  const StringRef name = text.take_until([](char c) { return c == '<' || c == '('; }).trim();
  if (!text.contains('(') ||
      !::llvm::is_contained({"module", "cgscc", "devirt", "function", "loop", "loop-mssa"}, name))
    return std::nullopt;
  if (!text.consume_back(")"))
    throw Error(fmt::format("expected a ')' at the end of '{}'", text.str()));
  return text.split('(').second;
}

/// The passes for one of the names that `opt` has for a whole pipeline, or for a chore.
std::optional<Pipeline> WholePipeline(StringRef name, StringRef levelName,
                                      const Registry &registry) {
  // The output is verified in any case, analyses need no call, and thetas always have those forms.
  if (name.starts_with("no-op-") ||
      ::llvm::is_contained({"verify", "require", "invalidate", "loop-simplify", "lcssa"}, name))
    return Pipeline();
  const bool isBeforeLinking = name.consume_back("-pre-link");
  if (name != "lto" && name != "thinlto" && (name != "default" || isBeforeLinking))
    return std::nullopt;
  const std::optional<Level> level = LevelNamed(levelName.trim());
  if (!level)
    throw Error(fmt::format("expected a level as in 'default<O2>', but got '{}'; the levels are O0 "
                            "to O3, Os and Oz",
                            levelName.str()));
  const Pipeline passes = registry.PipelineFor(*level);
  return isBeforeLinking ? PipelineBeforeLinking(passes) : passes;
}

/// One name, with its options or with what it encloses.
Pipeline ParseElement(StringRef text, const Registry &registry, PassStorage &storage) {
  if (const std::optional<StringRef> nested = NestedIn(text))
    return ParsePipeline(*nested, registry, storage);
  const StringRef name = text.split('<').first.trim();
  StringRef settings = text.split('<').second;
  const bool isClosed = !text.contains('<') || settings.consume_back(">");
  if (!isClosed || settings.find_first_of("<>") != StringRef::npos)
    throw Error(fmt::format("expected a pass as in 'name<option=value;option=value>', but got '{}'",
                            text.str()));

  if (const auto whole =
          registry.HasPassOrRule(name) ? std::nullopt : WholePipeline(name, settings, registry))
    return *whole;

  std::vector<Pass> copies;
  for (const Pass *pass : PassesMeantBy(registry, name))
    copies.emplace_back(*pass).original = pass;
  for (const std::string_view setting : SplitOutsideBrackets(settings, ';')) {
    if (!setting.empty())
      SetOption(copies, name, setting);
  }
  Pipeline passes;
  for (Pass &copy : copies)
    passes.push_back(Intern(std::move(copy), storage));
  return passes;
}

std::string TextOf(const Pass *pass) {
  std::vector<std::string> settings;
  for (const auto &[option, byDefault] : ::llvm::zip(pass->options, pass->Original().options)) {
    if (option != byDefault)
      settings.push_back(ToText(option));
  }
  return settings.empty() ? std::string(pass->name)
                          : fmt::format("{}<{}>", pass->name, fmt::join(settings, ";"));
}

} // namespace

std::vector<std::string_view> SplitOutsideBrackets(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  size_t depth = 0;
  size_t start = 0;
  for (size_t i = 0; i <= text.size(); ++i) {
    if (i == text.size() || (text[i] == separator && depth == 0)) {
      parts.push_back(StringRef(text).slice(start, i).trim());
      start = i + 1;
    } else if (text[i] == '<' || text[i] == '(') {
      ++depth;
    } else if ((text[i] == '>' || text[i] == ')') && depth > 0) {
      --depth;
    }
  }
  return parts;
}

Pipeline ParsePipeline(std::string_view text, const Registry &registry, PassStorage &storage) {
  Pipeline pipeline;
  for (const std::string_view element : SplitOutsideBrackets(text, ','))
    ::llvm::append_range(pipeline, ParseElement(element, registry, storage));
  return pipeline;
}

std::string ToText(const Pipeline &pipeline) {
  return ::llvm::join(::llvm::map_range(pipeline, TextOf), ",");
}

std::string ToText(const OptionSetting &option) {
  return std::visit([&](const auto &value) { return fmt::format("{}={}", option.name, value); },
                    option.value);
}

} // namespace jlm::transforms
