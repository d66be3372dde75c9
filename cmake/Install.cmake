# What `cmake --install` puts in place, beside the programs that install themselves.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/jlm)
set(include_root ${CMAKE_INSTALL_INCLUDEDIR}/jlm)

# Each part has its own file of targets, so that the graph can be used without LLVM.
function(jlm_install_part part)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "TARGETS;HEADERS")
  install(TARGETS ${arg_TARGETS} EXPORT jlm-${part} INCLUDES DESTINATION ${include_root})
  install(EXPORT jlm-${part} NAMESPACE jlm:: DESTINATION ${package_folder})
  foreach(header IN LISTS arg_HEADERS)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${header} DESTINATION ${include_root}/${folder})
  endforeach()
endfunction()

set(graph_headers ${JLM_PUBLIC_HEADERS} ${JLM_SUPPORT_HEADERS})
set(llvm_headers ${graph_headers})
list(FILTER graph_headers INCLUDE REGEX ^rvsdg/)
list(FILTER llvm_headers EXCLUDE REGEX ^rvsdg/)

jlm_install_part(graph TARGETS jlm-rvsdg HEADERS ${graph_headers})
if(TARGET jlm-opt)
  set(programs jlm-opt)
endif()
if(JLM_WITH_LLVM)
  jlm_install_part(
    llvm
    TARGETS jlm-llvm jlm-dialect jlm-frontend jlm-transforms jlm-backend jlm-driver jlm-check
            jlm-jlm jlm-plugin ${programs}
    HEADERS ${llvm_headers})
endif()

configure_package_config_file(cmake/jlmConfig.cmake.in jlmConfig.cmake
                              INSTALL_DESTINATION ${package_folder} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(jlmConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/jlmConfig.cmake ${PROJECT_BINARY_DIR}/jlmConfigVersion.cmake
              cmake/HostPlugins.cmake
        DESTINATION ${package_folder})

install(FILES README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
install(FILES LICENSE RENAME copyright TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN __pycache__ EXCLUDE)
