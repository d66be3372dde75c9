jlm_add_library(backend)
target_link_libraries(jlm-backend PUBLIC jlm::dialect)
target_precompile_headers(jlm-backend PRIVATE ${JLM_LLVM_IR_HEADERS})
