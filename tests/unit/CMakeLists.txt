find_package(GTest REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(jlm-unit-tests ${sources})
target_link_libraries(jlm-unit-tests PRIVATE jlm::jlm Boost::headers fmt::fmt GTest::gtest_main)
target_precompile_headers(jlm-unit-tests PRIVATE ${JLM_STANDARD_HEADERS} <gtest/gtest.h>)
target_compile_definitions(jlm-unit-tests PRIVATE JLM_UNIT_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
jlm_enable_warnings(jlm-unit-tests)

# Optimizing the tests would take far longer than running them.
target_compile_options(jlm-unit-tests PRIVATE -O0)

add_test(NAME unit COMMAND jlm-unit-tests --gtest_brief=1)
set_tests_properties(unit PROPERTIES TIMEOUT 300)
