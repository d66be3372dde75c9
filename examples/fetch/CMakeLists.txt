# Builds other examples with a jlm that is fetched, and not installed.
cmake_minimum_required(VERSION 3.25)
project(fetch LANGUAGES CXX)

set(JLM_URL "" CACHE STRING "The git repository of jlm")

include(FetchContent)
FetchContent_Declare(jlm GIT_REPOSITORY ${JLM_URL} GIT_TAG main OVERRIDE_FIND_PACKAGE)
FetchContent_MakeAvailable(jlm)

add_subdirectory(../graph-only graph-only)
if(JLM_WITH_LLVM)
  add_subdirectory(../optimize optimize)
endif()
