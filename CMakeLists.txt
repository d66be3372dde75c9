cmake_minimum_required(VERSION 3.25)

file(STRINGS rvsdg/Version.hpp version REGEX "define JLM_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(jlm VERSION ${version} DESCRIPTION "An optimizing middle-end built on the RVSDG"
        LANGUAGES C CXX)

option(JLM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(cmake/BuildSettings.cmake)
include(cmake/Dependencies.cmake)
include(cmake/HostPlugins.cmake)

add_subdirectory(rvsdg)
add_subdirectory(jlm)
add_subdirectory(llvm-frontend)
add_subdirectory(llvm-backend)
add_subdirectory(transforms)
add_subdirectory(tools)

if(JLM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
