jlm_add_library(driver)
target_link_libraries(jlm-driver PUBLIC jlm::frontend jlm::transforms jlm::backend PRIVATE fmt::fmt)
target_precompile_headers(jlm-driver PRIVATE ${JLM_PASS_HEADERS})
