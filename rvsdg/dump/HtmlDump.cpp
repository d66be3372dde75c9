#include "rvsdg/dump/HtmlDump.hpp"

#include "rvsdg/dump/PageJson.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/core.h>
#include <zlib.h>

namespace jlm::rvsdg {

/// viewer/page.html with its styles and scripts in it; the build generates the definition.
extern const std::string_view ViewerPage;

namespace {

constexpr std::string_view DataMarker = "<!-- data -->";

/// Deflated, then in Base64. That is a fifth of the size, and the browser unpacks only the function
/// that it shows.
std::string Packed(const std::string &text) {
  uLongf size = compressBound(text.size());
  std::vector<Bytef> bytes(size);
  // With room for the result, it can fail only for lack of memory.
  if (compress(bytes.data(), &size, reinterpret_cast<const Bytef *>(text.data()), text.size()) !=
      Z_OK)
    throw std::bad_alloc();
  using namespace boost::archive::iterators;
  using Base64 = base64_from_binary<transform_width<const Bytef *, 6, 8>>;
  return {Base64(bytes.data()), Base64(bytes.data() + size)};
}

std::string DataElement(std::string_view id, std::string_view type, std::string_view contents) {
  return fmt::format("<script id=\"{}\" type=\"{}\">{}</script>\n", id, type, contents);
}

} // namespace

std::string ToHtml(const Page &page) {
  const size_t marker = ViewerPage.find(DataMarker);
  std::string html(ViewerPage.substr(0, marker));
  // Without a "<", no name can end the element.
  html += DataElement("data-index", "application/json",
                      boost::replace_all_copy(IndexToJson(page), "<", "\\u003c"));
  const auto addPacked = [&](const std::string &id, const std::string &json) {
    html += DataElement(id, "application/zlib", Packed(json));
  };
  addPacked("data-remarks", RemarksToJson(page));
  size_t numChunks = 0;
  const auto addChunk = [&](const Page::Function &function) {
    const std::string id = fmt::format("data-{}", numChunks++);
    addPacked(id, ToJson(function));
    addPacked(id + "-insights", ToJson(function.insights));
  };
  std::ranges::for_each(page.functions, addChunk);
  if (page.module)
    addChunk({{}, {}, *page.module});
  return html.append(ViewerPage.substr(marker + DataMarker.size()));
}

} // namespace jlm::rvsdg
