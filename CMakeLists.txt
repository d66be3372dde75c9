cmake_minimum_required(VERSION 3.25)

file(STRINGS rvsdg/Version.hpp version REGEX "define JLM_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(jlm VERSION ${version} DESCRIPTION "An optimizing middle-end built on the RVSDG"
        LANGUAGES C CXX)

include(CMakeDependentOption)
option(JLM_WITH_LLVM "Build the LLVM dialect and all on top of it, and not only the graph" ON)
cmake_dependent_option(JLM_BUILD_TOOLS "Build jlm-opt, jlc and the pass plugin"
                       ${PROJECT_IS_TOP_LEVEL} JLM_WITH_LLVM OFF)
cmake_dependent_option(JLM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} JLM_BUILD_TOOLS OFF)
option(JLM_INSTALL "Add the rules to install" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/BuildSettings.cmake)
include(cmake/InstalledHeaders.cmake)

include(cmake/GraphDependencies.cmake)
add_subdirectory(rvsdg)

if(JLM_WITH_LLVM)
  include(cmake/Dependencies.cmake)
  include(cmake/HostPlugins.cmake)
  add_subdirectory(jlm)
  add_subdirectory(llvm-frontend)
  add_subdirectory(llvm-backend)
  add_subdirectory(transforms)
  add_subdirectory(tools)
  include(cmake/PublicTargets.cmake)
endif()

if(JLM_INSTALL)
  include(cmake/Install.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Documentation.cmake)
  include(cmake/Package.cmake)
endif()

if(JLM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
