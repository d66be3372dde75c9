jlm_add_library(driver)
target_link_libraries(jlm-driver PUBLIC jlm::frontend jlm::transforms jlm::backend
                      PRIVATE fmt::fmt "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
target_precompile_headers(jlm-driver PRIVATE ${JLM_PASS_HEADERS})
