jlm_add_library(driver)
target_link_libraries(jlm-driver PUBLIC jlm::frontend jlm::transforms jlm::backend
                      PRIVATE fmt::fmt "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
set_source_files_properties(processes/Clang.cpp PROPERTIES
                            COMPILE_DEFINITIONS JLM_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang"
                            SKIP_PRECOMPILE_HEADERS ON)
target_precompile_headers(jlm-driver PRIVATE ${JLM_PASS_HEADERS})
