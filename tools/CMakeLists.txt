add_subdirectory(driver)
add_subdirectory(jlm-opt)
add_subdirectory(pass-plugin)
add_subdirectory(jlc)
