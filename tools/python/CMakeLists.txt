# The package `jlm`, and what lets jlm-opt load a plugin in Python. Nothing else depends on these.

# The system's Python, and not the first on the PATH, unless Python_EXECUTABLE names another.
if(NOT DEFINED Python_ROOT_DIR)
  set(Python_ROOT_DIR /usr)
endif()
find_package(Python 3.11 COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.Embed)
find_path(JLM_PYBIND11_INCLUDE_DIR pybind11/pybind11.h)
if(NOT Python_FOUND OR NOT JLM_PYBIND11_INCLUDE_DIR)
  message(STATUS "The Python module is left out; scripts/install-packages python gets what it needs")
  return()
endif()

# Debian's Python looks here, below both /usr and /usr/local. The build folder has the same layout.
set(packages python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/dist-packages)
set(package ${PROJECT_BINARY_DIR}/lib/${packages}/jlm)
set(extension_suffix .${Python_SOABI}${CMAKE_SHARED_MODULE_SUFFIX})

add_library(jlm-python-headers INTERFACE)
target_link_libraries(jlm-python-headers INTERFACE jlm::plugin Python::Module fmt::fmt)
target_include_directories(jlm-python-headers SYSTEM INTERFACE ${JLM_PYBIND11_INCLUDE_DIR})

# Compiles the bindings, with those further sources.
function(jlm_add_bindings target)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/python/bindings/*.cpp)
  add_library(${target} OBJECT ${sources} ${ARGN})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
  target_link_libraries(${target} PUBLIC jlm-python-headers)
  target_precompile_headers(${target} PRIVATE <pybind11/pybind11.h> <pybind11/stl.h>
                            ${JLM_STANDARD_HEADERS} ${JLM_PASS_HEADERS} <fmt/format.h>)
  jlm_enable_warnings(${target})
endfunction()
jlm_add_bindings(jlm-python-bindings)

add_library(jlm-python-module MODULE)
target_link_libraries(jlm-python-module PRIVATE jlm-python-bindings jlm::jlm)
jlm_host_plugins(jlm-python-module)
# Calls within the library stay direct, as they are in jlm-opt.
target_link_options(jlm-python-module PRIVATE LINKER:-Bsymbolic-functions)
set_target_properties(jlm-python-module PROPERTIES OUTPUT_NAME _jlm PREFIX "" SUFFIX ${extension_suffix}
                                                   LIBRARY_OUTPUT_DIRECTORY ${package})

add_executable(jlm-runner hosts/Runner.cpp)
target_link_libraries(jlm-runner PRIVATE jlm::driver)
# Programs take the maths library from it.
target_link_options(jlm-runner PRIVATE LINKER:--no-as-needed -lm)
set_target_properties(jlm-runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${package})
jlm_enable_warnings(jlm-runner)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/jlm jlm/*.py jlm/py.typed)
foreach(name IN LISTS files)
  add_custom_command(OUTPUT ${package}/${name} DEPENDS jlm/${name} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/jlm/${name} ${package})
endforeach()
list(TRANSFORM files PREPEND ${package}/)

set(stubs ${package}/_jlm.pyi ${package}/analysis.pyi ${package}/steps.pyi ${package}/terms.pyi)
add_custom_command(
  OUTPUT ${stubs}
  COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/write_stubs.py ${package}
  DEPENDS write_stubs.py jlm-python-module ${files}
  VERBATIM)

add_custom_target(jlm-python ALL DEPENDS ${files} ${stubs})
add_dependencies(jlm-python jlm-python-module jlm-runner)
install(TARGETS jlm-python-module jlm-runner DESTINATION lib/${packages}/jlm)
install(FILES ${files} ${stubs} DESTINATION lib/${packages}/jlm)
set_target_properties(jlm-python PROPERTIES PYTHON ${Python_EXECUTABLE} PACKAGE ${package}
                                            EXTENSION_SUFFIX ${extension_suffix})

if(NOT Python_Development.Embed_FOUND)
  return()
endif()

# The pass plugin lacks the prover, so that is linked in here.
add_library(jlm-python-embedded MODULE hosts/Embedded.cpp)
target_link_libraries(jlm-python-embedded PRIVATE jlm-python-bindings $<TARGET_FILE:jlm-check> ${Z3_LIBRARIES})
add_dependencies(jlm-python-embedded jlm-check)
target_compile_definitions(jlm-python-embedded PRIVATE JLM_PYTHON_EXECUTABLE="${Python_EXECUTABLE}"
                                                       JLM_PYTHON_PACKAGES="${packages}")

add_library(jlm-python-loader MODULE hosts/Loader.cpp)
target_link_libraries(jlm-python-loader PRIVATE jlm::plugin)
file(REAL_PATH ${Python_LIBRARIES} library)
target_compile_definitions(jlm-python-loader PRIVATE JLM_PYTHON_LIBRARY="${library}")

foreach(target jlm-python-embedded jlm-python-loader)
  jlm_enable_warnings(${target})
  set_target_properties(${target} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  install(TARGETS ${target} DESTINATION lib)
endforeach()
add_dependencies(jlm-python jlm-python-embedded jlm-python-loader)
