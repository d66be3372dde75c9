jlm_add_library(transforms)
target_link_libraries(jlm-transforms PUBLIC jlm::dialect PRIVATE fmt::fmt)
target_precompile_headers(jlm-transforms PRIVATE ${JLM_PASS_HEADERS})
