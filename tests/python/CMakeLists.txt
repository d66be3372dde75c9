if(NOT TARGET jlm-python)
  message(FATAL_ERROR "The tests need the Python module; run scripts/install-packages")
endif()
get_target_property(python jlm-python PYTHON)
get_target_property(package jlm-python PACKAGE)
get_target_property(extension_suffix jlm-python EXTENSION_SUFFIX)

# `package` is the folder of the one to import.
function(jlm_add_module_test name package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "ARGUMENTS;ENVIRONMENT")
  cmake_path(GET package PARENT_PATH path)
  add_test(NAME ${name}
           COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${path} JLM_BUILD_FOLDER=${PROJECT_BINARY_DIR}
                   ${arg_ENVIRONMENT} ${python} ${arg_ARGUMENTS}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

jlm_add_module_test(python ${package} ARGUMENTS -m pytest -q -p no:cacheprovider tests/python)
set_tests_properties(python PROPERTIES RESOURCE_LOCK build-folder)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  return()
endif()

# A second module, in which the code that holds and frees the graph has AddressSanitizer too. Its
# objects take the place of those in the libraries.
set(patterns rvsdg rvsdg/rewrite jlm/llvm/builder tools/driver/session)
list(TRANSFORM patterns REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/*.cpp")
file(GLOB checked_sources CONFIGURE_DEPENDS ${patterns})
jlm_add_bindings(jlm-python-checked ${checked_sources} ${PROJECT_SOURCE_DIR}/jlm/llvm/ir/Module.cpp
                 ${PROJECT_SOURCE_DIR}/rvsdg/flow/StructuredBuilder.cpp)
target_compile_options(jlm-python-checked PRIVATE -O0 -gline-tables-only -fsanitize=address)
target_compile_definitions(jlm-python-checked PRIVATE _GLIBCXX_ASSERTIONS)
target_link_libraries(jlm-python-checked PRIVATE Boost::headers)
# clang-tidy has seen these files.
set_target_properties(jlm-python-checked PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

set(checked_package ${CMAKE_CURRENT_BINARY_DIR}/jlm)
add_library(jlm-python-checked-module MODULE)
target_link_libraries(jlm-python-checked-module PRIVATE jlm-python-checked jlm::jlm)
set_target_properties(jlm-python-checked-module PROPERTIES OUTPUT_NAME _jlm PREFIX ""
                      SUFFIX ${extension_suffix} LIBRARY_OUTPUT_DIRECTORY ${checked_package})
file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/python/jlm/*.py)
file(MAKE_DIRECTORY ${checked_package})
foreach(file IN LISTS files ITEMS ${package}/jlm-runner)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${checked_package}/${name} SYMBOLIC)
endforeach()

# The runtime must come first, and must find the C++ library's exceptions when it starts.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
                OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
jlm_add_module_test(
  random-calls ${checked_package}
  ENVIRONMENT LD_PRELOAD=${runtime}:libstdc++.so.6 PYTHONMALLOC=malloc
              ASAN_OPTIONS=detect_leaks=0:hard_rss_limit_mb=4096
  ARGUMENTS -m tests.python.random_calls --sanitized --seed 1)
