jlm_add_library(check)
target_link_libraries(jlm-check PUBLIC jlm::transforms PRIVATE fmt::fmt ${Z3_LIBRARIES})
target_include_directories(jlm-check SYSTEM PRIVATE ${Z3_INCLUDE_DIR})
target_precompile_headers(jlm-check PRIVATE ${JLM_PASS_HEADERS} <z3++.h>)
