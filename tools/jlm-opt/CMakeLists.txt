find_package(CLI11 REQUIRED)

# All but `main` and what needs the solver. The pass plugin shares it, so as to have the same flags.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(Main|CheckRules|Prove|ProofGaps).cpp$")
add_library(jlm-opt-flags STATIC ${sources})
set_target_properties(jlm-opt-flags PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(jlm-opt-flags PUBLIC jlm::driver fmt::fmt
                      PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
jlm_enable_warnings(jlm-opt-flags)
target_precompile_headers(jlm-opt-flags PRIVATE ${JLM_STANDARD_HEADERS} ${JLM_PASS_HEADERS})

add_executable(jlm-opt Main.cpp CheckRules.cpp ProofGaps.cpp Prove.cpp)
target_link_libraries(jlm-opt PRIVATE jlm-opt-flags jlm::check)
jlm_host_plugins(jlm-opt)
jlm_enable_warnings(jlm-opt)
