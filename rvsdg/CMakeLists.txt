jlm_add_library(rvsdg)
target_link_libraries(jlm-rvsdg PRIVATE Boost::headers fmt::fmt)
