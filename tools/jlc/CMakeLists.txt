add_custom_command(
  OUTPUT Fingerprint.cpp
  COMMAND ${CMAKE_COMMAND} -DPLUGIN=$<TARGET_FILE:jlm-pass-plugin> -DOUTPUT=Fingerprint.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/Fingerprint.cmake
  DEPENDS jlm-pass-plugin Fingerprint.cmake
  VERBATIM)

# Besides its own folder, clang may have been built to look in others for configuration files.
execute_process(COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang -v ERROR_VARIABLE about_clang)
string(REGEX MATCHALL "configuration file directory: [^\n]+" configuration_folders "${about_clang}")
list(TRANSFORM configuration_folders REPLACE ".*directory: " "")
list(JOIN configuration_folders : configuration_folders)

add_executable(jlc Arguments.cpp Ccache.cpp Fingerprint.cpp Installation.cpp Linker.cpp Main.cpp
                   Plan.cpp ThinBackend.cpp View.cpp ../driver/MemoryFile.cpp
                   ../pass-plugin/CacheKey.cpp)
target_include_directories(jlc PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(jlc SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_compile_definitions(jlc PRIVATE JLM_LLVM_PROGRAMS="${LLVM_TOOLS_BINARY_DIR}"
                                       JLM_LLVM_LIBRARIES="${LLVM_LIBRARY_DIR}"
                                       JLM_CLANG_CONFIGURATIONS="${configuration_folders}"
                                       JLM_PASS_PLUGIN="lib/$<TARGET_FILE_NAME:jlm-pass-plugin>")
# Loading all of LLVM would delay every compilation. These are named as files, since their targets
# bring libraries along that nothing here calls.
target_link_libraries(jlc PRIVATE $<TARGET_FILE:LLVMTargetParser> $<TARGET_FILE:LLVMSupport>
                                  $<TARGET_FILE:LLVMDemangle>)
add_dependencies(jlc jlm-thin-backend)
jlm_enable_warnings(jlc)

add_custom_command(TARGET jlc POST_BUILD
                   COMMAND ${CMAKE_COMMAND} -E create_symlink jlc $<TARGET_FILE:jlc>++ VERBATIM)

install(TARGETS jlc DESTINATION bin)
install(FILES $<TARGET_FILE:jlc>++ DESTINATION bin)
