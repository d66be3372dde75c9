add_subdirectory(driver)

if(JLM_BUILD_TOOLS)
  add_subdirectory(jlm-opt)
  add_subdirectory(pass-plugin)
  add_subdirectory(jlc)
endif()
