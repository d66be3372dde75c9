function(jlm_add_benchmark name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE jlm::driver fmt::fmt)
  jlm_enable_warnings(${name})
endfunction()

jlm_add_benchmark(jlm-break-even BreakEven.cpp)
jlm_add_benchmark(jlm-specialize-at-run-time SpecializeAtRunTime.cpp)
jlm_add_benchmark(jlm-llvm-aliases LlvmAliases.cpp)

add_executable(jlm-llvm-leftovers leftovers_tool/Changes.cpp leftovers_tool/Labels.cpp
               leftovers_tool/Main.cpp leftovers_tool/Shape.cpp leftovers_tool/Snapshot.cpp)
target_include_directories(jlm-llvm-leftovers PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(jlm-llvm-leftovers PRIVATE jlm-llvm)
jlm_enable_warnings(jlm-llvm-leftovers)
