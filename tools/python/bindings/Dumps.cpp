#include "tools/python/bindings/Dumps.hpp"

#include "tools/driver/DumpOf.hpp"
#include "tools/driver/inspect/Annotator.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace jlm::python {

Text Dump(driver::Session &session, const llvm::Symbol *function, const std::string &format,
          const std::vector<std::string> &facts) {
  const auto kind = static_cast<rvsdg::DumpFormat>(
      PositionAmong({"rvsdg", "tree", "dot", "json", "html"}, format, "format"));
  driver::ShownFacts shown;
  const std::array switches{&shown.values, &shown.loops, &shown.memory, &shown.frequencies};
  for (const std::string &name : facts)
    *switches.at(PositionAmong({"values", "loops", "memory", "frequencies"}, name, "analysis")) =
        true;

  session.CheckIsReadable();
  const llvm::Module &module =
      function || session.IsInPass() ? session.module() : session.WholeModule();
  driver::Selection selection;
  // Within a pass, the root region is not up to date.
  if (function || session.IsInPass())
    selection = driver::Selection(function ? std::vector{function} : selection.In(module));
  driver::Annotator annotator(shown);
  return DumpOf(module, kind, selection, facts.empty() ? nullptr : &annotator);
}

Text AsFrame(const std::string &page) {
  Text frame;
  ::llvm::raw_string_ostream stream(frame);
  stream
      << R"(<iframe title="jlm's viewer" sandbox="allow-scripts allow-downloads" )"
      << R"(style="width: 100%; height: 640px; border: 1px solid #8884; resize: vertical" srcdoc=")";
  // The viewer keeps its state in its address, which would otherwise be relative to the notebook's.
  ::llvm::printHTMLEscaped(R"(<base href="about:srcdoc">)" + page, stream);
  stream << R"("></iframe>)";
  return frame;
}

} // namespace jlm::python
