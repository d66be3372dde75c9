jlm_add_library(frontend)
target_link_libraries(jlm-frontend PUBLIC jlm::dialect)
target_precompile_headers(jlm-frontend PRIVATE ${JLM_LLVM_IR_HEADERS})
