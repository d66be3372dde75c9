add_executable(jlm-thin-backend Main.cpp)
target_include_directories(jlm-thin-backend SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(jlm-thin-backend PRIVATE LLVM)
jlm_enable_warnings(jlm-thin-backend)

# jlc looks for it beside the pass plugin.
set_target_properties(jlm-thin-backend PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
install(TARGETS jlm-thin-backend DESTINATION lib)
