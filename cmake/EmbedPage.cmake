# Writes a C++ file that holds a web page, with the styles and scripts that it links put in place.
#
#   cmake -DPAGE=page.html -DOUTPUT=ViewerPage.cpp -P EmbedPage.cmake

cmake_path(GET PAGE PARENT_PATH folder)
file(READ ${PAGE} html)

function(inline_files pattern element)
  string(REGEX MATCHALL "${pattern}" references "${html}")
  foreach(reference IN LISTS references)
    string(REGEX REPLACE "${pattern}" "\\1" name "${reference}")
    file(READ ${folder}/${name} contents)
    string(REPLACE "${reference}" "<${element} id=\"${name}\">\n${contents}</${element}>" html "${html}")
  endforeach()
  set(html "${html}" PARENT_SCOPE)
endfunction()

inline_files("<link rel=\"stylesheet\" href=\"([^\"]+)\">" style)
inline_files("<script src=\"([^\"]+)\"></script>" script)

file(WRITE ${OUTPUT} "#include <string_view>

namespace jlm::rvsdg {
extern const std::string_view ViewerPage = R\"embedded(${html})embedded\";
}
")
