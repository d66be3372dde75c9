jlm_add_library(rvsdg)
target_link_libraries(jlm-rvsdg PRIVATE Boost::headers fmt::fmt nlohmann_json::nlohmann_json
                                        ZLIB::ZLIB)

file(GLOB viewer_files CONFIGURE_DEPENDS dump/viewer/*)
set(embed_page ${PROJECT_SOURCE_DIR}/cmake/EmbedPage.cmake)
add_custom_command(
  OUTPUT ViewerPage.cpp
  COMMAND ${CMAKE_COMMAND} -DPAGE=${CMAKE_CURRENT_SOURCE_DIR}/dump/viewer/page.html
          -DOUTPUT=ViewerPage.cpp -P ${embed_page}
  DEPENDS ${viewer_files} ${embed_page}
  VERBATIM)
target_sources(jlm-rvsdg PRIVATE ViewerPage.cpp)
