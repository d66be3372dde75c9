add_subdirectory(driver)

add_executable(jlm-opt jlm-opt/CommandLine.cpp jlm-opt/Inspection.cpp jlm-opt/Main.cpp
                       jlm-opt/Reports.cpp)
target_link_libraries(jlm-opt PRIVATE jlm::driver CLI11::CLI11 fmt::fmt)
jlm_host_plugins(jlm-opt)
jlm_enable_warnings(jlm-opt)
