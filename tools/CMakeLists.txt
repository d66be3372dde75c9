add_subdirectory(driver)
add_subdirectory(check)

if(JLM_BUILD_TOOLS)
  add_subdirectory(jlm-opt)
  add_subdirectory(pass-plugin)
  add_subdirectory(thin-backend)
  add_subdirectory(jlc)
  # Python lacks the runtime that a module built with a sanitizer needs.
  if(NOT JLM_SANITIZED)
    add_subdirectory(python)
  endif()
endif()
