#include "tools/driver/inspect/SourceFiles.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MD5.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

namespace jlm::driver {
namespace {

using ::llvm::DIFile;
using ::llvm::StringRef;
using rvsdg::Excerpt;

/// So many lines are shown before and after each one that a node came from.
constexpr size_t NumContextLines = 8;

/// A project that has moved since it was compiled is still found from the current folder.
std::optional<std::string> ContentsOf(const DIFile &file) {
  if (const auto embedded = file.getSource(); embedded && !embedded->empty())
    return embedded->str();
  ::llvm::SmallString<128> compiled = file.getFilename();
  ::llvm::sys::path::make_absolute(file.getDirectory(), compiled);
  for (const StringRef path : {compiled.str(), file.getFilename()}) {
    if (!::llvm::sys::fs::is_regular_file(path))
      continue;
    if (const auto buffer = ::llvm::MemoryBuffer::getFile(path))
      return (*buffer)->getBuffer().str();
  }
  return std::nullopt;
}

bool HasChanged(const DIFile &file, StringRef contents) {
  const auto checksum = file.getChecksum();
  return checksum && checksum->Kind == DIFile::CSK_MD5 &&
         ::llvm::MD5::hash(arrayRefFromStringRef(contents)).digest() != checksum->Value;
}

Excerpt Read(const DIFile &file) {
  Excerpt whole{file.getFilename().str()};
  const std::optional<std::string> contents = ContentsOf(file);
  if (!contents) {
    whole.caveat = "cannot be read";
    return whole;
  }
  if (HasChanged(file, *contents))
    whole.caveat = "has changed since it was compiled";
  StringRef rest = StringRef(*contents).rtrim();
  rest.consume_front("\xEF\xBB\xBF");
  const StringRef lineEnd = rest.detectEOL();
  for (const StringRef line : split(rest, lineEnd == "\r" ? '\r' : '\n'))
    whole.lines.push_back(line.rtrim('\r').str());
  return whole;
}

void AddExcerpts(std::vector<Excerpt> &excerpts, const Excerpt &whole,
                 const std::set<size_t> &lines) {
  // The last line that is already shown; lines count from 1.
  std::optional<size_t> shown;
  for (const size_t line : lines) {
    const size_t first = line > NumContextLines ? line - NumContextLines : 1;
    if (!shown || (first > *shown + 1 && first <= whole.lines.size())) {
      excerpts.push_back({whole.title, static_cast<uint32_t>(first), {}, whole.caveat});
      shown = first - 1;
    }
    while (line <= whole.lines.size() &&
           *shown < std::min(line + NumContextLines, whole.lines.size()))
      excerpts.back().lines.push_back(whole.lines[(*shown)++]);
  }
}

} // namespace

void SourceFiles::Add(const DIFile &file) {
  if (const std::string_view name = file.getFilename(); !files_.contains(name))
    files_.emplace(name, File{&file});
}

std::vector<Excerpt> SourceFiles::Around(const std::set<std::string_view> &places) {
  std::map<std::string_view, std::set<size_t>> linesByFile;
  for (const StringRef place : places) {
    const auto [file, number] = place.rsplit(':').first.rsplit(':');
    if (size_t line = 0; ::llvm::to_integer(number, line, 10) && line > 0)
      linesByFile[file].insert(line);
  }
  std::vector<Excerpt> excerpts;
  for (const auto &[name, lines] : linesByFile) {
    const auto found = files_.find(name);
    if (found == files_.end())
      continue;
    File &file = found->second;
    if (!file.whole)
      file.whole = Read(*file.description);
    AddExcerpts(excerpts, *file.whole, lines);
  }
  return excerpts;
}

} // namespace jlm::driver
