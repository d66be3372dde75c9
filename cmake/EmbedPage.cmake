# Writes a C++ file that holds a web page. The styles that it links are put in place, and its empty
# import map gets each module in the page's folder, under its path from there.
#
#   cmake -DPAGE=page.html -DOUTPUT=ViewerPage.cpp -P EmbedPage.cmake

cmake_path(GET PAGE PARENT_PATH folder)
file(READ ${PAGE} html)

set(link_pattern "<link rel=\"stylesheet\" href=\"([^\"]+)\">")
string(REGEX MATCHALL "${link_pattern}" links "${html}")
foreach(link IN LISTS links)
  string(REGEX REPLACE "${link_pattern}" "\\1" name "${link}")
  file(READ ${folder}/${name} style)
  string(REPLACE "${link}" "<style id=\"${name}\">\n${style}</style>" html "${html}")
endforeach()

file(GLOB_RECURSE modules RELATIVE ${folder} ${folder}/*.js)
foreach(name IN LISTS modules)
  file(READ ${folder}/${name} script)
  # The browser's debugger then shows the file's name in place of the URL.
  string(APPEND script "//# sourceURL=${name}")
  # These mean something in a URL, in JSON or in HTML.
  foreach(character "%" "#" "?" "\n" "\"" "<" "\\")
    string(HEX "${character}" code)
    string(REPLACE "${character}" "%${code}" script "${script}")
  endforeach()
  string(APPEND imports "${separator}\n\"${name}\": \"data:text/javascript,${script}\"")
  set(separator ",")
endforeach()
set(map_start "<script type=\"importmap\">")
string(REPLACE "${map_start}" "${map_start}{\"imports\": {${imports}\n}}" html "${html}")

file(WRITE ${OUTPUT} "#include <string_view>

namespace jlm::rvsdg {
extern const std::string_view ViewerPage = R\"embedded(${html})embedded\";
}
")
