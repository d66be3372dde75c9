find_package(jlm REQUIRED)

add_executable(host Host.cpp)
target_link_libraries(host PRIVATE jlm::jlm)
jlm_host_plugins(host)

add_library(wrapping MODULE Wrapping.cpp)
target_link_libraries(wrapping PRIVATE jlm::plugin)
# jlm::plugin must overrule this common habit.
set_target_properties(wrapping PROPERTIES CXX_VISIBILITY_PRESET hidden)
