jlm_add_library(rvsdg)
# What has only headers is not needed to use the installed library. A program that includes
# BoostGraph.hpp finds Boost by itself.
target_link_libraries(jlm-rvsdg PRIVATE fmt::fmt ZLIB::ZLIB
                      "$<BUILD_INTERFACE:Boost::headers;nlohmann_json::nlohmann_json>")

file(GLOB_RECURSE viewer_files CONFIGURE_DEPENDS dump/viewer/*)
set(embed_page ${PROJECT_SOURCE_DIR}/cmake/EmbedPage.cmake)
add_custom_command(
  OUTPUT ViewerPage.cpp
  COMMAND ${CMAKE_COMMAND} -DPAGE=${CMAKE_CURRENT_SOURCE_DIR}/dump/viewer/page.html
          -DOUTPUT=ViewerPage.cpp -P ${embed_page}
  DEPENDS ${viewer_files} ${embed_page}
  VERBATIM)
target_sources(jlm-rvsdg PRIVATE ViewerPage.cpp)
