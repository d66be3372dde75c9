add_library(jlm-pass-plugin MODULE CacheKey.cpp DivisorProbes.cpp LinkerCache.cpp Optimize.cpp
                                   ProfileOptions.cpp Registration.cpp ReplacedPasses.cpp)
target_link_libraries(jlm-pass-plugin PRIVATE jlm-opt-flags)
jlm_host_plugins(jlm-pass-plugin)
jlm_enable_warnings(jlm-pass-plugin)

# jlc looks for it in ../lib, both here and where it is installed.
set_target_properties(jlm-pass-plugin PROPERTIES PREFIX ""
                                                 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
install(TARGETS jlm-pass-plugin DESTINATION lib)
