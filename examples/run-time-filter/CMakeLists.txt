cmake_minimum_required(VERSION 3.25)
project(run-time-filter LANGUAGES C CXX)

find_package(jlm REQUIRED)
find_program(CLANG clang-22 REQUIRED)

add_custom_command(
  OUTPUT filter.bc
  COMMAND ${CLANG} -O3 -Xclang -disable-llvm-passes -emit-llvm -c ${CMAKE_CURRENT_SOURCE_DIR}/filter.c
          -o filter.bc
  DEPENDS filter.c
  VERBATIM)

add_executable(run-time-filter RunTimeFilter.cpp filter.c filter.bc)
set_source_files_properties(filter.c PROPERTIES COMPILE_OPTIONS -O3)
target_link_libraries(run-time-filter PRIVATE jlm::jlm)
