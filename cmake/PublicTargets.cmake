# The targets that other projects link, besides jlm::rvsdg.

add_library(jlm-jlm INTERFACE)
target_link_libraries(jlm-jlm INTERFACE jlm::driver jlm::check)

# A plugin takes the code from the program that loads it, and must share the classes with that.
add_library(jlm-plugin INTERFACE)
target_include_directories(jlm-plugin INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(jlm-plugin INTERFACE cxx_std_20)
target_compile_options(jlm-plugin INTERFACE -fvisibility=default)
target_link_libraries(jlm-plugin INTERFACE jlm-llvm)

foreach(name jlm plugin llvm)
  jlm_name_library(${name})
endforeach()
if(TARGET jlm-opt)
  add_executable(jlm::jlm-opt ALIAS jlm-opt)
endif()
