find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
find_program(JLM_LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)

# Debian's Selenium is for Debian's Python, which need not be the first on the PATH.
function(jlm_has_selenium result python)
  execute_process(COMMAND ${python} -c "import selenium" RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(JLM_BROWSER_PYTHON python3 VALIDATOR jlm_has_selenium REQUIRED)

add_subdirectory(unit)
add_subdirectory(lit/checks)
add_subdirectory(benchmark)
if(NOT JLM_SANITIZED)
  add_subdirectory(python)
endif()

# AddressSanitizer reserves more address space than any cap would allow.
if(JLM_SANITIZED)
  set(programs_options --no-memory-cap)
  set(differential_options --memory 0)
  set(lit_options --param sanitized)
endif()

# Clang has no sanitizer's runtime, so it cannot load a plugin that needs one.
if(NOT JLM_SANITIZED)
  set(lit_options --param jlc=$<TARGET_FILE:jlc>)
  set(viewer_options --jlc $<TARGET_FILE:jlc>)
endif()

set(jlm_opt $<TARGET_FILE:jlm-opt>)

function(jlm_add_python_test name)
  add_test(NAME ${name} COMMAND Python3::Interpreter ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

jlm_add_python_test(layering -m tests.layering.check)
jlm_add_python_test(lit ${JLM_LIT} --succinct --verbose --no-progress-bar tests/lit
                    --param jlm_opt=${jlm_opt} --param work=${PROJECT_BINARY_DIR}/lit ${lit_options})
jlm_add_python_test(programs -m tests.programs.check --jlm-opt ${jlm_opt}
                    --work ${PROJECT_BINARY_DIR}/programs ${programs_options})
jlm_add_python_test(differential -m tests.differential.run --seed 1 --seconds 120
                    --jlm-opt ${jlm_opt} --work ${PROJECT_BINARY_DIR}/differential
                    ${differential_options})
jlm_add_python_test(other-machines -m tests.differential.run --seed 1 --seconds 60
                    --machine aarch64 --machine armhf --machine i686
                    --jlm-opt ${jlm_opt} --work ${PROJECT_BINARY_DIR}/other-machines
                    ${differential_options})
add_test(NAME viewer
         COMMAND ${JLM_BROWSER_PYTHON} -m tests.viewer.check --jlm-opt ${jlm_opt}
                 --work ${PROJECT_BINARY_DIR}/viewer ${viewer_options}
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# The examples are built without a sanitizer's runtime.
if(JLM_INSTALL AND NOT JLM_SANITIZED)
  foreach(way install package fetch reference)
    jlm_add_python_test(${way} -m tests.install.check ${way} --build ${PROJECT_BINARY_DIR})
  endforeach()
  # It runs the build tool in this folder, as the suite `python` does.
  set_tests_properties(reference PROPERTIES RESOURCE_LOCK build-folder)
endif()

# These use every core by themselves.
set_tests_properties(lit programs PROPERTIES RUN_SERIAL TRUE)
