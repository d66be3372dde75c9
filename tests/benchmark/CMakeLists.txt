add_executable(jlm-break-even BreakEven.cpp)
target_link_libraries(jlm-break-even PRIVATE jlm::driver fmt::fmt)
jlm_enable_warnings(jlm-break-even)
