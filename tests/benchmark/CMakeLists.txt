function(jlm_add_benchmark name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE jlm::driver fmt::fmt)
  jlm_enable_warnings(${name})
endfunction()

jlm_add_benchmark(jlm-break-even BreakEven.cpp)
jlm_add_benchmark(jlm-specialize-at-run-time SpecializeAtRunTime.cpp)
jlm_add_benchmark(jlm-llvm-aliases LlvmAliases.cpp)
